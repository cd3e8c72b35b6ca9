"""Playing puzzles on the page, in any language."""

from playwright.sync_api import expect

from sorrybox.puzzles.puzzle import shipped

PUZZLES = list(shipped().values())


def at_rest(device):
    return device.page.locator(".puzzle[aria-busy=false]")


def play(device, *actions):
    """Each by its taps, once the page is at rest after the one before."""
    for action in actions:
        version = at_rest(device).get_attribute("data-version")
        device.gesture(action)
        expect(at_rest(device)).not_to_have_attribute("data-version", version)


def screens(device):
    """For the tour."""

    def begin(kind):
        puzzle = next(each for each in PUZZLES if each.kind == kind)
        device.visit("/puzzles/nosuch")
        device.sees("We can't find that puzzle")
        device.visit(f"/puzzles/{puzzle.id}")
        at_rest(device).wait_for()
        return puzzle

    device.visit("/puzzles")
    device.sees("Puzzle of the day")
    yield "puzzles"
    for kind in ("race", "claw", "block"):
        begin(kind)
        yield f"table-puzzle-{kind}"
    play(device, "end")
    device.sees("Not quite!")
    yield "table-puzzle-wrong"
    play(device, *begin("win").solution)
    device.sees("Everyone is Home!")
    yield "table-puzzle-solved"
