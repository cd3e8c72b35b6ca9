"""`sorrybox serve`: the table in the browser."""

import contextlib
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sorrybox.cli.console import announce_compiling, bad_input_exits, fail
from sorrybox.support.folders import data_folder
from sorrybox.support.text import printable

if TYPE_CHECKING:
    import socket

    from sorrybox.storage.folder import Folder
    from sorrybox.web.addresses import Reach
    from sorrybox.web.callers import Hosting

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_terminal = threading.Lock()


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="this machine only")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port; 0 is any.", show_default="8642, or the next free"),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where games are kept.", show_default="your data folder"),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    share: Annotated[bool, typer.Option("--share", help="Let other devices on your network join.")] = False,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also answer to this name, as behind a proxy. May be repeated."),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Trust a reverse proxy on another machine. May be repeated."),
    ] = None,
) -> None:
    """Play in the browser, on this device or with --share on several."""
    from sorrybox.storage.failures import FolderError
    from sorrybox.storage.folder import Folder, FolderBusyError
    from sorrybox.web.addresses import allowed_name, is_loopback, proxy_network

    host = host or (EVERYWHERE if share else LOOPBACK)
    if share and is_loopback(host):
        fail(f"--share can't work with --host {host}, which only this machine can reach")
    with bad_input_exits():
        allowed = frozenset(map(allowed_name, allow_host or ()))
        proxies = [proxy_network(address) for address in proxy or ()]
    path = data or data_folder()
    try:
        with Folder(path) as folder, _listen(host, port, folder) as listener:
            _run(folder, listener, host, allowed, proxies, browser=browser)
    except FolderBusyError as error:
        running = Folder.last_url(path)
        if not (running and browser and host == LOOPBACK and port is None and not allowed):
            at = f", at {running}" if running else ""
            fail(f"{error}{at}. Stop it, or choose another folder with --data")
        typer.echo(f"Sorrybox is already running at {running}")
        _open(running).join(timeout=5)
    except FolderError as error:
        fail(str(error))


def _listen(host: str, port: int | None, folder: "Folder") -> "socket.socket":
    from sorrybox.web.listening import cause_of, listen, usual_ports

    try:
        return listen(host, usual_ports(folder.last_url(folder.path)) if port is None else [port])
    except (OSError, UnicodeError, TypeError) as error:
        where = host + ("" if port is None else f", port {port}")
        fail(f"can't listen on {where}: {cause_of(error)}")


def _run(
    folder: "Folder",
    listener: "socket.socket",
    host: str,
    allowed: frozenset[str],
    proxies: Sequence[str],
    *,
    browser: bool,
) -> None:
    from sorrybox.storage.database import Database
    from sorrybox.web import server
    from sorrybox.web.addresses import Reach
    from sorrybox.web.app import create_app
    from sorrybox.web.callers import Hosting

    reach = Reach(host, listener.getsockname()[1], allowed)
    hosting = Hosting(reach, announce=_announce_table, switched=_announce_switch)
    app = create_app(Database(folder.database), hosting)
    server.stop_on_hang_up()
    folder.note_url(hosting.reach.own_url)
    _welcome(hosting, folder.path, browser=browser)
    announce_compiling()
    server.tune_process()
    try:
        server.configured(app, hosting.limits, proxies).run([listener])
    except KeyboardInterrupt:
        # The database is closed. Python's own exit would free every table and kernel first, one by one.
        os._exit(0)


def _welcome(hosting: "Hosting", data: Path, *, browser: bool) -> None:
    reach = hosting.reach
    with_key = f"{reach.own_url}#home={hosting.home_key}"
    typer.echo(f"Sorrybox is at {reach.own_url}")
    if reach.is_shared:
        if pages := reach.shared_urls():
            _show_pages(pages)
        else:
            typer.echo("This machine is on no network yet, so nobody else can join.")
    typer.echo(f"Games are kept in {printable(str(data))}. Press Ctrl+C to stop.")
    if sys.stdout.isatty():  # The key is for the person at the keyboard, never for a log.
        typer.echo(f"Saved games or the button for phones missing from the page? Open {with_key}")
    if browser:
        _open(with_key)


def _show_pages(pages: Sequence[str]) -> None:
    typer.echo(f"Others on your network can open {' or '.join(pages)}")
    _show_qr_code(pages[0])


def _announce_switch(reach: "Reach") -> None:
    pages = reach.shared_urls()

    def show() -> None:
        if pages:
            _show_pages(pages)
        else:
            typer.echo("Others on your network can no longer join.")

    _aside(show)


def _announce_table(link: str) -> None:
    def show() -> None:
        typer.echo(f"\nA table has a seat free: {link}")
        _show_qr_code(link)

    if sys.stdout.isatty():
        _aside(show)


def _aside(show: Callable[[], None]) -> None:
    """On a thread, so that a paused terminal holds up no game."""

    def undisturbed() -> None:
        with _terminal:
            show()

    threading.Thread(target=undisturbed, daemon=True).start()


def _show_qr_code(link: str) -> None:
    import segno

    # Half blocks keep it square. Colours are set, as a camera needs dark on light in any theme.
    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    rows.append([0] * len(rows[0]))
    with contextlib.suppress(UnicodeEncodeError):  # The link is there to type all the same.
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            line = "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
            typer.secho(line, fg=16, bg=231)


def _open(url: str) -> threading.Thread:
    """On a thread, because some launchers return only when the browser is closed."""

    def launch() -> None:
        # Without a desktop, `webbrowser` would hand this terminal to a text browser.
        has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
        if not (has_desktop and webbrowser.open(url)):
            typer.echo("No browser could be opened here. Open the address above yourself.")

    thread = threading.Thread(target=launch, daemon=True)
    thread.start()
    return thread
