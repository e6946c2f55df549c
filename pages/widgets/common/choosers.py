"""Streamlit knows a chosen option by its label alone, so two options must never share one."""

from collections.abc import Callable, Hashable, Mapping
from itertools import count
from typing import TypeVar
from unicodedata import normalize

import streamlit as st

Id = TypeVar("Id", bound=Hashable)


def distinct_labels(labels: Mapping[Id, str]) -> dict[Id, str]:
    """A label that looks like an earlier one is numbered, so keep the order steady."""
    given, used, distinct = {_look(label) for label in labels.values()}, set(), {}
    for option, label in labels.items():
        if _look(label) in used:
            numbered = (f"{label} ({number})" for number in count(2))
            label = next(free for free in numbered if _look(free) not in given)
            given.add(_look(label))
        used.add(_look(label))
        distinct[option] = label
    return distinct


def choose_stored(
    title: str,
    labels: Mapping[Id, str],
    current: Id,
    store: Callable[[Id], None],
    key: str,
    width: int | None = None,
) -> None:
    """A drop-down for a choice that is kept elsewhere: it always shows `current`."""
    shown = distinct_labels(labels)
    options: list[Id] = list(shown)
    key = f"{key}_{hash(tuple(shown.items()))}"  # a label may come to mean another option
    st.session_state[key] = current
    st.selectbox(
        title,
        options,
        format_func=shown.__getitem__,
        key=key,
        on_change=lambda: store(st.session_state[key]),
        width=width or "stretch",
    )


def _look(label: str) -> str:
    """A browser shows a run of spaces as one."""
    return " ".join(normalize("NFC", label).split())
