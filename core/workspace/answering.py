"""Which engine answers a question, and what is said when one of them breaks."""

import logging
from collections.abc import Callable, Sequence
from time import perf_counter

from core.evidence.plan_answer import unanswered
from schemas.answer import Answer, Engine, Option
from schemas.message import Language, SheetproofError, msg

log = logging.getLogger(__name__)


def with_the_model(
    builtin: Answer, consult: Callable[[Sequence[Option]], Answer], language: Language
) -> Answer:
    """For a question that the analyst was not sure of. Its readings go along as hints."""
    model = attempt("model", language, lambda: consult(builtin.options))
    model.trace[:0] = builtin.trace
    model.seconds += builtin.seconds
    if model.status == "failed" and builtin.status != "failed":
        model.text = f"{builtin.text}\n{model.text}"
        model.options = builtin.options
    return model


def attempt(engine: Engine, language: Language, work: Callable[[], Answer]) -> Answer:
    """Times the work, and turns whatever goes wrong in it into a plain reply."""
    started = perf_counter()
    try:
        answer = work()
    except SheetproofError as error:
        answer = unanswered("failed", error.message, language).model_copy(update={"engine": engine})
    except Exception:
        log.exception("The %s engine failed", engine)
        fault = msg("Something went wrong on our side, so there is no answer. Try other words.")
        answer = unanswered("failed", fault, language).model_copy(update={"engine": engine})
    answer.seconds = perf_counter() - started
    return answer
