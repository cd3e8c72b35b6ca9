import pytest

from tests.web.serving import serving


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables"), home_key="home-key") as client:
        yield client
