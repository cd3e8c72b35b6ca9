"""The flags that `simulate` and `league` share."""

from pathlib import Path
from typing import Annotated

import typer

from sorrybox.support.cores import MOST_WORKERS

GameName = Annotated[str | None, typer.Argument(help="shakin or ubuild; --from needs none.")]
MaxTurns = Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="Cap on single turns.")]
WorkerCount = Annotated[
    int | None, typer.Option(min=1, max=MOST_WORKERS, metavar="K", help="Play on K of this machine's cores.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster: tcp://HOST:8786.")
]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write one row a game.")]
Dataset = Annotated[Path | None, typer.Option(metavar="FILE.npz", help="Write every decision, to train on.")]
Records = Annotated[Path | None, typer.Option(metavar="DIR", help="Write one record a game.")]
