"""What surrounds the pages: start and stop, the browser's cookie, and the last word on errors."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import ceil
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import config

from core.workspace.access import BROWSER_COOKIE, is_loopback, require_safe_address
from core.workspace.limits import MEGABYTE
from pages.widgets.common.download import DownloadGuard
from pages.widgets.common.session import service
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError

SWEEP_SECONDS = 600
COOKIE_SECONDS = 365 * 24 * 3600

log = logging.getLogger(__name__)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    running = service()  # the workers warm up before the first visitor
    require_safe_address(running.settings, st.get_option("server.address"))
    # Streamlit counts the form around the file as well, and st.set_option refuses this option.
    config.set_option("server.maxUploadSize", ceil(running.settings.max_bytes / MEGABYTE) + 1)
    sweeping = asyncio.create_task(_keep_sweeping())
    try:
        yield
    finally:
        sweeping.cancel()
        running.close()


async def _keep_sweeping() -> None:
    while True:
        try:
            await asyncio.to_thread(service().sweep)
        except Exception:
            log.exception("Expired workspaces could not be deleted")
        await asyncio.sleep(SWEEP_SECONDS)


def explain(error: Exception) -> bool:
    if isinstance(error, SheetproofError):
        st.error(plain(say(error.message)))
    else:
        st.error(tr("Something went wrong on our side. Your files and answers are safe."))
    return True


class Doorkeeper:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        if service().settings.access == "local":
            # With no sign-in, a proxy or a web page's own domain must not lead here.
            host = urlsplit(f"//{connection.headers.get('host', '')}").hostname
            if not is_loopback(host):
                refusal = PlainTextResponse("Set SHEETPROOF_ACCESS to share this app.", 403)
                return await refusal(scope, receive, send)
        elif BROWSER_COOKIE not in connection.cookies:
            send = _giving_cookie(connection, send)
        return await self.app(scope, receive, send)


def _giving_cookie(connection: HTTPConnection, send: Send) -> Send:
    secure = connection.headers.get("x-forwarded-proto", connection.url.scheme) == "https"
    cookie = (
        f"{BROWSER_COOKIE}={secrets.token_urlsafe(32)}; Max-Age={COOKIE_SECONDS}; Path=/; "
        f"HttpOnly; SameSite=Lax{'; Secure' if secure else ''}"
    )

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if headers.get("content-type", "").startswith("text/html"):
                headers.append("set-cookie", cookie)
                headers["cache-control"] = "no-store"
        await send(message)

    return sending


MIDDLEWARE = [Middleware(Doorkeeper), Middleware(DownloadGuard)]
