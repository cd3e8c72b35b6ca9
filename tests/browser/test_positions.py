"""Links to a position."""

from sorrybox import Shakin, State, UBuild

PAWNS = {"yellow": {"large": "sorry", "small1": "b2"}}
MID_TURN = UBuild().arrange({"pawns": PAWNS, "tagged": ["yellow"]}, 1).apply("roll 3 wall")


def test_a_link_opens_a_position_to_play_and_a_replay_gives_it_back(new_device):
    device = new_device(size=(360, 640))
    device.visit(f"/position/{MID_TURN.code[:-2]}")
    device.sees("damaged or cut short")
    device.visit("/game")
    device.page.get_by_role("textbox").fill(f" {MID_TURN.code[:20]} {MID_TURN.code[20:]}")
    device.page.keyboard.press("Enter")
    device.sees("Yellow's turn")
    assert device.violations() == []
    device.button("Play as yellow").click()
    device.page.wait_for_url("**/table/*")
    table = device.settled()
    assert (table["view"], [seat["kind"] for seat in table["seats"]]) == (MID_TURN.view(), ["bot", "human"])

    device.visit(f"/replay/{table['id']}")
    device.button("Link to this position").click()
    link = device.page.get_by_role("dialog").get_by_role("textbox").input_value()
    assert State.from_code(link.partition("#/position/")[2]) == MID_TURN

    dice = Shakin(3).arrange({"start": {"red": 1}, "home": {"red": 3}}, 2)
    device.visit(f"/position/{dice.code}")
    device.button("Play with no bots").click()
    device.page.wait_for_url("**/table/*")
    assert device.settled()["view"] == dice.view()
