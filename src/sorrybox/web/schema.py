"""The types of the service's calls: for checking a page's requests, and for generating the page's own.

`python -m sorrybox.web.schema` prints them as JSON Schema.
"""

import json
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema

from sorrybox.tables.connection import OWN_CALLS
from sorrybox.tables.use_cases import USE_CASES
from sorrybox.web.refusals import malformed

CALLS = {name: use_case.run for name, use_case in USE_CASES.items()} | OWN_CALLS


def type_of(call: str, part: str) -> Any:
    """`part` is `request` or `return`."""
    return get_type_hints(CALLS[call])[part]


@cache
def _adapter(call: str) -> TypeAdapter[Any]:
    return TypeAdapter(type_of(call, "request"))


def check(call: str, request: object) -> Any:
    """A misspelt key is refused, not ignored."""
    try:
        return _adapter(call).validate_python(request, strict=True, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        raise malformed(first["loc"] or ["request"], first["msg"]) from None


class _Untitled(GenerateJsonSchema):
    """A field's title would become a type, and take the name of a class."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    calls: dict[str, Any] = {
        name: create_model(
            f"call_{name}", request=type_of(name, "request"), answer=(type_of(name, "return"), ...)
        )
        for name in CALLS
    }
    return TypeAdapter(create_model("Calls", **calls)).json_schema(schema_generator=_Untitled)


if __name__ == "__main__":
    print(json.dumps(json_schema()))
