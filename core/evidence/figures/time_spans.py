"""How many days or months an answer covers, and what a total comes to in each."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.evidence.facts.arithmetic import quotient
from core.evidence.facts.coverage import date_ranges
from core.evidence.facts.datum import Datum
from core.evidence.facts.ledger import Ledger
from core.evidence.figures.passage import Figure
from core.evidence.words import says, starts_with
from core.language.periods import find_periods


def over_a_span(
    figure: Figure, clause: str, ledger: Ledger, figures: Sequence[Datum]
) -> Iterator[Datum]:
    for first, last in _spans(ledger):
        months = (last.year - first.year) * 12 + last.month - first.month + 1
        for unit, count in (("month", months), ("day", (last - first).days + 1)):
            length = Datum(count, "derived", role="derived", formula=f"{first} … {last}")
            if starts_with(figure.after.lstrip(" -"), f"span.{unit}"):
                yield length
            if count > 1 and says(clause, f"span.per_{unit}"):
                yield from (quotient(d, length, None) for d in figures if d.is_additive)


def _spans(ledger: Ledger) -> list[tuple[date, date]]:
    """The periods of the question; all of the data, where it names none."""
    held = [span for run in ledger.runs for span in date_ranges(run)]
    periods = find_periods(ledger.question, ledger.today)
    asked = [(period.dates(last.year), first, last) for period in periods for first, last in held]
    return [(start or first, end or last) for (start, end), first, last in asked] or held
