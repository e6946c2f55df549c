"""A finding's cells: tick the ones meant, type their new values, and choose a fix."""

from functools import partial

import pandas as pd
import streamlit as st

from core.quality import Review
from core.quality.excerpt import excerpt
from core.quality.proposals import merging, moving_back
from pages.widgets.common.text import say, tr
from pages.widgets.review.preview import offer_fix
from schemas.message import msg
from schemas.quality import Finding

SHOWN_ROWS = 200
SETTING = {"variant_spelling": msg("Merge the spellings"), "missing": msg("Fill in the cells")}
MAY_EMPTY = ("wrong_type", "implausible_date", "outlier", "broken_pattern", "invalid_id")

Chosen = dict[int, str | None]  # the ticked positions, each with its new value if it has one


def choose_cells(review: Review, finding: Finding, key: str) -> Chosen:
    if not finding.positions:
        return {}
    values = finding.suggested or [None] * len(finding.positions)
    chosen = dict(zip(finding.positions, values, strict=True))
    edited = _edit_cells(review, finding, key)
    for position, ticked, value in zip(
        finding.positions, edited["ticked"], edited["new"], strict=False
    ):
        chosen[position] = value if isinstance(value, str) and value.strip() else None
        if not ticked:
            del chosen[position]
    if len(finding.positions) > SHOWN_ROWS:
        st.caption(
            tr("The first {count} rows are shown. The rest count as ticked.", count=SHOWN_ROWS)
        )
    if finding.kind == "near_duplicate":
        st.caption(tr("Where the two differ, the earlier row's value is on the left."))
    if finding.remedy == "set" and None in values:
        label = tr("One new value for all ticked rows that have none")
        common = st.text_input(label, key=f"common_{key}", width=380).strip() or None
        chosen = {position: value or common for position, value in chosen.items()}
    return chosen


def show_fix_buttons(review: Review, finding: Finding, chosen: Chosen, key: str) -> None:
    fixes, column = review.fixes, finding.column
    removing = partial(fixes.removing, list(chosen))
    if finding.remedy == "remove":
        label = tr("Remove the copies") if finding.twins else tr("Remove the rows")
        offer_fix(review, label, removing, f"fix_{key}", primary=True)
    elif finding.remedy == "merge":
        merge = partial(merging, review, finding, list(chosen))
        offer_fix(review, tr("Merge the records"), merge, f"fix_{key}", primary=True)
    elif finding.kind == "spilled_value":
        move = partial(moving_back, review, finding, chosen)
        offer_fix(review, tr("Move the values back"), move, f"fix_{key}", primary=True)
    elif finding.remedy == "convert" and column:
        converting = partial(fixes.converting, column)
        offer_fix(
            review, tr("Turn the column into numbers"), converting, f"fix_{key}", primary=True
        )
    elif finding.remedy == "set" and column:
        label = say(SETTING.get(finding.kind, msg("Correct the cells")))
        typed = {position: value for position, value in chosen.items() if value}
        offer_fix(review, label, partial(fixes.setting, column, typed), f"fix_{key}", primary=True)
        if finding.kind in MAY_EMPTY:
            emptying = partial(fixes.setting, column, dict.fromkeys(chosen))
            offer_fix(review, tr("Empty the cells"), emptying, f"empty_{key}")
        if finding.kind != "variant_spelling":
            offer_fix(review, tr("Remove the rows"), removing, f"remove_{key}")


def _edit_cells(review: Review, finding: Finding, key: str) -> pd.DataFrame:
    """The file's columns go by position, since one of them may be called "row" or "new"."""
    part = excerpt(review.data, finding, SHOWN_ROWS)
    cells = {"row": (tr("Row"), part.rows)}
    if part.twins:
        same = finding.kind in ("duplicate_row", "duplicate_key")
        cells["twin"] = tr("Same as row") if same else tr("Compare row"), part.twins
    cells |= {f"c{n}": column for n, column in enumerate(part.cells.items())}
    frame = pd.DataFrame(
        {"ticked": True} | {name: texts for name, (_, texts) in cells.items()},
    ).assign(new=part.suggested)
    config = {name: st.column_config.TextColumn(label) for name, (label, _) in cells.items()}
    config["ticked"] = st.column_config.CheckboxColumn("", width=44)
    config["row"] = st.column_config.TextColumn(tr("Row"), width=None if part.twins else "small")
    config["new"] = st.column_config.TextColumn(tr("New value"))
    faulty = pd.Index([f"c{len(part.cells) - 1}"] if finding.column else [])
    return st.data_editor(
        frame.style.map(lambda _: "background-color: #e8a33d40", subset=faulty),
        column_config=config if finding.remedy == "set" else config | {"new": None},
        disabled=list(cells),
        hide_index=True,
        placeholder="",
        key=f"cells_{key}",
        alt=say(finding.headline),
    )
