"""What is said in place of an answer: which reading is meant, or what the file lacks."""

from collections.abc import Sequence

from core.analyst.options import options_for, quoted
from core.analyst.readings import Readings
from core.analyst.suggestions import suggest_questions
from core.analyst.trials import Bench, Trial
from core.evidence.plan_answer import unanswered
from schemas.answer import Answer, Option
from schemas.message import Language, Message, msg

REFUSED = {
    "why": msg("A table shows what happened, not why. Ask for a breakdown or a comparison."),
    "forecast": msg("I work out what is in the file, and make no forecasts or recommendations."),
}


def too_long(language: Language) -> Answer:
    reason = msg(
        "This question is too long to read without a model. Ask one thing at a time, in a sentence."
    )
    return unanswered("declined", reason, language)


def ask_back(readings: Readings, offered: Sequence[Trial], bench: Bench) -> Answer:
    catalog, language = bench.catalog, bench.language
    if reason := _reason_to_decline(readings, offered):
        reply = unanswered("declined", reason, language)
    else:
        reply = unanswered("needs_clarification", _question_back(offered[0]), language)
    reply.options = options_for(offered, catalog, language)
    if reason in REFUSED.values():  # these are other questions, and a click explains no word
        reply.options = [Option(label=each.label, plan=each.plan) for each in reply.options]
    if not reply.options:
        reply.options = [Option(label=each) for each in suggest_questions(catalog, language)[:3]]
    return reply


def _reason_to_decline(readings: Readings, offered: Sequence[Trial]) -> Message | None:
    best = offered[0].reading if offered else None
    if best and not best.doubt:
        return None
    left_out = best.ignored if best else readings.best_line.mentions
    guessed = (
        [m for s in best.line.senses if s.is_guess and s.doubt > 0.9 for m in s.mentions]
        if best
        else []
    )
    absent = [m for m in readings.best_line.mentions if m.kind == "skipped" and m.name == "absent"]
    absent = [m for m in absent if any(m.span == each.span for each in (*left_out, *guessed))]
    if topic := next((each.kind for each in left_out if each.kind in REFUSED), None):
        return REFUSED[topic]
    if readings.lacking and (
        best is None
        or any(each.kind in ("period", "current", "grain", "by", "trend") for each in left_out)
    ):
        return readings.lacking[0]
    if absent or (best is None and (absent := [m for m in left_out if m.kind == "skipped"])):
        return msg(
            "This table has no column or value for {words}. Try one of these, or build it below.",
            words=quoted(absent),
        )
    if best is None:
        return msg(
            "I could not tell what to work out. Try one of these, or build the question below."
        )
    return None


def _question_back(first: Trial) -> Message:
    reading = first.reading
    guessed = [
        sense.mentions[-1] for sense in reading.line.senses if sense.is_guess and sense.mentions
    ]
    if guessed:
        return msg("What do you mean by {words}?", words=quoted(guessed))
    if any(each.text for each in reading.ignored):
        return msg(
            "I could not fit {words} into a calculation. Is one of these what you mean?",
            words=quoted(reading.ignored),
        )
    if reading.doubt or reading.objection:
        return msg("I am not sure that I have understood. Is one of these what you mean?")
    return msg("That can be read in more than one way. Which do you mean?")
