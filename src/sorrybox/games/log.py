"""The log's sentences, put together: one action's, and a whole turn's."""

from collections.abc import Sequence
from functools import reduce

from sorrybox.support.messages import Message, message

# The sentences that can share their subject, and each one's phrase without it.
_DEEDS = {
    "log.roll": "deed.roll",
    "log.move": "deed.move",
    "log.bump": "deed.bump",
    "log.wall": "deed.wall",
    "log.claw": "deed.claw",
    "log.claw_color": "deed.claw_color",
}
_GRIPS = ("log.held", "log.dropped")


def paragraph(*sentences: Message) -> Message:
    return sentences[0] if len(sentences) == 1 else message("paragraph", sentences=list(sentences))


def turn_told(told: Sequence[Message]) -> Message:
    """What `State.told` gave for each action of a turn, as one paragraph that names the player seldom."""
    sentences = [
        sentence
        for each in told
        for sentence in (each["facts"]["sentences"] if each["key"] == "paragraph" else [each])
    ]
    runs, gripped = [sentences[:1]], False
    for sentence in sentences[1:]:
        if sentence["key"] in _DEEDS and runs[-1][-1]["key"] in _DEEDS and not gripped:
            runs[-1].append(sentence)
        elif sentence["key"] != "log.end":
            runs.append([sentence])
        gripped |= sentence["key"] in _GRIPS
    return paragraph(*map(_one_sentence, runs))


def _one_sentence(run: list[Message]) -> Message:
    if len(run) == 1:
        return run[0]
    deeds = (message(_DEEDS[sentence["key"]], **sentence["facts"]) for sentence in run)
    joined = reduce(lambda earlier, later: message("log.then", earlier=earlier, later=later), deeds)
    return message("log.deeds", seat=run[0]["facts"]["seat"], deeds=joined)
