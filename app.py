"""Navigation. Run it with `streamlit run app.py`."""

import streamlit as st

from pages import ask, data, reports, review, settings
from pages.widgets.common.text import tr
from pages.widgets.frame import chrome, server, sidebar, sign_in


def main() -> None:
    st.set_page_config(page_title="Sheetproof", page_icon=chrome.ICON, layout="wide")
    pages = [
        st.Page(ask.render, title=tr("Ask"), icon=":material/forum:", default=True),
        st.Page(data.render, title=tr("Data"), icon=":material/table:", url_path="data"),
        st.Page(review.render, title=tr("Review"), icon=":material/rule:", url_path="review"),
        st.Page(reports.render, title=tr("Report"), icon=":material/keep:", url_path="report"),
        st.Page(settings.render, title=tr("Settings"), icon=":material/tune:", url_path="settings"),
    ]
    if not sign_in.admitted():
        st.navigation(pages, position="hidden")
        return
    page = st.navigation(pages, position="top")
    chrome.translate_drop_zone()
    sidebar.show_sidebar()
    page.run()


# Given a function, Streamlit ignores pages/ as a folder of scripts, so no link can skip `main`.
app = st.App(
    main, lifespan=server.lifespan, middleware=server.MIDDLEWARE, on_script_error=server.explain
)
