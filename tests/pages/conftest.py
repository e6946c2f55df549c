import pytest
from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

from pages.widgets.common import session


@pytest.fixture
def show(service, workspace, monkeypatch):
    """`show(script, *args)` runs a function as a page, for the owner of `workspace`."""
    monkeypatch.setattr(session, "service", lambda: service)
    monkeypatch.setattr(session, "visitor", lambda: workspace.owner)
    # Each AppTest would search every installed package for components, and the app uses none.
    monkeypatch.setattr(manifest_scanner, "scan_component_manifests", list)

    def run(script, *args):
        page = AppTest.from_function(script, args=args, default_timeout=60)
        page.session_state["workspace_id"] = workspace.id
        page.session_state["language"] = "en"
        return page.run()

    return run
