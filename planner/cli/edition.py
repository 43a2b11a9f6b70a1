"""Which Foemind this is: its version, and whether its engine is compiled."""

import sys
from contextlib import suppress

_COMPILERS = {"darwin": "run xcode-select --install", "win32": "Microsoft's C++ Build Tools"}


def version() -> str:
    from importlib import metadata

    with suppress(metadata.PackageNotFoundError):
        return metadata.version("foemind")
    return "source"


def note_if_interpreted() -> None:
    """Once for each version. Where the data folder cannot remember that, each time."""
    from encounters.files.user_files import data_folder
    from planner.difficulty.simulation import COMPILED

    if COMPILED:
        return
    told = data_folder() / f".told-interpreted-{version()}"
    with suppress(OSError):
        if told.exists():
            return
        told.parent.mkdir(parents=True, exist_ok=True)
        told.touch()
    compiler = _COMPILERS.get(sys.platform, "gcc, with Python's headers")
    print(
        "Foemind is running interpreted: plans come in time but are weaker, and simulations are many times slower. "
        f"For the fast build, install the Foemind wheel for your system and Python, or get a C compiler ({compiler}) "
        "and install Foemind again with pip's --force-reinstall --no-cache-dir.",
        file=sys.stderr,
    )
