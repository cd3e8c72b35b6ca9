"""Joining, presence, stand-ins, settings and rematches."""

from concurrent.futures import ThreadPoolExecutor

from sorrybox.tables import table as table_module
from tests.web.serving import TINY_MAZE, Visitor, heard, refusal, until

QUICK_WIN = {"maze": TINY_MAZE, "blue_die": [12], "red_die": ["wall"]}
WINNING_MOVES = [
    "move red large sorry",
    "move red small1 home",
    "move red small2 home",
    "move red large home",
]


def seat(visitor, number):
    return visitor.get()["seats"][number]


def test_a_guest_takes_the_first_open_seat(client):
    host = Visitor.create(client, seats=["human", "normal", "open", "open"])
    assert host.get()["status"] == "waiting"
    answers = [host.send("POST", "/join", name=name).json() for name in ("Bo", "")]
    table = host.get()
    assert [answer["seat"] for answer in answers] == [2, 3]
    assert [each["name"] for each in table["seats"]] == ["Red", "Blue bot", "Bo", "Green"]
    assert (table["status"], table["version"]) == ("playing", 0)
    assert host.stranger(answers[1]["token"]).get("/me") == {"holder": 2, "host": False, "seats": [3]}
    assert host.stranger().get("/me") == {"holder": None, "host": False, "seats": []}


def test_of_many_who_take_the_last_seat_one_sits_and_the_rest_are_told(client):
    door = Visitor.create(client, seats=["human", "open"]).stranger()
    with ThreadPoolExecutor(8) as friends:
        answers = list(friends.map(lambda name: door.send("POST", "/join", name=name), "ABCDEFGH"))
    (sitter,) = (name for name, answer in zip("ABCDEFGH", answers, strict=True) if answer.is_success)
    assert {refusal(answer) for answer in answers if not answer.is_success} == {(409, "full")}
    assert seat(door, 1)["name"] == sitter


def test_two_guests_may_share_a_device(client):
    guest = Visitor.create(client, seats=["human", "open", "open"]).guest()
    assert refusal(guest.stranger("made-up").send("POST", "/join", same_device=True)) == (403, "forbidden")
    assert guest.send("POST", "/join", name="Cy", same_device=True).json() == {
        "seat": 2,
        "token": guest.token,
    }
    assert guest.get("/me")["seats"] == [1, 2]


def test_bots_wait_for_everyone_before_they_open_the_game(client):
    host = Visitor.create(client, seats=["normal", "open"])
    with host.socket() as socket:
        assert heard(socket)["steps"] == 0
        host.guest("Bo")
        assert heard(socket)["seats"][1]["name"] == "Bo"
        assert heard(socket, lambda table: table["player"] == 1)["events"][-1]["action"] == "end"


def test_presence_follows_the_sockets(client):
    host = Visitor.create(client, seats=["human", "open", "easy"])
    guest = host.guest()
    with host.present() as socket:
        with guest.present(), host.stranger().present():
            table = heard(socket, lambda table: table["watchers"] == 1)
            assert [each["present"] for each in table["seats"]] == [True, True, True]
        table = heard(socket, lambda table: table["watchers"] == 0 and not table["seats"][1]["present"])
        assert (table["version"], table["seats"][0]["present"]) == (0, True)


def test_a_bot_stands_in_for_an_absent_host_who_then_takes_the_seat_back(client):
    host = Visitor.create(client, seats=["human", "open"])
    guest = host.guest()
    with host.present():
        assert refusal(guest.send("POST", "/seats/0/bot")) == (409, "conflict")
    until(lambda: not seat(guest, 0)["present"])
    assert refusal(host.stranger().send("POST", "/seats/0/bot")) == (401, "no_token")
    assert guest.send("POST", "/seats/0/bot", bot="easy").json()["seats"][0]["bot"] == "easy"
    until(lambda: guest.get()["player"] == 1)
    assert refusal(guest.send("POST", "/seats/0/take-back")) == (403, "forbidden")
    back = host.send("POST", "/seats/0/take-back").json()["seats"][0]
    assert (back["kind"], back["bot"], back["name"]) == ("human", None, "Red")


def test_the_owner_does_not_act_over_a_stand_in(client):
    host = Visitor.create(client, settings={"speed": "slow"})
    host.send("POST", "/seats/0/bot").raise_for_status()
    assert refusal(host.attempt("roll")) == (409, "conflict")


