"""Saving a reading as a template, so that next month's file is read the same way."""

import streamlit as st

from core.ingest import best_match, template_from
from core.store.table import Table
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, tr
from pages.widgets.data.reading_choices import reread
from schemas.template import Template


def offer_template(table: Table) -> None:
    info, templates = table.info, workspace().templates
    if not info.header_rows:
        return
    earlier = next((t for t in templates.all() if t.name == info.template), None)
    with st.expander(tr("Read next month's file the same way"), icon=":material/bookmark:"):
        with st.form(f"reading_template_{info.digest}", border=False):
            name = st.text_input(tr("Template name"), info.template or "", max_chars=80).strip()
            notes = st.text_input(
                tr("Notes on this kind of file"), earlier.notes if earlier else ""
            )
            renamed = _ask_for_renames(table, earlier) if earlier else {}
            saving = st.form_submit_button(tr("Save as a template"))
        if saving and not name:
            st.error(tr("Give the template a name."))
        elif saving:
            made = template_from(table, workspace().choices(info.name), name, earlier, renamed)
            templates.save(made.model_copy(update={"notes": notes}))
            reread(info)
        for template in templates.own():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(plain(template.name), width="stretch")
                key = f"reading_remove_{template.name}"
                if st.button(tr("Delete template"), key=key, type="tertiary"):
                    templates.remove(template.name)
                    reread(info)


def _ask_for_renames(table: Table, earlier: Template) -> dict[str, str]:
    match = best_match([c.name for c in table.info.columns if not c.added], [earlier])
    if match is None or not match.missing:
        return {}
    chosen = {
        name: st.selectbox(
            plain(tr("“{column}” used to be called", column=name)),
            match.missing,
            index=None,
            placeholder=tr("It is a new column"),
        )
        for name in match.added
    }
    by_old_name = {old: new for new, old in chosen.items() if old}
    return {new: old for old, new in by_old_name.items()}
