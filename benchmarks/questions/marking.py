"""Whether an answer holds what a question's label says. The fields are described in README.md."""

import re
from calendar import month_name
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from core.language.value_keys import squeezed
from schemas.answer import Answer

Case = Mapping[str, Any]
WORDS = {"yes": True, "true": True, "是": True, "no": False, "false": False, "否": False}
MONTHS = {name.lower(): n for n, name in enumerate(month_name) if n}
MONTHS |= {f"{n}月": n for n in range(1, 13)}
SPARE = 2  # values beyond one beside each that is expected


def number_in(value: object) -> float | None:
    text = squeezed(str(value)).replace(",", "").removesuffix("%")
    is_number = not isinstance(value, bool) and re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", text)
    return float(text) if is_number else None


def is_same(found: object, wanted: object, tolerance: float | None) -> bool:
    got, said = squeezed(str(found)), squeezed(str(wanted))
    if isinstance(found, bool):
        return WORDS.get(said) is found
    if got in (said, said.removesuffix(":00")):
        return True
    if said in MONTHS:
        month = re.fullmatch(r"(?:\d{4}[-年])?(\d\d?)月?", got)
        return MONTHS[said] == (int(month[1]) if month else MONTHS.get(got))
    if re.match(r"\d{4}-\d\d-\d\d", got):
        days = (pd.to_datetime(str(each), errors="coerce") for each in (found, wanted))
        return bool(next(days) == next(days))
    ours, theirs = number_in(found), number_in(wanted)
    if ours is None or theirs is None:
        return False
    places = len(said.removesuffix("%").partition(".")[2])
    allowed = tolerance if tolerance is not None else 0.5 / 10**places if places else 1e-6
    scales = (1, 100) if said.endswith("%") else (1, 0.01) if 0 < abs(theirs) < 1 else (1,)
    return any(abs(ours * scale - theirs) <= allowed + 1e-9 for scale in scales)


def places_of(wanted: Sequence[object], found: Sequence[object], case: Case) -> list[int] | None:
    places: list[int] = []
    for value in wanted:
        free = (n for n in range(len(found)) if n not in places)
        place = next((n for n in free if is_same(found[n], value, case.get("tolerance"))), None)
        if place is None:
            return None
        places.append(place)
    return places


def has_the_values(values: Sequence[object], case: Case) -> bool:
    wanted = case["answer"]
    are_names = [number_in(each) is None for each in wanted]
    if len(wanted) == 1:
        alike = [each for each in values if (number_in(each) is None) == are_names[0]]
        return len(values) <= 6 and places_of(wanted, [*values[:1], *alike[:1]], case) is not None
    if are_names == [True, False] * (len(wanted) // 2):
        for pair in zip(wanted[::2], wanted[1::2], strict=True):
            if all(places_of(pair, values[n : n + 2], case) != [0, 1] for n in range(len(values))):
                return False
    places = places_of(wanted, values, case)
    if places is None or (case.get("ordered") and places != sorted(places)):
        return False
    spare = [number_in(each) is None for n, each in enumerate(values) if n not in places]
    room = len(wanted) + SPARE
    return spare.count(False) <= room and spare.count(True) <= (0 if all(are_names) else room)


def is_right(answer: Answer, case: Case) -> bool:
    if answer.status != "answered" or case.get("unanswerable"):
        return bool(case.get("unanswerable")) and answer.status in (
            "declined",
            "needs_clarification",
        )
    rows = answer.table.rows if answer.table else []

    def is_in_a_row(cells: Sequence[object]) -> bool:
        return any(places_of(cells, row, case) is not None for row in rows)

    said = squeezed(f"{answer.text} {[str(note) for note in answer.notes]} {rows}")
    return (
        ("answer" not in case or has_the_values(answer.values, case))
        and all(map(is_in_a_row, case.get("rows", [])))
        and case.get("row_count") in (None, answer.table and answer.table.total_rows)
        and not any(is_in_a_row([cell]) for cell in case.get("absent", []))
        and all(squeezed(words) in said for words in case.get("must_say", []))
    )
