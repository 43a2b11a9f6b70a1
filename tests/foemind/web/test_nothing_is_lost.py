"""The real server, killed, out of room, and in company."""

import signal
import sys
import threading
from contextlib import suppress

import httpx
import pytest
from browser import Server
from saved_fights import cellar

from planner.saved.lookup import journal_path

HURT = {"type": "hurt", "unit": "rat", "amount": 1}


def rat_hp(view):
    return next(unit["hp"] for unit in view["units"] if unit["id"] == "rat")


def try_hurt(server, view):
    return server.http.post(f"/api/fights/{view['id']}/commands", json={"version": view["version"], "command": HURT})


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
def test_a_kill_under_a_stream_of_edits_and_a_torn_write_lose_nothing_confirmed(tmp_path):
    server = Server(tmp_path)
    try:
        view = server.start(cellar())
        for delay, torn in ((0.013, b""), (0.047, b'{"sum":"12345678","version":')):
            view = server.send(view, **HURT)
            killer = threading.Timer(delay, server.process.kill)
            killer.start()
            with suppress(httpx.TransportError):
                while True:
                    view = server.send(view, **HURT)
            killer.join()
            assert server.stop() == -signal.SIGKILL
            with journal_path(tmp_path, view["id"]).open("ab") as file:
                file.write(torn)
            server = Server(tmp_path)
            confirmed, view = view["version"], server.view(view["id"])
            assert view["version"] in (confirmed, confirmed + 1)  # The last may be on the disk, with its answer lost.
            assert rat_hp(view) == 900 - view["version"]
        view = server.send(view, **HURT)
        undone = server.post(f"/api/fights/{view['id']}/undo", {"version": view["version"]})
        assert rat_hp(undone) == rat_hp(view) + 1
    finally:
        server.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs prlimit")
def test_a_full_disk_refuses_the_edit_and_a_second_server_cannot_write(tmp_path):
    import resource

    with Server(tmp_path) as second:
        with Server(tmp_path) as server:
            view = server.send(server.start(cellar()), **HURT)
            path = journal_path(tmp_path, view["id"])
            kept, usual = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(kept) + 30, usual[1]))
            refused = try_hurt(server, view)
            assert (refused.status_code, "could not be saved" in refused.json()["detail"]) == (507, True)
            assert (server.view(view["id"]), path.read_bytes()) == (view, kept)
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
            view = server.send(view, **HURT)

            assert rat_hp(second.view(view["id"])) == 898
            assert "another Foemind is running" in try_hurt(second, view).json()["detail"]
        assert rat_hp(second.send(view, **HURT)) == 897
