"""The flags that `simulate` and `league` share."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sorrybox.cli.game_flags import Json
from sorrybox.support.cores import MOST_WORKERS

if TYPE_CHECKING:
    from sorrybox.tournaments.match import Match

GameName = Annotated[str | None, typer.Argument(help="shakin or ubuild; --from needs none.")]


@dataclass(frozen=True)
class MatchFlags:
    max_turns: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="Cap on single turns.")] = 2000
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_WORKERS, metavar="K", help="Play on K of this machine's cores."),
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster: tcp://HOST:8786.")
    ] = None
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write one row a game.")] = None
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="Write one record a game.")] = None
    dataset: Annotated[
        Path | None, typer.Option(metavar="FILE.npz", help="Write every decision, to train on.")
    ] = None
    as_json: Json = False

    def applied_to(self, match: "Match") -> "Match":
        """With the cap, and bringing back from each game what the files need."""
        if self.dataset:
            from sorrybox.envs._dataset import examples_of

            match = replace(match, study=examples_of)
        return replace(match, max_turns=self.max_turns, recorded=bool(self.records))
