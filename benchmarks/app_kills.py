"""Kills the browser at random moments under play in the offline app, and checks that nothing shown is lost.

The page reports each version of the table as it arrives there, which is before it is drawn. After each kill
the browser starts again, and the game that the engine then loads must hold every step that was reported.
"""

import argparse
import json
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from app_build.site import build
from tests.app.phone import Host, Phone, engine_ready
from tests.browser.device import Device

SEATS = (["human", "human"], ["human", "normal"], ["easy", "human", "normal"])
LONGEST_MS = 1500
# Plays at random as fast as the app allows. It logs what the page is told.
PLAY = """async ([id, seed]) => {
  const {call, listen} = await import("./static/lib/transport.js");
  const token = (await import("./static/lib/tables.js")).tokenOf(id);
  const log = (entry) => console.debug(JSON.stringify(entry));
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const news = ({changes, events}) => changes.version && log({
    version: changes.version,
    steps: changes.steps,
    added: events.map(({index, details}) => [index, details.action]),
  });
  listen({news, lost() {}, back() {}}, new AbortController().signal);
  (async () => {
    for (let table; (table = await call("look", {table: id, token})).winner === null; ) {
      if (!table.choices) continue;
      const {moves, claws, takes, others} = table.choices;
      const action = pick([...[...moves, ...claws, ...takes].map(({action}) => action), ...others]);
      const name = table.can_undo && pick([1, 0, 0, 0, 0, 0]) ? "undo" : "act";
      await call(name, {table: id, token, version: table.version, action});
    }
  })();
}"""
LOAD = """async (table) => {
  const {call} = await import("./static/lib/transport.js");
  const {steps} = await (await import("./static/lib/tables.js")).fetchHistory(table);
  return [await call("look", {table}), steps.map(({version, details}) => [details.action, version])];
}"""


class Ledger:
    """What a page was told of one table."""

    def __init__(self, table_id: str) -> None:
        self.id, self.version, self.is_over, self.shown = table_id, 0, False, 0
        self.actions: dict[int, str] = {}

    def note(self, line: str) -> None:
        entry = json.loads(line)
        self.shown += entry["version"] - self.version
        self.version = entry["version"]
        self.actions |= dict(entry["added"])
        steps = entry.get("steps", sys.maxsize)
        self.actions = {index: action for index, action in self.actions.items() if index < steps}

    def check(self, device: Device) -> str:
        """How the stored game compares. It may be ahead, by changes that were stored and not yet reported."""
        table, steps = device.page.evaluate(LOAD, self.id)
        ahead = table["version"] - self.version
        kept = [action for action, version in steps if version <= self.version]
        # Each unreported change may have undone one reported step.
        agrees = all(self.actions.get(index) == action for index, action in enumerate(kept))
        is_whole = ahead >= 0 and agrees and len(self.actions) - len(kept) <= ahead
        self.version, self.is_over = table["version"], table["winner"] is not None
        self.actions = {index: action for index, (action, _) in enumerate(steps)}
        return "lost" if not is_whole else "ahead" if ahead else "same"


def new_table(device: Device, rng: random.Random) -> Ledger:
    table = device.start(rng.choice(["ubuild", "ubuild", "shakin"]), rng.choice(SEATS))
    ledger = Ledger(table["id"])
    ledger.check(device)
    return ledger


def play_until_killed(phone: Phone, device: Device, ledger: Ledger, rng: random.Random) -> None:
    processes = phone.processes()
    device.page.on("console", lambda line: line.type == "debug" and ledger.note(line.text))
    device.page.evaluate(PLAY, [ledger.id, rng.randrange(1, 2**31 - 1)])
    device.page.wait_for_timeout(rng.uniform(50, LONGEST_MS))
    phone.kill(processes)
    with suppress(Error):
        device.page.wait_for_timeout(1000)  # Reports that were already on their way.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng, outcomes, ledgers = random.Random(arguments.seed), Counter[str](), list[Ledger]()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(built := Path(scratch, "built"))
        with Host(Path(scratch, "host")) as host:
            url, phone = host.publish(built, "app"), Phone(playwright.chromium, Path(scratch, "profile"))
            for kills in range(arguments.kills + 1):
                device = phone.open(url)
                engine_ready(device)
                if ledgers:
                    device.visit(f"/table/{ledgers[-1].id}")
                    device.settled()
                    outcomes[ledgers[-1].check(device)] += 1
                    print(f"kill {kills}: {dict(outcomes)}", file=sys.stderr)
                if kills < arguments.kills:
                    if not ledgers or ledgers[-1].is_over or rng.random() < 0.25:
                        ledgers.append(new_table(device, rng))
                    play_until_killed(phone, device, ledgers[-1], rng)
            phone.close()
    shown = sum(ledger.shown for ledger in ledgers)
    print(f"{arguments.kills} kills, {len(ledgers)} games, {shown} actions shown")
    print("stored as shown: {same}; stored beyond that: {ahead}; lost: {lost}".format_map(outcomes))
    sys.exit(outcomes["lost"] > 0)


if __name__ == "__main__":
    main()
