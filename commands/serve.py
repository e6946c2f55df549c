"""The two commands that listen on a port."""

import os
import sys
from contextlib import closing
from pathlib import Path

from core.workspace.access import require_safe_address
from schemas.message import SheetproofError, msg
from schemas.settings import Settings

APP = Path(__file__).parent.parent / "app.py"


def serve_app(host: str, port: int) -> None:
    from streamlit.web.cli import main as streamlit

    require_safe_address(Settings(), host)
    if not sys.stdout.isatty():
        os.environ.setdefault("STREAMLIT_SERVER_HEADLESS", "true")
    streamlit(["run", str(APP), f"--server.address={host}", f"--server.port={port}"])


def serve_executor(host: str, port: int) -> None:
    from core.workspace.service import start_pool
    from sandbox.service import serve

    settings = Settings()
    if settings.executor_token is None:
        raise SheetproofError(msg("Set SHEETPROOF_EXECUTOR_TOKEN to a long secret first."))
    with closing(start_pool(settings)) as pool:
        folder = settings.home / f"executor-{port}"
        serve(host, port, settings.executor_token.get_secret_value(), pool, folder)
