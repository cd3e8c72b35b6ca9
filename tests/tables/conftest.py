import pytest

from tests.app.rows import Rows
from tests.tables.devices import Home


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["memory", "sqlite", "browser"])
async def home(request, tmp_path):
    """Every test of the service runs on every store."""
    rows = Rows() if request.param == "browser" else None
    async with Home(tmp_path / "tables.sqlite3" if request.param == "sqlite" else None, rows=rows) as home:
        yield home
