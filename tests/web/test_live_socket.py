"""The public WebSocket."""

import json
import socket as sockets
from contextlib import contextmanager

import pytest
from websockets.exceptions import InvalidStatus

from sorrybox.web.limits import Limits, Rate
from tests.web.serving import Visitor, close_code, heard, page_of, serving, until


def test_a_silent_socket_gets_the_table_and_then_each_change_and_nothing_else(client):
    host = Visitor.create(client, blue_die=[1])
    with host.stranger().socket() as socket:
        assert heard(socket) == host.get()
        with host.present():
            for action in ("roll", "move red large b1", "end"):
                assert host.play(action) == heard(socket)


def test_a_socket_that_reconnects_has_caught_up(client):
    host = Visitor.create(client, "shakin")
    with host.socket() as socket:
        heard(socket)
    table = host.finish()
    with host.socket() as socket:
        assert heard(socket) == table


def test_an_unknown_or_deleted_table_closes_its_sockets(client):
    host = Visitor.create(client)
    with host.socket() as socket:
        heard(socket)
        host.call("delete")
        assert close_code(socket) == 4404
    with host.socket() as socket:
        assert close_code(socket) == 4404


@pytest.mark.parametrize(
    ("message", "code"),
    [("roll", 1008), (b"\xff", 1008), ('{"type": "hello", "token": 1}', 1008), ("x" * 2000, 1009)],
    ids=["text", "bytes", "token", "long"],
)
def test_a_strange_message_closes_only_its_own_socket(client, message, code):
    host = Visitor.create(client)
    with host.socket() as good, host.socket() as bad:
        bad.send(message)
        assert close_code(bad) == code
        host.play("roll")
        assert heard(good, lambda table: table["version"] == 1)


def test_another_sites_page_cannot_watch(client):
    host = Visitor.create(client)
    with pytest.raises(InvalidStatus, match="403"), host.socket(origin="http://other.example"):
        pass
    with host.socket(origin=str(client.base_url)) as socket:
        assert heard(socket)["id"] == host.id


@contextmanager
def stalled_socket(visitor):
    """A socket with tiny buffers, which reads only when it is asked to."""
    with sockets.socket() as line:
        line.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        line.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_MAXSEG, 536)  # Keeps the sender's buffer small.
        line.connect(("127.0.0.1", visitor.client.base_url.port))
        with visitor.socket(sock=line, max_queue=1) as socket:
            yield socket


def dither(host, times):
    """Move and undo, for a stream of large messages. Returns the last version."""
    version = host.play("roll")["version"]
    with page_of(host.client) as page:
        for _ in range(times):
            page.call("act", table=host.id, token=host.token, version=version, action="move red large b1")
            page.call("undo", table=host.id, token=host.token, version=version + 1)
            version += 2
    return version


def test_a_watcher_who_stops_reading_delays_nobody_and_then_skips_ahead(client):
    host, versions = Visitor.create(client, barricades=True, red_die=["wall"]), []
    with stalled_socket(host) as watcher:
        last = dither(host, 40)
        heard(watcher, lambda table: versions.append(table["version"]) or table["version"] == last)
    assert versions == sorted(versions)
    assert len(versions) < 60


def test_a_phone_that_falls_asleep_with_messages_unread_is_soon_absent(tmp_path):
    with serving(tmp_path, limits=Limits(silent_seconds=1.5)) as client:
        host = Visitor.create(client, seats=["human", "open"], barricades=True, red_die=["wall"])
        guest = host.guest()
        with stalled_socket(guest) as phone:
            phone.send(json.dumps({"type": "hello", "token": guest.token}))
            heard(phone, lambda table: table["seats"][1]["present"])
            dither(host, 20)
            until(lambda: not host.get()["seats"][1]["present"])


def test_watchers_past_the_limit_are_turned_away_but_never_a_player(tmp_path):
    with serving(tmp_path, limits=Limits(sockets_per_table=1)) as client:
        host = Visitor.create(client)
        with host.stranger().present():
            with host.socket() as second:
                second.send(json.dumps({"type": "hello", "token": None}))
                assert close_code(second) == 4429
            with host.socket() as silent:
                assert close_code(silent) == 4429
            with host.present():
                assert host.get()["seats"][0]["present"]


def test_a_clients_sockets_and_messages_are_limited(tmp_path):
    host_of = {"additional_headers": {"X-Forwarded-For": "198.51.100.7"}}
    with serving(tmp_path, limits=Limits(sockets_per_client=1, messages=Rate(0.01, 3))) as client:
        host = Visitor.create(client)
        with host.socket(**host_of) as first:
            heard(first)
            with host.socket(**host_of) as second:
                assert close_code(second) == 4429
            first.send(json.dumps({"type": "hello", "token": host.token}))
            heard(first, lambda table: table["seats"][0]["present"])
            for _ in range(3):
                first.send('{"type": "ping"}')
            assert close_code(first) == 4429
        until(lambda: not host.get()["seats"][0]["present"])
        with host.socket(**host_of) as third:
            assert heard(third)["id"] == host.id
