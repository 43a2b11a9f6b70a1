"""The suite runs twice: on the source, and on the installed, compiled package."""

from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--build", choices=("source", "compiled"), help="Stop unless this is the build being tested.")


def pytest_configure(config):
    from encounters.core import state

    found = "source" if Path(state.__file__).suffix == ".py" else "compiled"
    wanted = config.getoption("--build")
    if wanted not in (None, found) or (
        wanted == "source" and not Path(state.__file__).is_relative_to(SOURCE / "encounters")
    ):
        raise pytest.UsageError(f"the {wanted} build was asked for, but the engine came from {state.__file__}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


@pytest.fixture(scope="session", autouse=True)
def _no_user_library(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOEMIND_HOME", str(tmp_path_factory.mktemp("home")))
        yield
