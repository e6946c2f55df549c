"""Who is looking at the page, in which language, at which workspace."""

import streamlit as st
from pydantic import BaseModel

from core.store.shelf import Drawer
from core.workspace import Workspace, access
from core.workspace.installation import NoSuchWorkspaceError
from core.workspace.service import LOCAL_USER, Service
from schemas.message import Language, SheetproofError, msg
from schemas.settings import Settings

SHORTEST_SECRET = 32


class Preferences(BaseModel):
    language: Language


@st.cache_resource(show_spinner=False)
def service() -> Service:
    """One for the whole server: it holds the warm pool."""
    return Service(Settings())


def visitor() -> str | None:
    """The name that this person's work is kept under; None until they show who they are."""
    mode = service().settings.access
    if mode == "local":
        return LOCAL_USER
    if mode == "demo":
        secret = st.context.cookies.get(access.BROWSER_COOKIE, "")
        return access.demo_owner(secret) if len(secret) >= SHORTEST_SECRET else None
    if not st.user.get("is_logged_in"):
        return None
    return access.signed_in_owner(str(st.user["iss"]), str(st.user["sub"]))


def owner() -> str:
    if (name := visitor()) is None:
        raise SheetproofError(msg("Sign in to continue."))
    return name


def is_operator() -> bool:
    settings = service().settings
    if settings.access != "oidc":
        return settings.access == "local"
    verified = st.user.get("email_verified", True) in (True, "true")
    return verified and access.is_listed_operator(settings, str(st.user.get("email", "")))


def workspace() -> Workspace:
    try:
        current = service().open(owner(), st.session_state.get("workspace_id", ""))
    except NoSuchWorkspaceError:
        current = service().resume(owner())
        open_workspace(current)
    current.shown = st.session_state.get(f"shown_{current.id}")
    return current


def show_table(name: str) -> None:
    workspace().set_focus(name)
    keep_showing(name)


def keep_showing(name: str | None) -> None:
    """This tab's questions are about the table that it shows, whatever another tab does."""
    st.session_state[f"shown_{workspace().id}"] = name


def open_workspace(chosen: Workspace) -> None:
    st.session_state["workspace_id"] = chosen.id
    service().directory.touch(chosen.id)
    if chosen.focus:
        chosen.warm()


def language() -> Language:
    if "language" not in st.session_state:
        saved = _preferences().get("") if visitor() else None
        browser = "zh" if (st.context.locale or "").lower().startswith("zh") else "en"
        st.session_state["language"] = saved.language if saved else browser
    chosen: Language = st.session_state["language"]
    return chosen


def set_language(chosen: Language) -> None:
    st.session_state["language"] = chosen
    _preferences().put("", Preferences(language=chosen))


def _preferences() -> Drawer[Preferences]:
    return service().personal_shelf(owner()).drawer("preferences", Preferences)
