"""The catalogue, lists of tables, imports, deletion and invitations."""

import io

import ifaddr
import pytest
import segno

from sorrybox.games.registry import make_game
from sorrybox.records.record import Record
from sorrybox.web.addresses import Reach
from tests.web.serving import Visitor, refusal, serving

ELSEWHERE = {"X-Forwarded-For": "198.51.100.7"}
TYPED = """
game = "ubuild"
names = ["Ada", "Bo"]
turns = ["roll 3 wall; wall b2-c2 e5-e6; move red large c2; end", "roll 2 claw"]
"""


def listed(client, *tokens, **home_key):
    answer = client.post("/api/my-tables", json={"tokens": tokens, **home_key})
    return {table["id"]: table for table in answer.raise_for_status().json()["tables"]}


def imported(client, record, **more):
    made = client.post("/api/imports", json={"record": record, **more}).raise_for_status().json()
    return Visitor(client, made["id"], made["token"])


def test_everything_in_the_catalogue_can_be_played(client):
    catalog = client.get("/api/catalog").json()
    assert (set(catalog["games"]), catalog["shared"]) == ({"shakin", "ubuild"}, False)
    for name, game in catalog["games"].items():
        assert make_game(name, game["options"]) == make_game(name, {})
        for bot in catalog["bots"]:
            table = Visitor.create(client, name, ["human", bot, bot]).get()
            assert [seat["color"] for seat in table["seats"]] == game["colors"]["3"]


def test_a_device_lists_only_its_own_tables_newest_first(client):
    first, second = Visitor.create(client, "shakin"), Visitor.create(client, seats=["human", "open"])
    Visitor.create(client)
    guest = second.guest("Bo")
    first.finish()
    mine = listed(client, guest.token, first.token, "made-up")
    assert [(table["id"], table["token"], table["host"], table["status"]) for table in mine.values()] == [
        (first.id, first.token, True, "over"),
        (second.id, guest.token, False, "playing"),
    ]
    assert mine[second.id]["seats"][1] == {"name": "Bo", "color": "yellow", "kind": "human"}
    assert listed(client, guest.token, second.token)[second.id]["token"] == second.token
    assert listed(client) == listed(client, home_key="") == listed(client, home_key="guess") == {}
    assert client.get("/api/tables").status_code == 405


def test_the_home_key_finds_this_machines_tables_and_no_others(client):
    kept, lost = Visitor.create(client), Visitor.create(client)
    theirs = client.post("/api/tables", json={"game": "shakin"}, headers=ELSEWHERE).json()
    found = listed(client, kept.token, home_key="home-key")
    assert theirs["id"] not in found
    assert found[kept.id]["token"] == kept.token
    assert lost.stranger(found[lost.id]["token"]).play("roll")["version"] == 1
    assert lost.get("/me")["host"]


def test_only_the_creator_deletes_a_table(client):
    host = Visitor.create(client, seats=["human", "open"])
    guest = host.guest()
    assert refusal(host.stranger().send("DELETE")) == (401, "no_token")
    assert refusal(guest.send("DELETE")) == (403, "forbidden")
    assert host.send("DELETE").status_code == 204
    assert refusal(host.send("GET")) == refusal(host.send("DELETE")) == (404, "not_found")
    assert listed(client, host.token, guest.token) == {}


def test_a_typed_record_is_played_on_from_mid_turn(client):
    host = imported(client, TYPED, seats=["easy", "human"])
    table = host.play("move yellow large e6")
    assert [(seat["name"], seat["kind"]) for seat in table["seats"]] == [("Ada", "bot"), ("Bo", "human")]
    assert (table["turn"], table["steps"]) == (2, 6)
    assert table["dice"] == {"commitment": None, "seed": None}


def test_a_finished_record_comes_back_unchanged(client):
    host = Visitor.create(client, "shakin", ["human", "easy"])
    table = host.finish()
    again = imported(client, host.record())
    assert Record.parse(host.record()).seats == ("human", "easy")
    assert (again.record(), again.get()["dice"]) == (host.record(), table["dice"])


def test_play_never_goes_on_from_a_seed_that_the_importer_knows(client):
    host = Visitor.create(client, "shakin")
    host.finish()
    whole = Record.parse(host.record())
    for kept in (0, 1):
        again = imported(client, Record(whole.game, whole.actions[:kept], dice_seed=whole.dice_seed).dumps())
        again.finish()
        assert Record.parse(again.record()).dice_seed != whole.dice_seed


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"record": ""}, "empty"),
        ({"record": TYPED.replace("large c2", "large f5")}, "turn 1"),
        ({"record": TYPED, "seats": ["human"] * 3}, "3 seats"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(client, body, cause):
    answer = client.post("/api/imports", json=body)
    assert refusal(answer) == (422, "invalid")
    assert cause in answer.json()["detail"]


def test_awkward_names_do_not_keep_a_record_from_opening(client):
    table = imported(client, TYPED.replace("Ada", "A" * 100).replace("Bo", r"B\u001b")).get()
    assert [seat["name"] for seat in table["seats"]] == ["A" * 40, r"B\x1b"]


def test_an_unshared_server_says_that_its_link_works_only_here(client):
    host = Visitor.create(client)
    link = f"{client.base_url}/#/table/{host.id}"
    assert host.get("/invitation") == {"url": link, "others": [], "reachable": False}


def test_a_shared_server_invites_to_its_home_address(tmp_path, monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    announced = []
    reach = Reach("0.0.0.0", 8642, frozenset({"games.example"}))  # Only said, not bound.
    with serving(tmp_path, reach=reach, announce=announced.append) as client:
        Visitor.create(client)
        host = Visitor.create(client, seats=["human", "open"])
        link, other = (f"http://{addresses[name]}:8642/#/table/{host.id}" for name in ("wlan0", "docker0"))
        assert host.get("/invitation") == {"url": link, "others": [other], "reachable": True}
        assert announced == [link]
        segno.make_qr(link, error="m").save(expected := io.BytesIO(), kind="svg", scale=8)
        assert (
            expected.getvalue().split(b' d="')[-1].split(b'"')[0]
            in host.send("GET", "/invitation.svg").content
        )
        assert refusal(host.send("GET", "/invitation.svg?address=2")) == (404, "not_found")
        proxied = {"Host": "games.example", "X-Forwarded-Proto": "https", **ELSEWHERE}
        answer = client.get(f"{host.path}/invitation", headers=proxied).json()
        assert (answer["url"], answer["others"]) == (f"https://games.example/#/table/{host.id}", [])
