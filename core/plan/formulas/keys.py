"""A row's keys as one text, such as [north | 2024-03], which is safe to use as a criterion.

SUMIFS and MATCH read `*`, `?`, `~` and a leading `>` as patterns, and take 007, 1-2 or a long
run of digits for a number or a date. The brackets keep it text, and the three signs are replaced.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import pyarrow.compute as pc

from core.plan.cells import StoredColumn
from core.plan.formulas.blocks import NoFormulaError, Saved, SheetColumn
from core.plan.formulas.terms import Term, applied, gaps_of
from core.plan.formulas.texts import folded, folded_value
from core.plan.shape import Field
from core.plan.words import headings
from schemas.expression import Expression
from schemas.kinds import Cell
from schemas.message import msg
from schemas.trees import call

if TYPE_CHECKING:
    from core.plan.formulas.frame import Frame

# Folded text has no spaces, so nothing that a person wrote can pass for these.
SIGNS = {"*": " star ", "?": " query ", "~": " tilde "}
BETWEEN = " | "
LONGEST_CRITERION = 255
NOT_AS_WRITTEN = {"date", "datetime", "duration", "boolean"}  # so no text equals their key
SECONDS = 86_400


@dataclass(frozen=True)
class Keys:
    frame: "Frame"
    expressions: tuple[Expression, ...]
    # Only the groups' own keys are criteria, and an edit to a row gives them no new sign.
    is_for_groups: bool = False

    @classmethod
    def alike(
        cls, frame: "Frame", own: Sequence[Expression], other: "Frame", theirs: Sequence[Expression]
    ) -> tuple["Keys", "Keys"]:
        """Of two tables. A date equals any time of that day."""
        pairs = []
        for pair in zip(own, theirs, strict=True):
            first, second = frame.field(pair[0]), other.field(pair[1])
            kinds = {first.kind, second.kind}
            by_day = kinds == {"date", "datetime"}
            if len(kinds) > 1 and not by_day and kinds & NOT_AS_WRITTEN:
                raise NoFormulaError
            pairs.append([call("day", each) if by_day else each for each in pair])
        return cls(frame, tuple(p[0] for p in pairs)), cls(other, tuple(p[1] for p in pairs))

    @property
    def term(self) -> Term:
        """With no gap for an empty key: such rows are a group too."""
        parts = f'&"{BETWEEN}"&'.join(map(self._part, self.expressions))
        return Term(f'"["&{parts}&"]"')

    @property
    def gaps(self) -> tuple[str, ...]:
        return gaps_of(map(self.frame.term, self.expressions))

    def column(self) -> SheetColumn:
        frame, fields = self.frame, [*map(self.frame.field, self.expressions)]
        names = ", ".join(headings(self.expressions, frame.workings.language))

        def combine(cells: Sequence[Cell]) -> str:
            return f"[{BETWEEN.join(map(_written, cells, fields))}]"

        return frame.workings.column(
            frame.block,
            frame.say(msg("Key: {columns}", columns=names)),
            formula=frame.if_kept(self.term.code),
            saved=Saved(frame.plan, self.expressions, combine),
        )

    def _part(self, expression: Expression) -> str:
        field, term = self.frame.field(expression), self.frame.exact(expression, is_compared=True)
        if field.kind in ("datetime", "duration"):
            return applied(f"ROUND({{0}}*{SECONDS},0)", term).otherwise()
        if field.kind == "boolean":
            return self.frame.amount(expression).otherwise()
        if not (field.is_text or field.kind == "ordered"):
            return term.as_text
        code = folded(term.as_text)
        is_plain = self.is_for_groups and field.stored and not _has_signs(field.stored)
        for sign, word in () if is_plain else SIGNS.items():
            code = f'SUBSTITUTE({code},"{sign}","{word}")'
        return code


def _written(cell: Cell, field: Field) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        if field.kind == "period":
            return cell
        return folded_value(cell).translate(str.maketrans(SIGNS))
    is_timed = field.kind in ("datetime", "duration")
    return f"{round(cell * SECONDS) if is_timed else round(cell, 9) + 0:.15G}"


@lru_cache(maxsize=256)
def _has_signs(column: StoredColumn) -> bool:
    return bool(pc.any(pc.match_substring_regex(column.cells, r"[*?~]")).as_py())
