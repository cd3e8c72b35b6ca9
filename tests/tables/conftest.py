import asyncio
import contextlib

import pytest
from sorrybox.tables.database import Database
from sorrybox.tables.hall import Hall


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def database_file(tmp_path):
    return tmp_path / "tables.sqlite3"


@pytest.fixture
def open_hall(database_file):
    """Each hall opened is the same server started again."""

    @contextlib.asynccontextmanager
    async def opened(**options):
        async with (
            contextlib.aclosing(Hall(Database(database_file), **options)) as hall,
            asyncio.timeout(120),
        ):
            yield hall

    return opened
