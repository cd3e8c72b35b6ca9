"""Seeded property tests of every route in the OpenAPI description."""

import re
from pathlib import Path

import hypothesis
import pytest
import schemathesis
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from sorrybox.games.registry import make_game
from sorrybox.web.app import create_app
from sorrybox.web.callers import Hosting
from sorrybox.web.limits import Limits, Rate
from tests.tables.devices import TINY_MAZE
from tests.web.serving import Visitor, bearer, serving

# Describing the routes needs no database.
PATHS = create_app(None, Hosting()).openapi()["paths"]
ROUTES = [(method.upper(), path) for path, methods in PATHS.items() for method in methods]
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
WORDS = st.sampled_from(["red", "blue", "wall", "claw", "a1", "b2", "a1-b1", "b2-c2"]) | st.text(max_size=5)
VALUES = st.recursive(
    SCALARS | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=4
)


def seeded(examples):
    return hypothesis.settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    plenty = Rate(1e6, 10**6)
    with serving(
        tmp_path_factory.mktemp("tables"), limits=Limits(requests=plenty, new_tables=plenty)
    ) as client:
        yield client


@pytest.fixture(scope="module")
def schema(client):
    return schemathesis.openapi.from_dict(client.get("/openapi.json").json())


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_request_is_answered_with_a_server_error(client, schema, method, path):
    operation = schema[path][method]
    host = Visitor.create(client, seats=["human", "open", "easy"], settings={"hints": True, "win_bar": True})
    host.play("roll")

    @seeded(16)
    @hypothesis.given(
        st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]), st.data()
    )
    def check(case, data):
        # Made-up ids and tokens would all be turned away at the door.
        if data.draw(st.integers(0, 4)) < 4:
            case.headers = {**case.headers, **bearer(host.token)}
            if "table_id" in case.path_parameters:
                case.path_parameters["table_id"] = host.id
        answer = case.call(base_url=str(client.base_url))
        assert answer.status_code < 500
        case.validate_response(answer, checks=[status_code_conformance, response_schema_conformance])

    check()


@seeded(150)
@hypothesis.given(
    st.dictionaries(st.sampled_from(list(make_game("ubuild", {}).options())), VALUES, max_size=2)
    | st.builds(
        lambda key, value: {"maze": TINY_MAZE | {key: value}}, st.sampled_from(list(TINY_MAZE)), VALUES
    )
)
def test_any_options_make_a_playable_table_or_a_refusal(client, options):
    answer = client.post("/api/tables", json={"game": "ubuild", "options": options})
    assert answer.status_code in (200, 422)
    if answer.is_success:
        assert Visitor(client, *answer.json().values()).play("roll")["legal"]


def test_the_public_routes_are_those_that_the_manual_promises():
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
    section = manual.partition("## Public routes")[2].partition("###")[0]
    promised = re.findall(r"^\| `(\w+) (\S+)`", section.replace("{id}", "{table_id}"), re.MULTILINE)
    assert set(ROUTES) == set(promised)
