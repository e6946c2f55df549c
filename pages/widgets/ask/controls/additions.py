"""What a Plan does not do yet and could: a figure, an order, totals, shares, a chart."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

import streamlit as st

from pages.widgets.ask.controls.cards import choose_shown, sortable
from pages.widgets.ask.controls.conditions import new_conditions, offer_condition
from pages.widgets.ask.controls.editing import Edit
from pages.widgets.ask.controls.fields import Fields, choose_column, line
from pages.widgets.ask.controls.figures import edit_figure
from pages.widgets.ask.controls.fitting import filter_of
from pages.widgets.common.text import tr
from schemas.expression import Figure, Overall
from schemas.plan import Aggregate, Derive, Plan, Select, Show, Sort, Step, Take
from schemas.trees import call, parts, total, unnamed

CLOSING = (Aggregate, Sort, Take, Select, Show)  # a new condition or order comes before these


@dataclass
class Additions:
    plan: Plan
    fields: list[Fields]  # before each step, and after the last
    edits: dict[int, Edit]  # of its own steps, which some additions alter further
    key: str
    added: dict[int, list[Step]] = field(default_factory=lambda: defaultdict(list))

    def offer(self) -> bool:
        """Whether every new condition is finished."""
        steps = self.plan.steps
        grouping = next((n for n, step in enumerate(steps) if isinstance(step, Aggregate)), None)
        places = {tr("Add a condition"): self._end_of_run(0)}
        if grouping is None:
            self._for_rows()
        elif self.fields[grouping + 1].shape.keys:
            places[tr("Add a condition on the groups")] = self._end_of_run(grouping + 1)
        is_finished = True
        for number, place in enumerate(places.values()):
            tests = new_conditions(self.fields[place], f"{self.key}_{number}")
            self.added[place][:0] = filter(None, [filter_of(tests or ())])
            is_finished &= tests is not None
        with st.container(horizontal=True):
            for number, label in enumerate(places):
                offer_condition(label, f"{self.key}_{number}")
        if grouping is not None and isinstance(step := steps[grouping], Aggregate):
            self._for_groups(grouping, step)
        return is_finished

    def _end_of_run(self, start: int) -> int:
        steps = self.plan.steps
        closing = (n for n in range(start, len(steps)) if isinstance(steps[n], CLOSING))
        return next(closing, len(steps))

    def _for_rows(self) -> None:
        steps, fields = self.plan.steps, self.fields[-1]
        with line():
            figure = edit_figure(None, fields, self.key, may_list=True)
            if not figure:
                self._order(self._end_of_run(0))
        if figure:
            listing = (n for n, step in enumerate(steps) if isinstance(step, Select | Sort | Show))
            self.edits.update(dict.fromkeys(listing, Edit(())))
            self.added[len(steps)].append(Aggregate((figure,)))
        elif not any(parts(steps, Select)) and (shown := choose_shown((), fields, self.key)):
            self.added[len(steps)].append(Select(shown))

    def _for_groups(self, number: int, step: Aggregate) -> None:
        if not step.figures:
            return
        with line():
            self._figure(number, step)
            if step.by:
                self._order(self._end_of_run(number + 1))
        if step.by:
            with st.container(horizontal=True):
                self._layout(number, step)
                self._shares(number, step)

    def _figure(self, number: int, step: Aggregate) -> None:
        fields, label = self.fields[number], tr("Add a figure")
        offered = [
            Figure("count"),
            *(Figure(s, of) for s in ("sum", "mean") for of in fields.amounts()),
        ]
        options = [None, *(figure for figure in offered if figure not in step.figures)]
        more = choose_column(label, options, None, fields, f"{self.key}_more", tr("Nothing more"))
        edit = self.edits.get(number)
        if more and edit and edit.steps and isinstance(now := edit.steps[0], Aggregate):
            self.edits[number] = replace(edit, steps=(replace(now, figures=(*now.figures, more)),))

    def _order(self, place: int) -> None:
        if not any(isinstance(step, Sort | Take) for step in self.plan.steps[place:]):
            fields, key = self.fields[place], f"{self.key}_order"
            options, none = [None, *sortable(fields)], tr("No sorting")
            if by := choose_column(tr("Sort by"), options, None, fields, key, none):
                self.added[place].append(Sort(by, descending=by in fields.amounts()))

    def _layout(self, number: int, step: Aggregate) -> None:
        steps = self.plan.steps
        shown = next((n for n, each in enumerate(steps) if isinstance(each, Show)), None)
        later = (
            n for n in range(number + 1, len(steps)) if isinstance(steps[n], Select | Aggregate)
        )
        if shown is None and next(later, None) is not None:
            return  # its groups are not the table that is shown
        given = next(parts(steps, Show), Show())
        show = replace(given, totals=st.toggle(tr("With totals"), given.totals, f"{self.key}_sums"))
        if step.by[1:] or given.across:
            is_pivot = st.toggle(tr("As a pivot table"), bool(given.across), f"{self.key}_pivot")
            show = replace(show, across=(given.across or step.by[-1]) if is_pivot else None)
        if show != given and shown is None:
            self.added[len(steps)].append(show)
        elif show != given and shown is not None:
            self.edits[shown] = Edit((show,))

    def _shares(self, number: int, step: Aggregate) -> None:
        """Once they are there, their own card removes them."""
        first, later = step.figures[0], self.plan.steps[number + 1 :]
        adds_up = getattr(unnamed(first), "statistic", None) in ("sum", "count")
        if not adds_up or any(parts(later, Overall)) or any(parts(later, Select)):
            return
        if st.toggle(tr("With shares of the total"), key=f"{self.key}_shares"):
            self.added[number + 1].insert(0, Derive((call("share", first, Overall(total(first))),)))
