"""What a person lets the model see."""

import streamlit as st

from core.agent.privacy import Privacy, load_privacy, save_privacy
from pages.widgets.common.session import service, workspace
from pages.widgets.common.text import tr


def show_privacy() -> None:
    st.subheader(tr("What the model may see"), anchor=False)
    st.caption(
        tr(
            "Normally it is sent your questions, the column names, the range or common values of "
            "each column, a few rows (all of a very small table) and the results it computes."
        )
    )
    shelf, forced = workspace().personal_shelf, service().settings.strict_privacy
    chosen = load_privacy(shelf)
    # Another tab may have changed them, and what is shown must be what is in force.
    st.session_state["strict"], st.session_state["hidden"] = (
        chosen.strict or forced,
        [*chosen.hidden],
    )

    def change(field: str) -> None:
        changed = load_privacy(shelf).model_dump() | {field: st.session_state[field]}
        save_privacy(shelf, Privacy.model_validate(changed))

    st.toggle(
        tr("Strict mode: send no cell values"),
        key="strict",
        disabled=forced,
        on_change=change,
        args=("strict",),
    )
    st.caption(
        tr(
            "The model writes the code and a sentence with gaps, which are filled in here. It "
            "still sees column names, counts of rows, and whatever you type in a question."
        )
    )
    names = [c.name for table in workspace().tables().values() for c in table.info.columns]
    st.multiselect(
        tr("Hidden columns"),
        list(dict.fromkeys([*names, *chosen.hidden])),
        key="hidden",
        placeholder=tr("No column is hidden"),
        on_change=change,
        args=("hidden",),
    )
    st.caption(
        tr(
            "Neither their names nor their cells are sent, from any of your files. The built-in "
            "analyst still uses them."
        )
    )
