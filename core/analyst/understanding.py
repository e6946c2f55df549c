"""From a question to an answer, when every reading that uses all its words agrees; else a reply."""

from collections.abc import Sequence

from core.analyst.readings import Readings, Taught
from core.analyst.replies import ask_back, too_long
from core.analyst.thinness import is_thin
from core.analyst.trials import Bench, Trial, distinct
from core.evidence.plan_answer import refusal, unanswered
from core.evidence.runner import Runner
from core.jobs.answering import answer_prepared
from core.meaning import Catalog
from core.meaning.stems import pieces
from sandbox import RunError
from schemas.answer import MOST_OPTIONS, Answer
from schemas.message import Language, msg
from schemas.plan import Plan

# The work grows faster than a question's pieces, and is done again for each table.
MOST_PIECES, MOST_IN_ALL, ALWAYS_READ = 100, 600, 40
MOST_RIVALS = 8  # with more, the question is unclear whatever they give
MOST_RUNS = 12


def understand(
    question: str,
    language: Language,
    catalog: Catalog,
    runner: Runner,
    glossary: Taught,
    history: Sequence[Answer] = (),
) -> Answer | Plan:
    """An overview comes back as its Plan, since only the workspace has the table for it."""
    length = len(pieces(question))
    if length > MOST_PIECES or (
        length > ALWAYS_READ and length * len(catalog.tables) > MOST_IN_ALL
    ):
        return too_long(language)
    readings = Readings(question, catalog, glossary, runner.today, language == "zh", history)
    if readings.rivals and readings.rivals[0].plan.subject != "data":
        return readings.rivals[0].plan
    try:
        return _decide(readings, Bench(catalog, runner, language), _clicked(question, history))
    except RunError as error:
        return unanswered("failed", error.message, language)


def _clicked(question: str, history: Sequence[Answer]) -> list[Plan | None]:
    same = (each for each in history if each.question == question and each.status == "answered")
    return [each.program.plan for each in same if each.program]


def _decide(readings: Readings, bench: Bench, clicked: list[Plan | None]) -> Answer:
    rivals = [each for each in readings.rivals if each.plan in clicked][:1] or readings.rivals
    trials: list[Trial] = []
    for reading in rivals[:MOST_RIVALS]:
        if len(_differing(trials)) < MOST_OPTIONS:
            tried = bench.trial(reading)
            trials += [tried, *bench.without_guesses(tried)]
    differing = _differing(trials)
    best = trials[0] if trials else None
    is_alone = differing in ([], [best]) and len(rivals) <= MOST_RIVALS
    if best and best.run and is_alone and (best.reading.plan in clicked or not is_thin(best)):
        answer = _answer(best, bench)
        if answer.status != "answered":
            answer.options = ask_back(readings, _with_more([], readings, bench), bench).options
        return answer
    offered = _with_more(differing, readings, bench)
    reply = ask_back(readings, offered, bench)
    if best and best.refusal and not differing:
        refused = refusal(best.refusal, bench.language)
        refused.options = [*refused.options, *reply.options][:MOST_OPTIONS]
        return refused
    return reply


def _differing(trials: list[Trial]) -> list[Trial]:
    """A reading that finds nothing is no rival to one that does."""
    return distinct([each for each in trials if not each.is_empty])


def _with_more(found: list[Trial], readings: Readings, bench: Bench) -> list[Trial]:
    """Looser readings fill the buttons that are left."""
    for reading in readings.all:
        if len(found) >= MOST_OPTIONS or bench.runs >= MOST_RUNS:
            break
        if reading.plan.subject == "data":
            trial = bench.trial(reading)
            found = _differing([*found, *[trial] * (trial not in found)])
    return found[:MOST_OPTIONS]


def _answer(trial: Trial, bench: Bench) -> Answer:
    assert trial.prepared
    assert trial.run
    answer = answer_prepared(trial.prepared, trial.run, bench.runner)
    passed_over = (
        m for m in trial.reading.line.mentions if m.kind == "verb" and m.name == "taught"
    )
    answer.notes += [
        msg("“{word}” was passed over, as you once chose.", word=m.text) for m in passed_over
    ]
    answer.notes += [
        msg("“{word}” was read as “{meant}”.", word=each.mentions[0].text, meant=each.respelt)
        for each in trial.reading.line.senses
        if each.respelt
    ]
    return answer
