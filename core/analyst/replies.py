"""What is said in place of an answer, with the likely readings as buttons."""

from collections.abc import Sequence

from core.analyst.plan import Plan
from core.analyst.reading.calendar import EVERY_YEAR
from core.analyst.reading.faults import UnreadError
from core.analyst.readings import Readings, read
from core.analyst.restating import restate
from core.analyst.validation import columns_of
from core.analyst.words import Wording
from core.evidence.inquiry import Inquiry
from core.language.values import value_index
from core.present.translations import translate
from core.store.table import Table
from schemas.answer import Answer, Option
from schemas.message import Message, msg

MOST_OPTIONS = 4


def refusal(inquiry: Inquiry, reason: Message, options: Sequence[Option] = ()) -> Answer:
    return inquiry.unanswered("declined", "builtin", translate(reason, inquiry.language), options)


def option(inquiry: Inquiry, plan: Plan) -> Option:
    label = restate(plan, Wording(inquiry.language, columns_of(plan, inquiry.tables)))
    if plan.table != inquiry.focus:
        label = f"{plan.table}: {label}"
    return Option(label=label[:1].upper() + label[1:], old_plan=plan.model_dump(mode="json"))


def choice(inquiry: Inquiry, plans: Sequence[Plan], asking: Message | None = None) -> Answer:
    asking = asking or msg("That can be read in more than one way. Which do you mean?")
    options = [option(inquiry, plan) for plan in plans[:MOST_OPTIONS]]
    text = translate(asking, inquiry.language)
    return inquiry.unanswered("needs_clarification", "builtin", text, options)


def which_year(inquiry: Inquiry, years: Sequence[int]) -> Answer:
    tried = [*sorted(years, reverse=True)[: MOST_OPTIONS - 1], EVERY_YEAR]
    plans = [draft.plan for year in tried for draft in read(inquiry, year).likeliest[:1]]
    return choice(inquiry, plans, msg("The table covers more than one year. Which do you mean?"))


def not_understood(inquiry: Inquiry, readings: Readings) -> Answer:
    words = Wording(inquiry.language)
    sheet, scan = min(readings.scans, key=lambda each: each[1].paths[0].cost)
    fault = readings.fault
    if scan.unknown:
        reason = msg(
            "I found nothing in this table for {words}, so I did not answer without it. "
            "Use a column's name or a value as it is written, or build the question below.",
            words=words.listed(map(_quoted, scan.unknown)),
        )
        return refusal(inquiry, reason, _near_misses(inquiry, scan.unknown, sheet.table))
    if isinstance(fault, UnreadError) and any(fault.words):
        reason = msg(
            "I did not understand what part {words} plays in this question, so I did not "
            "answer without it. Try other words, or build the question below.",
            words=words.listed(map(_quoted, dict.fromkeys(filter(None, fault.words)))),
        )
        return refusal(inquiry, reason)
    return refusal(
        inquiry,
        msg("I could not tell what to work out. Try other words, or build the question below."),
    )


def _quoted(words: str) -> str:
    return f"“{words}”"


def _near_misses(inquiry: Inquiry, unknown: Sequence[str], table: Table) -> list[Option]:
    """The same question about a value that is spelled almost like the unknown word."""
    found = value_index(table).similar(unknown[0], MOST_OPTIONS) if len(unknown) == 1 else []
    asked = dict.fromkeys(inquiry.question.replace(unknown[0], match.value) for match in found)
    return [Option(label=question) for question in asked]
