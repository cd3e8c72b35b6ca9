"""The public routes, as any HTTP client would use them."""

import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from sorrybox.games.registry import make_game
from sorrybox.records import dice
from sorrybox.records.record import Record
from tests.tables.devices import TINY_MAZE
from tests.web.serving import Visitor, refusal, until

CLAW = {"blue_die": [2], "red_die": ["claw"]}


@pytest.mark.parametrize("game", ["shakin", "ubuild"])
def test_a_game_and_its_seats_are_enough(client, game):
    made = client.post("/api/tables", json={"game": game, "seats": ["human", "open", "normal"]}).json()
    table = client.get(f"/api/tables/{made['id']}").json()
    assert set(made) == {"id", "token"}
    assert (table["version"], table["player"], table["winner"], table["legal"]) == (0, 0, None, ["roll"])
    assert table["view"] == make_game(game, {"players": 3}).start().view()
    assert [seat["kind"] for seat in table["seats"]] == ["human", "open", "bot"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "game"),
        ({"seats": ["human"]}, "2 to 4 seats"),
        ({"seats": ["human", "wizard"]}, "wizard"),
        ({"options": {"players": 3}}, "3 players"),
        ({"options": {"barricade": True}}, "barricades"),
        ({"options": {"maze": "maze.toml"}}, "maze"),
        ({"options": {"maze": TINY_MAZE | {"size": 3}}}, "size"),
        ({"seats": [{"kind": "human", "color": "red"}] * 2}, "twice"),
        ({"seats": ["human", {"kind": "human", "name": "x" * 41}]}, "40 characters"),
        ({"seats": ["human", {"kind": "human", "name": "\x1b[2J"}]}, "control"),
        ({"youngest": 2}, "youngest"),
        ({"settings": {"sped": "slow"}}, "settings.sped"),
        ({"settings": {"claw": "luck"}}, "settings.claw"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(client, body, cause):
    answer = client.post("/api/tables", json={"game": "ubuild", "seats": ["human", "human"]} | body)
    assert refusal(answer) == (422, "invalid")
    assert cause in answer.json()["detail"]


def test_the_youngest_goes_first_and_keeps_name_and_colour(client):
    seats = ["easy", {"kind": "human", "name": " Ada  L ", "color": "red"}, "open"]
    made = client.post("/api/tables", json={"game": "shakin", "seats": seats, "youngest": 1}).json()
    table = Visitor(client, made["id"]).get()
    seated = [(seat["name"], seat["color"]) for seat in table["seats"]]
    assert seated == [("Ada L", "red"), ("Yellow", "yellow"), ("Blue bot", "blue")]
    assert table["options"]["colors"] == ["red", "yellow", "blue"]


def test_with_two_sets_a_seat_has_two_colours(client):
    seats = Visitor.create(client, two_sets=True).get()["seats"]
    assert [seat["colors"] for seat in seats] == [["red", "yellow"], ["blue", "green"]]


def test_only_the_token_of_the_seat_in_turn_acts(client):
    host = Visitor.create(client, seats=["human", "open"])
    guest, elsewhere = host.guest(), Visitor.create(client)
    assert refusal(host.stranger().attempt("roll")) == (401, "no_token")
    for wrong in (guest, host.stranger("made-up"), host.stranger(elsewhere.token)):
        assert refusal(wrong.attempt("roll")) == (403, "forbidden")
    assert host.play("roll")["version"] == 1


def test_the_answer_to_an_action_is_the_table(client):
    host = Visitor.create(client)
    table = host.play("roll")
    state = Record.parse(host.record()).states()[-1]
    assert table == host.stranger().get()
    assert (table["legal"], table["view"]) == (state.legal_actions(), state.view())


def test_with_a_token_of_your_own_creating_and_joining_twice_act_once(client):
    made = [
        client.post("/api/tables", json={"game": "shakin", "seats": ["open"] * 2, "token": "a" * 22}).json()
        for _ in "12"
    ]
    joined = [client.post(f"/api/tables/{made[0]['id']}/join", json={"token": "b" * 22}).json() for _ in "12"]
    assert (made[0], joined) == (made[1], [{"seat": 0, "token": "b" * 22}] * 2)
    assert refusal(client.post("/api/tables", json={"game": "shakin", "token": "short"})) == (422, "invalid")


def test_a_double_tap_acts_once(client):
    host = Visitor.create(client, "shakin")
    with ThreadPoolExecutor(8) as taps:
        answers = taps.map(lambda _: host.send("POST", "/actions", version=0, action="roll"), range(8))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert host.get()["steps"] == 1


@pytest.mark.parametrize(
    ("before", "action", "rule"),
    [
        ([], "roll 2 claw", "own_dice"),
        ([], "end", "roll_first"),
        (["roll"], "roll", "already_rolled"),
        (["roll"], "move red small1 c2", "not_tagged"),
        (["roll"], "held", "no_attempt"),
        (["roll"], "dance", "notation"),
    ],
)
def test_an_illegal_action_names_its_rule_and_changes_nothing(client, before, action, rule):
    host = Visitor.create(client, **CLAW)
    table = host.play(*before) if before else host.get()
    answer = host.attempt(action)
    assert (*refusal(answer), answer.json()["rule"]) == (422, "illegal", rule)
    assert host.get() == table


def test_notation_is_read_leniently_and_stored_properly(client):
    table = Visitor.create(client, **CLAW).play(" ROLL ", "Move  Red LARGE B1")
    assert table["events"][-1]["action"] == "move red large b1"


def test_the_claw_is_settled_in_the_same_request(client):
    table = Visitor.create(client, **CLAW).play("roll", "claw yellow sorry")
    assert table["events"][-1]["action"] in ("held", "dropped")
    assert (table["version"], table["steps"], table["view"]["phase"]) == (2, 3, "play")


@pytest.mark.parametrize("result", ["held", "dropped"])
def test_at_a_skill_table_the_seat_itself_reports_its_grip(client, result):
    host = Visitor.create(client, seats=["human", "open"], settings={"claw": "skill"}, **CLAW)
    guest = host.guest()
    assert host.play("roll", "claw yellow sorry")["legal"] == ["held", "dropped", "roll"]
    assert refusal(guest.attempt("dropped")) == (403, "forbidden")
    assert refusal(host.attempt("end")) == (422, "illegal")
    assert (
        host.play(result)["view"]["pawns"]["yellow"]["large"] == {"held": "sorry", "dropped": "home"}[result]
    )
    assert refusal(host.attempt("held")) == (422, "illegal")


def test_at_a_skill_table_the_grip_may_be_left_to_chance(client):
    table = Visitor.create(client, settings={"claw": "skill"}, **CLAW).play(
        "roll", "claw yellow sorry", "roll"
    )
    assert table["events"][-1]["action"] in ("held", "dropped")


def test_a_certain_claw_leaves_nothing_to_skill(client):
    host = Visitor.create(client, settings={"claw": "skill"}, claw_chance=0, **CLAW)
    assert host.play("roll", "claw yellow sorry")["events"][-1]["action"] == "dropped"


def test_the_seed_is_committed_to_at_the_start_and_revealed_only_at_the_end(client):
    host = Visitor.create(client, "shakin", ["human", "normal"])
    promised = host.get()["dice"]["commitment"]
    host.play("roll")
    told_early = [host.send("GET", route).text for route in ("", "/record")]
    told_early += [str(host.call(call)) for call in ("watch", "rolls", "record", "invitation")]
    told_early.append(str(host.call("history", start=0, count=9)))
    seed = host.finish()["dice"]["seed"]
    assert dice.commitment(seed) == promised != Visitor.create(client, "shakin").get()["dice"]["commitment"]
    assert not any(seed in text for text in told_early)
    assert Record.parse(host.record()).dice_seed == seed  # Parsing checks every roll against it.
    assert refusal(host.attempt("roll")) == (422, "illegal")


def test_rolls_follow_the_seed_through_claws_and_bots(client):
    host = Visitor.create(
        client, seats=["normal"] * 3, settings={"claw": "skill"}, red_die=["claw", "ignore"]
    )
    table = until(lambda: (table := host.get())["winner"] is not None and table)
    record = Record.parse(host.record())
    chances = [(step.before, step.action) for step in record.steps() if step.before.is_chance]
    assert record.states()[-1].view() == table["view"]
    assert all(dice.throw(record.dice_seed, n, state) == action for n, (state, action) in enumerate(chances))


def test_names_stay_text_in_the_record_and_out_of_its_headers(client):
    name = "\"]<b>\\ Zoë'; --"
    host = Visitor.create(client, seats=[{"kind": "human", "name": name}, "human"])
    answer = host.send("GET", "/record")
    assert tomllib.loads(answer.text)["names"] == [name, "Yellow"]
    assert answer.headers["content-disposition"] == 'attachment; filename="sorrybox-ubuild.toml"'


@pytest.mark.parametrize("route", ["", "/record"])
def test_an_unknown_table_is_not_found(client, route):
    assert refusal(Visitor(client, "0" * 32).send("GET", route)) == (404, "not_found")
