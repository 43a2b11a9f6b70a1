"""Makes the README's picture of the table: python benchmarks/screenshot.py"""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parent.parent / "docs" / "table.png"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def photograph(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": 820})
        fight = page.request.post(f"{address}/api/fights", data={"fight": "toll-bridge", "seed": 1}).json()
        page.goto(f"{address}/#/fight/{fight['id']}")
        page.wait_for_selector(".order-number")
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE)


def main() -> None:
    command = [sys.executable, "-m", "foemind", "table", "--no-browser", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, env={**os.environ, "FOEMIND_HOME": home}, stdout=subprocess.PIPE, text=True) as table,
    ):
        try:
            links = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in table.stdout or ())
            photograph(next(link[0] for link in links if link))
        finally:
            table.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
