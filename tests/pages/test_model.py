from io import BytesIO

import pytest
from openpyxl import Workbook

from tests.model_server import ModelServer, call


def model_panel(operator):
    from unittest.mock import patch

    from pages.widgets.settings import model_form

    with patch.object(model_form, "is_operator", lambda: operator):
        model_form.show_model()


def steps_taken():
    import streamlit as st

    from pages.widgets.ask.trace import show_trace
    from pages.widgets.common.session import workspace

    answer = workspace().answers()[-1]
    st.session_state[f"trace_{answer.id}"] = True
    show_trace(answer)


@pytest.fixture
def model(monkeypatch):
    with ModelServer(call("decline", reason="It cannot be told.")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.mark.parametrize("operator", [True, False])
def test_settings_name_the_host_or_say_what_to_set(show, model, monkeypatch, operator):
    assert "is sent to 127.0.0.1." in show(model_panel, operator).text[0].value
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert "is sent to api.openai.com." in show(model_panel, operator).text[0].value
    monkeypatch.delenv("OPENAI_API_KEY")
    page = show(model_panel, operator)
    assert "nothing is sent" in page.error[0].value
    assert not page.text


@pytest.mark.parametrize("hidden", [True, False])
def test_a_trace_that_may_hold_hidden_cells_leaves_only_when_asked(
    show, workspace, model, monkeypatch, hidden
):
    monkeypatch.setattr(
        "pages.widgets.common.download._mark", lambda cookies: ""
    )  # AppTest has none
    book, content = Workbook(), BytesIO()
    for row in [("Name", "Salary", "Days"), ("Ann", 7300, 3), ("Bo", 4100, 5)]:
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = hidden
    book.save(content)
    workspace.add_file("staff.xlsx", content.getvalue())
    workspace.ask("Who is happiest?", "model")
    page = show(steps_taken)
    if hidden:
        assert not page.get("download_button")
        page.checkbox[0].check().run()
    assert len(page.get("download_button")) == 1
