"""The page's socket: what the door adds to the service. tests/tables has the calls themselves."""

import base64
import io
from urllib.parse import unquote

import ifaddr
import pytest
import segno

from sorrybox.tables import tokens
from sorrybox.web.addresses import Reach
from sorrybox.web.limits import Limits, Rate
from tests.tables.devices import Refused
from tests.web.serving import Visitor, close_code, heard, page_of, serving, until

ELSEWHERE = {"X-Forwarded-For": "198.51.100.7"}


def test_a_page_and_a_program_play_each_other(client):
    program = Visitor.create(client, seats=["human", "open"], blue_die=[1])
    seat = {"table": program.id, "token": tokens.new_token()}
    with page_of(client) as page:
        page.call("join", name="Bo", seated=0, **seat)
        assert page.call("watch", **seat)["me"]["seats"] == [1]
        assert program.play("roll", "move red large b1", "end")["seats"][1]["present"]
        heard(page.socket, lambda notes: notes[-1]["changes"].get("player") == 1)
        page.call("act", version=3, action="roll", **seat)
        assert program.get()["events"][-1]["text"].startswith("Bo rolls 1")
    until(lambda: not program.get()["seats"][1]["present"])


@pytest.mark.parametrize(
    "text", ["roll", b"\xff", "[]", '{"id": "1", "call": "ping", "request": {}}', "[1," * 200_000]
)
def test_a_strange_message_closes_only_its_own_socket(client, text):
    with page_of(client) as good, page_of(client) as bad:
        bad.socket.send(text)
        assert close_code(bad.socket) == 1008
        assert good.call("ping") is None


def test_only_a_file_may_be_large(client):
    padding = "#" * 300_000
    record = base64.b64encode(f'game = "shakin"\nturns = []\n{padding}'.encode()).decode()
    with page_of(client) as page:
        assert page.call("import_record", token=tokens.new_token(), file={"name": "a", "content": record})
        with pytest.raises(Refused, match="256 KB"):
            page.call("check_draft", draft={"name": padding})


def test_calls_count_as_requests_and_costly_ones_have_budgets_of_their_own(tmp_path):
    with serving(tmp_path, limits=Limits(requests=Rate(0.01, 100))) as client:
        table = Visitor.create(client).id
        with page_of(client, ELSEWHERE) as flood, page_of(client) as other:
            for call, request in (("rolls", {"table": table}), ("ping", {})):
                assert flood.call(call, **request) == other.call(call, **request)
                with pytest.raises(Refused, match="Too many"):
                    for _ in range(95):
                        flood.call(call, **request)


def test_watchers_past_the_limit_are_turned_away_but_never_a_player(tmp_path):
    with (
        serving(tmp_path, limits=Limits(sockets_per_table=1)) as client,
        page_of(client) as first,
        page_of(client) as second,
    ):
        host = Visitor.create(client)
        first.call("watch", table=host.id)
        with pytest.raises(Refused, match="watching"):
            second.call("watch", table=host.id)
        assert second.call("watch", table=host.id, token=host.token)["seats"][0]["present"]


def test_an_unshared_server_says_that_its_link_works_only_here(client):
    table = Visitor.create(client).id
    with page_of(client) as page:
        invitation = page.call("invitation", table=table)
    assert [link["url"] for link in invitation["links"]] == [f"{client.base_url}/#/table/{table}"]
    assert not invitation["reachable"]


def test_a_shared_server_invites_to_its_home_address(tmp_path, monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    announced = []
    reach = Reach("0.0.0.0", 8642, frozenset({"games.example"}))  # Only said, not bound.
    with serving(tmp_path, reach=reach, announce=announced.append) as client:
        Visitor.create(client)
        table = Visitor.create(client, seats=["human", "open"]).id
        links = [f"http://{addresses[name]}:8642/#/table/{table}" for name in ("wlan0", "docker0")]
        with page_of(client) as page:
            invitation = page.call("invitation", table=table)
        assert ([link["url"] for link in invitation["links"]], invitation["reachable"]) == (links, True)
        assert announced == links[:1]
        segno.make_qr(links[0], error="m").save(expected := io.BytesIO(), kind="svg", scale=8)
        assert expected.getvalue().decode().split(' d="')[-1].split('"')[0] in unquote(
            invitation["links"][0]["qr_code"]
        )
        with page_of(client, {"X-Forwarded-Proto": "https", **ELSEWHERE}, host="games.example") as page:
            (link,) = page.call("invitation", table=table)["links"]
        assert link["url"] == f"https://games.example/#/table/{table}"


def test_the_page_gets_one_language_without_the_terminals_phrases(client):
    assert client.get("/locales/index.json").json()["de"] == "Deutsch"
    english = client.get("/locales/en.json")
    assert english.json()["color.red"] == "red"
    assert not [key for key in english.json() if key.startswith("terminal.")]
    assert (
        client.get("/locales/en.json", headers={"If-None-Match": english.headers["etag"]}).status_code == 304
    )
    assert client.get("/locales/xx.json").status_code == 404
