"""From a question to a proven answer, or to a reply that says why there is none."""

from core.analyst.compiling import compile_plan
from core.analyst.reading.faults import NotInFileError, TooLongError, WhichYearError
from core.analyst.readings import read
from core.analyst.replies import choice, not_understood, refusal, which_year
from core.analyst.settling import settle
from core.analyst.topics import overview_asked, refused_topic
from core.evidence import prove
from core.evidence.inquiry import Inquiry
from schemas.answer import Answer
from schemas.message import msg

TOO_LONG = msg(
    "This question is too long to read without a model. Ask one thing at a time, in a sentence."
)


def understand(inquiry: Inquiry) -> Answer:
    try:
        readings = read(inquiry)
    except TooLongError:
        return refusal(inquiry, TOO_LONG)
    sheet, scan = readings.scans[0]
    if overview := overview_asked(scan.paths[0].line, sheet):
        return prove(inquiry, compile_plan(overview, inquiry), "builtin")
    fault, drafts = readings.fault, readings.likeliest
    if not drafts and (reason := refused_topic(scan.paths[0].line)):
        return refusal(inquiry, reason)
    if isinstance(fault, WhichYearError):
        return which_year(inquiry, fault.years)
    if isinstance(fault, NotInFileError):
        return refusal(inquiry, fault.message)
    if not drafts:
        return not_understood(inquiry, readings)
    if len(drafts) > 1:
        return choice(inquiry, [draft.plan for draft in drafts])
    return settle(drafts[0], inquiry)
