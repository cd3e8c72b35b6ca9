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

from sorrybox.tables.database import Database
from sorrybox.tables.hall import Hall
from sorrybox.tables.warmup import warm_up
from sorrybox.web import coach, refusals
from sorrybox.web.context import Hosting, Services
from sorrybox.web.express import Express
from sorrybox.web.guard import Guard
from sorrybox.web.routes import company, invitations, live, lobby, play, story
from sorrybox.web.workshop import routes as workshop

STATIC = Path(__file__).with_name("static")
# Tried in this order, so the busiest come first.
ROUTERS = (
    play.router,
    live.router,
    story.router,
    company.router,
    invitations.router,
    lobby.router,
    coach.router,
    workshop.router,
)

# Python takes these from the system, and Windows often has them wrong, which browsers don't forgive.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def create_app(database: Database, hosting: Hosting) -> FastAPI:
    """The whole server as an ASGI application. It closes the database when it stops."""

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with contextlib.aclosing(Hall(database)) as hall:
            app.state.services = Services(hosting, hall, warm_up())
            yield

    app = FastAPI(
        title="Sorrybox",
        version=version("sorrybox"),
        description="Routes tagged `internal` serve the page and may change with it.",
        lifespan=lifespan,
        responses=refusals.DESCRIBED,
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Paths hold invitations.
        # FastAPI's documentation pages load scripts from other sites.
        docs_url=None,
        redoc_url=None,
    )
    for router in ROUTERS:
        app.include_router(router)
    for extension, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    page = GZipMiddleware(StaticFiles(directory=STATIC, html=True, check_dir=False))
    app.router.routes.append(Route("/", page, methods=["GET"]))
    app.mount("/static", page)
    refusals.handle_refusals(app)
    app.add_middleware(Express)  # Added first, so it runs after the guard.
    app.add_middleware(Guard, reach=hosting.reach, limits=hosting.limits)
    return app
