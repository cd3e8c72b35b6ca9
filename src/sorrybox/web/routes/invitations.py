"""A table's link as other devices must type it, and its QR code."""

import io
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Query, Request, Response

from sorrybox.tables.errors import NotFoundError
from sorrybox.web.addresses import is_loopback
from sorrybox.web.context import Server, Services, TableAt, budget

router = APIRouter(prefix="/api/tables/{table_id}", tags=["internal"])


def link(page: str, table_id: str) -> str:
    """An invitation. The id is in the fragment, which browsers keep out of Referer headers."""
    return f"{page}#/table/{table_id}"


def pages_for(request: Request, services: Services) -> tuple[list[str], bool]:
    """The page's addresses, best first, and whether the best works on another device."""
    asked = f"{request.url.scheme}://{request.url.netloc}/"
    if not is_loopback(request.url.hostname or ""):
        return [asked], True  # It worked for the asker, who is told nothing of other interfaces.
    shared = services.hosting.reach.shared_urls()
    return shared or [asked], bool(shared)


@router.get("/invitation")
async def read_invitation(request: Request, services: Server, table: TableAt) -> dict[str, Any]:
    """The link to give to friends."""
    pages, reachable = pages_for(request, services)
    best, *others = (link(page, table.id) for page in pages)
    return {"url": best, "others": others, "reachable": reachable}


@router.get(
    "/invitation.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
    dependencies=[budget(2, 30, "QR codes")],
)
async def read_qr_code(
    request: Request, services: Server, table: TableAt, address: Annotated[int, Query(ge=0)] = 0
) -> Response:
    """The link as a QR code, always dark on light so that cameras read it in dark mode too."""
    pages, _ = pages_for(request, services)
    if address >= len(pages):
        raise NotFoundError("This server has no such address.")
    svg = io.BytesIO()
    code = segno.make_qr(link(pages[address], table.id), error="m")
    code.save(svg, kind="svg", scale=8, border=4, dark="#000", light="#fff", omitsize=True)
    return Response(svg.getvalue(), media_type="image/svg+xml")
