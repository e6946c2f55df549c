"""A download that is made when it is clicked, and handed only to the browser that clicked.

Streamlit serves a download to anyone who has its address, which is a hash of its content, name
and type. The type is the one part that we control and that comes back with the response, so it
carries a mark of the browser, which `DownloadGuard` checks and removes.
"""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from pathlib import PurePath

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.workspace.access import BROWSER_COOKIE
from pages.widgets.common.text import tr

TYPES = {
    ".csv": "text/csv",
    ".html": "text/html",
    ".json": "application/json",
    ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download_button(label: str, make: Callable[[], bytes], file_name: str, key: str) -> None:
    """`make` runs in another thread, where it cannot use Streamlit or the session."""
    kind = TYPES.get(PurePath(file_name).suffix.lower(), "application/octet-stream")
    # The salt keeps the address unguessable. It also keeps it fresh: Streamlit hashes only parts
    # of a large file, and would serve the copy from before a one-cell fix.
    st.download_button(
        label,
        make,
        file_name=file_name,
        mime=f"{kind}; {_mark(st.context.cookies)}; salt={secrets.token_hex(16)}",
        key=key,
        on_click="ignore",
        icon=":material/download:",
    )


def hidden_checkbox(key: str) -> bool:
    return st.checkbox(
        tr("Also export the rows, columns and sheets that are hidden in Excel"), key=key
    )


class DownloadGuard:
    """Another browser's download, or one without a mark, is as absent as one that never was."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "/media/" not in scope["path"]:
            await self.app(scope, receive, send)
            return
        refused = False

        async def checking(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start":
                refused = not _admit(MutableHeaders(scope=message), HTTPConnection(scope))
            if not refused:
                await send(message)

        await self.app(scope, receive, checking)
        if refused:
            await PlainTextResponse("File not found", 404)(scope, receive, send)


def _admit(response: MutableHeaders, asker: HTTPConnection) -> bool:
    if "content-disposition" not in response:  # no download: a font, or a refusal already
        return True
    kind, *marks = response["content-type"].split("; ")
    response["content-type"], response["cache-control"] = kind, "no-store"
    return _mark(asker.cookies) in marks


def _mark(cookies: Mapping[str, str]) -> str:
    """With one local user there is no cookie, and so one mark for every browser."""
    return f"browser={hashlib.sha256(cookies.get(BROWSER_COOKIE, '').encode()).hexdigest()}"
