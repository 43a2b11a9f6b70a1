"""A real `foemind table` and a real Chromium. Import all the fixtures: `from browser import *  # noqa: F403`.

`table` is a server for a whole test module, `page` a fresh tab that fails its test on any script error or on a
request that leaves the server, and `Server` is for tests that kill and restart their own.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from running import environment

__all__ = ["Server", "chromium", "page", "table", "tabs"]

QUIET = [
    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
    "--no-first-run",
]  # fmt: skip
PATIENCE_MS = 30_000


class Server:
    def __init__(self, home, *arguments, port=0, **popen):
        self.home = Path(home)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "foemind", "table", *map(str, arguments), "--no-browser", "--port", str(port)],
            env={**environment(), "FOEMIND_HOME": str(home)},
            stdout=subprocess.PIPE,
            text=True,
            **popen,
        )
        link = next(
            filter(None, (re.search(r"(http://127\.0\.0\.1:(\d+))\S*", line) for line in self.process.stdout)), None
        )
        assert link, "the server stopped before it gave its link"
        self.link, self.url, self.port = link[0], link[1], int(link[2])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def start(self, fight, mode="gm", seed=1):
        """A new fight's View, from a built-in's name, an encounter's text or its keys."""
        source = "fight" if isinstance(fight, str) and "\n" not in fight else "encounter"
        return self.post("/api/fights", {source: fight, "mode": mode, "seed": seed})

    def view(self, id):
        return self.http.get(f"/api/fights/{id}").raise_for_status().json()

    def post(self, path, body):
        response = self.http.post(path, json=body)
        assert response.is_success, response.text
        return response.json()

    def send(self, view, **command):
        return self.post(f"/api/fights/{view['id']}/commands", {"version": view["version"], "command": command})

    def link_to(self, view):
        return f"{self.url}/#/fight/{view['id']}"

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()
            self.http.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table")) as server:
        yield server


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = (shutil.which(name) for name in ("chromium", "chromium-browser", playwright.chromium.executable_path))
        path = next(filter(None, found), None)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium. `make test` installs one")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def tabs(chromium):
    """Opens a tab each time it is called, with any of Playwright's context options."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(f"a request for {request.url}")

    def open_tab(**options):
        contexts.append(chromium.new_context(**{"viewport": {"width": 1366, "height": 820}, **options}))
        tab = contexts[-1].new_page()
        tab.set_default_timeout(PATIENCE_MS)
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        tab.on("request", note_request)
        return tab

    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS)
    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(tabs):
    return tabs()
