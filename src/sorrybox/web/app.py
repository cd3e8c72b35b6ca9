"""Puts the routes, the guard and the page together."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from sorrybox.storage.database import Database
from sorrybox.storage.store import SQLiteStore
from sorrybox.tables.service import Service
from sorrybox.web import languages, live_socket, page_socket, refusals, routes
from sorrybox.web.callers import Door, Hosting
from sorrybox.web.guard import Guard
from sorrybox.web.threads import Threads

STATIC = Path(__file__).with_name("static")

# Python takes these from the system, and Windows often has them wrong, which browsers don't forgive.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def create_app(database: Database, hosting: Hosting) -> FastAPI:
    """The whole server as an ASGI application. It closes the database when it stops."""

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        workers = Threads()
        service = Service(SQLiteStore(database, workers), workers, hosting.home_key)
        async with contextlib.aclosing(service) as app.state.service:
            service.warm_up()
            yield

    app = FastAPI(
        title="Sorrybox",
        version=version("sorrybox"),
        lifespan=lifespan,
        responses=refusals.DESCRIBED,
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Paths hold invitations.
        # FastAPI's documentation pages load scripts from other sites.
        docs_url=None,
        redoc_url=None,
    )
    app.state.door = door = Door(hosting)
    for router in (routes.router, page_socket.router, live_socket.router):
        app.include_router(router)
    app.router.routes.append(Route("/locales/{name}.json", GZipMiddleware(languages.app), methods=["GET"]))
    for extension, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    page = GZipMiddleware(StaticFiles(directory=STATIC, html=True, check_dir=False))
    app.router.routes.append(Route("/", page, methods=["GET"]))
    app.mount("/static", page)
    refusals.handle_refusals(app)
    routes.describe_bearer(app)
    app.add_middleware(Guard, reach=hosting.reach, limits=hosting.limits, requests=door.requests)
    return app
