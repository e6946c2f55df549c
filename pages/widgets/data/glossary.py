"""Where people teach the words that their office uses for a table."""

import streamlit as st

from core.analyst.taught_words import Glossary
from core.plan.words import condition
from pages.widgets.ask.controls.conditions import new_conditions, offer_condition
from pages.widgets.ask.controls.fields import Fields, choose_column
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, tr
from schemas.expression import Column
from schemas.taught import TaughtWord
from schemas.trees import all_of, conjuncts

WORD_CHARACTERS = 60


def teach_words(table_name: str) -> None:
    glossary, catalog = workspace().glossary(table_name), workspace().catalog(table_name)
    digest = catalog.tables[table_name].info.digest
    st.caption(
        tr(
            "Teach a word that your office uses: “revenue” is this column, or “sales” leaves out "
            "cancelled orders. It holds for every file with these columns, and a model is told too."
        )
    )
    form, taught = st.columns([3, 2], gap="medium")
    with form, st.container(border=True, key="new_word"):
        _teach(glossary, Fields.of(table_name, catalog), f"word_{digest}")
    with taught, st.container(key="taught_words"):
        _list(glossary)


def _teach(glossary: Glossary, fields: Fields, key: str) -> None:
    saved = st.session_state.get("words_saved", 0)
    key = f"{key}_{saved}"  # a saved word leaves an empty form behind
    options, none = [None, *fields.columns()], tr("No column in particular")
    with st.container(horizontal=True):
        word = st.text_input(tr("When I say"), max_chars=WORD_CHARACTERS, key=f"{key}_word").strip()
        chosen = choose_column(tr("I mean the column"), options, None, fields, f"{key}_of", none)
    column = chosen.name if isinstance(chosen, Column) else None
    tests = new_conditions(fields, f"{key}_test")
    offer_condition(tr("Add a condition"), f"{key}_test")
    if glossary.get(word):
        st.caption(tr("This word has a meaning already, which saving will replace."))
    if not st.button(tr("Save this word"), key=f"{key}_save", type="primary"):
        return
    if not any(character.isalnum() for character in word):
        st.error(tr("Type the word first."))
    elif tests is None:
        st.error(tr("Finish or remove the condition to go on."))
    elif column is None and not tests:
        st.error(tr("Choose a column, add a condition, or both."))
    else:
        glossary.teach(TaughtWord(word=word, column=column, test=all_of(*tests)))
        st.session_state["words_saved"] = saved + 1
        st.rerun()


def _list(glossary: Glossary) -> None:
    words = glossary.all()
    if not words:
        st.caption(tr("No words have been taught for this table yet."))
    for number, taught in enumerate(words):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            lines = [f"**{plain(taught.word)}**", *map(plain, explain(taught))]
            st.markdown("  \n".join(lines), width="stretch")
            st.button(
                tr("Forget"),
                key=f"forget_{number}_{len(words)}",
                type="tertiary",
                on_click=glossary.forget,
                args=(taught.word,),
            )


def explain(taught: TaughtWord) -> list[str]:
    lines = [tr("The column {column}", column=taught.column)] if taught.column else []
    lines += [tr("The same as “{words}”", words=taught.same_as)] if taught.same_as else []
    tests = conjuncts(taught.test)
    lines += [tr("Only rows where {condition}", condition=condition(test)) for test in tests]
    return lines or [tr("No column or condition: the word is passed over")]
