"""Whether the code took a label from the other end of a ranking than the one asked for."""

import pyarrow.compute as pc

from core.evidence.facts.coverage import reads
from core.evidence.facts.ledger import Ledger
from core.evidence.run import Run
from core.evidence.tags import Tags, agrees
from core.evidence.words import plain_name, says, unit_size
from core.language.spans import fold

HIGH, LOW = 1, -1


def is_from_the_other_end(ledger: Ledger, tags: Tags, end: int) -> bool:
    """The result holds only what the code kept, so its figures cannot show the mistake."""
    question = fold(ledger.question)
    wanted, other = ("rank.high", "rank.low") if end == HIGH else ("rank.low", "rank.high")
    if not says(question, wanted) or says(question, other, "rank.either"):
        return False
    found = [(run, n.flow) for run in ledger.runs for n in run.named if agrees(n.tags, tags)]
    return bool(found) and all(
        flow.end == -end and _is_cut(run, tags, ledger) and not _may_run_backwards(run, question)
        for run, flow in found
    )


def _is_cut(run: Run, tags: Tags, ledger: Ledger) -> bool:
    """The first ten of four groups are all of them."""
    kept = max(len(run.given.get(dimension, ())) for dimension in tags)
    groups = [run.lexicon.distinct(each) for each in tags if run.lexicon.is_text(each)]
    is_as_asked = any(number.value == kept for number in ledger.asked)
    return kept == 1 or (is_as_asked and kept < min(groups, default=0))


def _may_run_backwards(run: Run, question: str) -> bool:
    """The least rank, year of birth, lap time or debit may be the greatest of something."""
    for table in run.lexicon.tables:
        for column in (c.name for c in table.info.columns if c.is_numeric and reads(run, c.name)):
            name = plain_name(column)
            is_a_time = unit_size(name) or says(name, "label.calendar")
            if says(name, "rank.standing") or (is_a_time and name not in question):
                return True
            if (pc.min(table.arrow[column]).as_py() or 0) < 0:
                return True
    return False
