"""Every refusal as the same small JSON object, with the status that fits it."""

import math
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from sorrybox.support.catalogue import english
from sorrybox.support.messages import message, verbatim
from sorrybox.tables.errors import IllegalError, InvalidError, NoTokenError, TableError, TooManyError


class ForeignHostError(TableError):
    """The request was meant for a name that is not this server's."""

    code = "foreign_host"


class ForeignOriginError(TableError):
    """Another site's page sent the request."""

    code = "foreign_origin"


class TooSlowError(TableError):
    """The body never came."""

    code = "too_slow"


class TooLargeError(TableError):
    """The body is over the limit."""

    code = "too_large"


STATUSES = {
    "foreign_host": HTTPStatus.BAD_REQUEST,
    "no_token": HTTPStatus.UNAUTHORIZED,
    "forbidden": HTTPStatus.FORBIDDEN,
    "foreign_origin": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "too_slow": HTTPStatus.REQUEST_TIMEOUT,
    "conflict": HTTPStatus.CONFLICT,
    "stale": HTTPStatus.CONFLICT,
    "full": HTTPStatus.CONFLICT,
    "damaged": HTTPStatus.GONE,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "invalid": HTTPStatus.UNPROCESSABLE_ENTITY,
    "illegal": HTTPStatus.UNPROCESSABLE_ENTITY,
    "too_many": HTTPStatus.TOO_MANY_REQUESTS,
    "not_stored": HTTPStatus.INSUFFICIENT_STORAGE,
}


class Refusal(BaseModel):
    """A short code, and a sentence that can be shown as it is."""

    error: str
    detail: str
    rule: str | None = None


DESCRIBED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused"},
    507: {"model": Refusal, "description": "The disk refused the change"},
}


def detail(error: TableError) -> str:
    """Programs read the public routes, so those always answer in English."""
    return english(
        message("sentence", clause=error.message) if isinstance(error, IllegalError) else error.message
    )


def malformed(path: Sequence[object], complaint: str) -> InvalidError:
    """The input is left out: it may hold a token."""
    place = ".".join(str(part)[:40] for part in path)
    return InvalidError(verbatim(f"{place}: {complaint.removeprefix('Value error, ')}"))


def refusal(error: TableError) -> JSONResponse:
    """The answer that tells a client of an error."""
    body = {"error": error.code, "detail": detail(error)}
    headers = {}
    if isinstance(error, IllegalError):
        body["rule"] = error.rule
    elif isinstance(error, TooManyError):
        headers["Retry-After"] = str(math.ceil(error.retry_after))
    elif isinstance(error, NoTokenError):
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse(body, STATUSES[error.code], headers)


def handle_refusals(app: FastAPI) -> None:
    """Give our errors and the framework's own one shape."""

    @app.exception_handler(TableError)
    async def refused(_: Request, error: TableError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return refusal(malformed(first["loc"][1:] or first["loc"], first["msg"]))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        body = {"error": HTTPStatus(error.status_code).name.lower(), "detail": error.detail}
        return JSONResponse(body, error.status_code, error.headers)
