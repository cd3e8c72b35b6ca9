"""The reader of maze links, fuzzed."""

import json
import random
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest

pytestmark = pytest.mark.page_only

LINK = json.loads((Path(__file__).parents[1] / "data" / "workshop-version-1.json").read_text())["link"]
QUERY = LINK.split("?")[1]
JUNK = ["", "\n", " ", "%", "&", "=", ".", "_", "-1", "0", "9", "1e9", "0x4", "NaN", "a1", "z9", "a1a1", "💥"]
JUNK += ["9" * 400, "wall", "__proto__", "\u202e"]

# For each query: what it reads as, what that reads as when written again, and how many searches it took.
READ = """async (queries) => {
  const {linkTo, readLink} = await import("./static/workshop/link.js");
  const {includes} = Array.prototype;
  let searches;
  Array.prototype.includes = function (each) { searches++; return includes.call(this, each); };
  try {
    return queries.map((query) => {
      searches = 0;
      try {
        const draft = readLink(new URLSearchParams(query)), work = searches;
        return {draft, work, again: readLink(new URLSearchParams(linkTo("", draft).split("?")[1]))};
      } catch (error) {
        return {refusal: error.message, work: searches};
      }
    });
  } finally {
    Array.prototype.includes = includes;
  }
}"""
DAMAGED = "This maze's link is damaged or cut short. Ask for it again."
TOO_NEW = "This maze's link needs a newer Sorrybox."


def mutated(chance):
    pairs = parse_qsl(QUERY)
    for _ in range(chance.randint(1, 2)):
        key, value = pairs.pop(at := chance.randrange(len(pairs)))
        start, end = sorted(chance.randint(0, len(value)) for _ in range(2))
        spliced = value[:start] + chance.choice(JUNK) + value[end:]
        repeated = value + value[-4:] * chance.choice([1, 30, 400])
        pairs[at:at] = chance.choice(
            [[], [(key, spliced)], [(key, repeated)], [(key, spliced), (key, value)]]
        )
    return urlencode(pairs)


def test_any_link_gives_a_draft_or_a_named_refusal_with_work_in_proportion(warm_device):
    warm_device.visit()
    warm_device.sees("Maze workshop")

    def read(queries):
        return warm_device.page.evaluate(READ, queries)

    chance = random.Random(12)
    queries = [mutated(chance) for _ in range(600)]
    results = read(queries)
    outcomes = Counter(result.get("refusal") for result in results)
    assert set(outcomes) == {None, DAMAGED, TOO_NEW}
    assert outcomes[None] > 50
    for query, result in zip(queries, results, strict=True):
        assert result.get("again") == result.get("draft")
        assert result["work"] <= 500 + len(query)

    cut_short = [QUERY[:length] for length in range(len(QUERY))]
    misread = [QUERY.replace("_0.5", "_"), QUERY.replace("1.2.12", "1..12"), QUERY.replace("=b2", "=b2%0A")]
    assert {result.get("refusal") for result in read(cut_short + misread)} == {DAMAGED}
    huge = [QUERY.replace(f"{key}=", f"{key}={'c3c4' * 50_000}") for key in ("name", "white", "dice")]
    assert read(huge) == [{"refusal": DAMAGED, "work": 0}] * 3
    whole, ending_a_sentence = read([QUERY, f"{QUERY})."])
    assert whole["draft"] == ending_a_sentence["draft"]
