"""A `--lan` link in a real browser, with the server bound to loopback."""

import socket
import threading

import uvicorn
from browser import *  # noqa: F403
from playwright.sync_api import expect

from foemind.play.session import fight_for
from foemind.web.server import create_app


def test_the_link_opens_its_fight_and_leaves_no_token_in_the_address(tmp_path, tabs):
    route = f"#/fight/{fight_for(tmp_path, 'toll-bridge', True)[0].id}"
    server = uvicorn.Server(uvicorn.Config(create_app(tmp_path, "a-token"), log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            tablet, stranger = tabs(), tabs()
            tablet.goto(f"{url}?token=a-token{route}")
            expect(tablet.get_by_role("link", name="Download")).to_be_visible()
            assert tablet.url == url + route
            assert tablet.evaluate("document.cookie") == ""
            assert stranger.goto(url + route).status == 401
        finally:
            server.should_exit = server.force_exit = True
            thread.join()
