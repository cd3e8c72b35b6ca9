"""The catalogue as the page loads it: `locales/index.json`, and then one language."""

import hashlib

import orjson
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import request_response

from sorrybox.support.catalogue import languages, page_file


def _read(request: Request) -> Response:
    name = request.path_params["name"]
    if name != "index" and name not in languages():
        raise HTTPException(404)
    content = orjson.dumps(page_file(name))
    headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()[:16]}"'}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, media_type="application/json", headers=headers)


app = request_response(_read)