def test_a_bot_fills_an_open_seat_until_the_creator_opens_it_again(client):
    host = Visitor.create(client, seats=["human", "open"])
    assert refusal(host.send("POST", "/seats/1/bot", bot="wizard")) == (422, "invalid")
    assert refusal(host.send("POST", "/seats/2/bot")) == (404, "not_found")
    assert host.send("POST", "/seats/1/bot").json()["seats"][1]["kind"] == "bot"
    assert refusal(host.send("POST", "/join")) == (409, "full")
    assert host.send("POST", "/seats/1/open").json()["status"] == "waiting"


def test_a_guest_who_lost_the_token_is_let_in_again_and_the_old_one_is_powerless(client):
    host = Visitor.create(client, seats=["open", "human"])
    lost = host.guest()
    assert refusal(lost.send("POST", "/seats/1/open")) == (403, "forbidden")
    with lost.present():
        assert refusal(host.send("POST", "/seats/0/open")) == (409, "conflict")
    until(lambda: host.send("POST", "/seats/0/open").is_success)
    found = host.guest()
    for answer in (
        lost.attempt("roll"),
        lost.send("PATCH", "/settings", hints=True),
        lost.send("POST", "/seats/1/bot"),
    ):
        assert refusal(answer) == (403, "forbidden")
    assert found.play("roll")["version"] == 1


def test_guests_cannot_come_and_go_without_end(client, monkeypatch):
    monkeypatch.setattr(table_module, "MOST_GUESTS", 2)
    host = Visitor.create(client, seats=["human", "open"])
    for _ in range(2):
        host.guest().send("POST", "/seats/1/open").raise_for_status()
    assert refusal(host.send("POST", "/join")) == (429, "too_many")


def test_a_new_name_reaches_the_log(client):
    host = Visitor.create(client, "shakin", ["human", "open"])
    host.play("roll")
    assert refusal(host.guest().send("PATCH", "/seats/0", name="Ha")) == (403, "forbidden")
    assert "Ada" in host.send("PATCH", "/seats/0", name="Ada").json()["events"][0]["text"]


def test_settings_change_for_everyone_without_making_a_move_stale(client):
    host = Visitor.create(client, seats=["human", "open"], settings={"claw": "skill"})
    before = host.get()
    host.guest().send("PATCH", "/settings", speed="slow", hints=True).raise_for_status()
    after = host.get()
    assert after["settings"] == {"claw": "skill", "speed": "slow", "hints": True, "win_bar": False}
    assert (after["version"], after["revision"]) == (before["version"], before["revision"] + 2)
    assert refusal(host.send("PATCH", "/settings", claw="chance")) == (422, "invalid")


def test_a_rematch_brings_everyone_along(client):
    host = Visitor.create(client, "shakin", ["human", "open"], settings={"hints": True})
    guest = host.guest("Bo")
    assert refusal(host.send("POST", "/rematch")) == (409, "conflict")
    old = host.finish(guest)
    assert refusal(host.send("POST", "/rematch", maze="leftover")) == (422, "invalid")
    with host.stranger().socket() as socket, ThreadPoolExecutor(2) as both:
        (next_id,) = set(both.map(lambda each: each.send("POST", "/rematch").json()["id"], (host, guest)))
        assert heard(socket, lambda table: table["rematch"])["rematch"] == next_id
    new = Visitor(client, next_id, guest.token)
    table = new.get()
    assert (table["seats"], table["settings"], table["steps"]) == (old["seats"], old["settings"], 0)
    assert table["dice"]["commitment"] != old["dice"]["commitment"]
    assert new.get("/me")["seats"] == [1]


def test_a_deleted_rematch_can_be_asked_for_again(client):
    host = Visitor.create(client, **QUICK_WIN)
    host.play("roll", *WINNING_MOVES)
    first = Visitor(client, host.send("POST", "/rematch").json()["id"], host.token)
    first.send("DELETE").raise_for_status()
    assert Visitor(client, host.send("POST", "/rematch").json()["id"]).get()["steps"] == 0


def test_the_leftover_maze_is_played_on_until_a_fresh_one_is_asked_for(client):
    host = Visitor.create(client, **QUICK_WIN)
    mazes = []
    for wall, maze in [("c3-c4 c3-d3", "leftover"), ("d2-d3 c2-d2", "leftover"), ("c3-d3 b3-c3", "fresh")]:
        assert host.play("roll", f"wall {wall}", *WINNING_MOVES)["winner"] == 0
        host = Visitor(client, host.send("POST", "/rematch", maze=maze).json()["id"], host.token)
        mazes.append(host.get()["view"]["white"])
    assert mazes == [["c3-d3", "d2-d3"], ["c2-d2", "c3-d3"], TINY_MAZE["white"]]
