import pytest

from tests.tables.devices import Home


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["browser", "sqlite"])
async def home(request, tmp_path):
    """Every test of the service runs on both stores."""
    async with Home(tmp_path / "tables.sqlite3" if request.param == "sqlite" else None) as home:
        yield home
