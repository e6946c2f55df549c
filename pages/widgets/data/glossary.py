"""Where people teach the words that their office uses for a table."""

import streamlit as st

from core.analyst.glossary import Glossary, Meaning
from core.analyst.plan import Term
from core.analyst.words import condition_words
from pages.widgets.ask.controls.conditions import edit_conditions
from pages.widgets.ask.controls.fields import Fields, choose
from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import plain, tr

WORD_CHARACTERS = 60


def teach_words(table_name: str) -> None:
    table = workspace().tables()[table_name]
    glossary = Glossary(workspace().personal_shelf, table.info.family)
    st.caption(
        tr(
            "Teach a word that your office uses: “revenue” is this column, or “sales” leaves out "
            "cancelled orders. It holds for every file with these columns, and a model is told too."
        )
    )
    form, taught = st.columns([3, 2], gap="medium")
    with form, st.container(border=True, key="new_word"):
        _teach(glossary, Fields(table), f"word_{table.info.digest}")
    with taught, st.container(key="taught_words"):
        _list(glossary)


def _teach(glossary: Glossary, fields: Fields, key: str) -> None:
    saved = st.session_state.get("words_saved", 0)
    key = f"{key}_{saved}"  # a saved word leaves an empty form behind
    options: list[Term | None] = [None, *fields.terms()]
    with st.container(horizontal=True):
        word = st.text_input(tr("When I say"), max_chars=WORD_CHARACTERS, key=f"{key}_word").strip()
        term = choose(tr("I mean the column"), options, None, _column_name, f"{key}_column")
    filters = edit_conditions((), fields, f"{key}_filter")
    if any(meaning.word.casefold() == word.casefold() for meaning in glossary.all()):
        st.caption(tr("This word has a meaning already, which saving will replace."))
    if not st.button(tr("Save this word"), key=f"{key}_save", type="primary"):
        return
    if not any(character.isalnum() for character in word):
        st.error(tr("Type the word first."))
    elif filters is None:
        st.error(tr("Finish or remove the condition to go on."))
    elif term is None and not filters:
        st.error(tr("Choose a column, add a condition, or both."))
    else:
        glossary.teach(Meaning(word=word, column=term.column if term else None, filters=filters))
        st.session_state["words_saved"] = saved + 1
        st.rerun()


def _list(glossary: Glossary) -> None:
    meanings = glossary.all()
    if not meanings:
        st.caption(tr("No words have been taught for this table yet."))
    for number, meaning in enumerate(meanings):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            lines = [f"**{plain(meaning.word)}**", *map(plain, _explain(meaning))]
            st.markdown("  \n".join(lines), width="stretch")
            st.button(
                tr("Forget"),
                key=f"forget_{number}_{len(meanings)}",
                type="tertiary",
                on_click=glossary.forget,
                args=(meaning.word,),
            )


def _explain(meaning: Meaning) -> list[str]:
    column = [tr("The column {column}", column=meaning.column)] if meaning.column else []
    conditions = (condition_words(each, language()) for each in meaning.filters)
    return column + [tr("Only rows where {condition}", condition=each) for each in conditions]


def _column_name(term: Term | None) -> str:
    return term.column if term else tr("No column in particular")
