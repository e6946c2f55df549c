"""Recognisers: each turns a line of mentions into the Plan of a job, or passes.

A recogniser takes from the reader the mentions that it understands. If any other is left, or it
adds to `reader.doubt`, its Plan is only offered. Its own words are in words/*.toml.
"""

from collections.abc import Callable

from core.analyst.jobs import (
    ageing,
    bands,
    budget,
    concentration,
    loyalty,
    people,
    reconcile,
    reshape,
    standing_out,
    why,
)
from core.analyst.parsing.reader import Reader
from schemas.plan import Plan

Recogniser = Callable[[Reader], Plan | None]

RECOGNISERS: list[Recogniser] = [
    reconcile.recognise,
    budget.recognise,
    ageing.recognise,
    people.recognise,
    loyalty.recognise,
    concentration.recognise,
    bands.recognise,
    reshape.recognise_look_up,
    reshape.recognise_split,
    reshape.recognise_unpivot,
    reshape.recognise_unique,
    reshape.recognise_sheets,
    why.recognise,
    standing_out.recognise_findings,
    standing_out.recognise_movers,
]
