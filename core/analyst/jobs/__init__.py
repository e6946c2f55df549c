"""Recognisers: each turns a line of mentions into the Plan of a job, or passes.

A recogniser takes from the reader the mentions that it understands. If any other is left, or it
adds to `reader.doubt`, its Plan is only offered. Its own words are in words/*.toml.
"""

from core.analyst.jobs import (
    ageing,
    bands,
    budget,
    concentration,
    following,
    look_up,
    loyalty,
    people,
    pivot,
    reconcile,
    reshape,
    standing_out,
    why,
)
from core.analyst.jobs.topics import Topic

TOPICS = [
    Topic(
        "reconcile",
        [reconcile.recognise],
        "reconcile compare agree disagree unlike unmatched uncleared lacks lacks_only two_lists "
        "in_both bank",
        tables=2,
    ),
    Topic("budget", [budget.recognise], "plan attainment"),
    Topic("ageing", [ageing.recognise], "ageing overdue not_due falls_due days_late owed"),
    Topic("people", [people.recognise]),
    Topic("customers", [loyalty.recognise, concentration.recognise]),
    Topic("bands", [bands.recognise], "bands edge"),
    Topic("look_up", [look_up.recognise], "attach handing_back", tables=2),
    Topic(
        "reshape",
        [
            reshape.recognise_split,
            reshape.recognise_unpivot,
            reshape.recognise_unique,
            reshape.recognise_sheets,
        ],
        "split_up unpivot dedupe keep sheets",
    ),
    Topic("pivot", [pivot.recognise], "down_the_side crosstab"),
    Topic("following", [following.recognise], longest=16),
    Topic(
        "findings", [why.recognise, standing_out.recognise_findings, standing_out.recognise_movers]
    ),
]
