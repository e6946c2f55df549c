"""A period counted from today, of which the file holds nothing."""

from dataclasses import dataclass
from datetime import date

from babel.dates import format_skeleton

from core.evidence.facts.coverage import date_ranges, has_no_data
from core.evidence.question import Question
from core.evidence.run import Run
from core.language.periods import PeriodMention, find_periods
from core.present.translations import translate
from schemas.answer import Answer, Engine, Option
from schemas.message import Message, msg


@dataclass(frozen=True)
class MissingPeriod:
    period: PeriodMention
    first: date  # of the file's dates
    last: date
    emptied_the_result: bool

    @property
    def note(self) -> Message:
        return msg(
            "The file has nothing for “{period}”. Its dates run from {first} to {last}.",
            period=self.period.text,
            first=self.first.isoformat(),
            last=self.last.isoformat(),
        )


def missing_period(run: Run, asked: Question) -> MissingPeriod | None:
    periods = find_periods(asked.text, run.lexicon.today)
    # "Due before today" may truly match nothing, so only a closed period counts.
    missing = [p for p in periods if p.relative and p.side == "in" and has_no_data(run, p)]
    if not missing or run.program.subject != "data":
        return None
    firsts, lasts = zip(*date_ranges(run), strict=True)
    rows = run.result.rows
    figures = [cell for row in run.direct.rows for cell in row[run.direct.labels :]]
    is_empty = not any(figures) if rows is None else not len(rows)
    return MissingPeriod(missing[0], min(firsts), max(lasts), is_empty)


def no_data_reply(missing: MissingPeriod, asked: Question, engine: Engine) -> Answer:
    """Says so, and offers the same question about the file's latest month or year."""
    skeleton = "y" if missing.period.grain == "year" else "yMMMM"
    latest = format_skeleton(skeleton, missing.last, locale=asked.language)
    start, end = missing.period.span
    instead = Option(label=asked.text[:start] + latest + asked.text[end:])
    text = translate(missing.note, asked.language)
    return asked.reply("declined", engine, text, [instead])
