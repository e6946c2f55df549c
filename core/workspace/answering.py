"""Which engine answers a question, and what is said when one of them breaks."""

import logging
from collections.abc import Callable
from time import perf_counter

from core.agent import consult
from core.agent.endpoint import Endpoint
from core.analyst import understand
from core.evidence.inquiry import Inquiry
from core.present.translations import translate
from schemas.answer import Answer, Engine, EngineChoice
from schemas.message import SheetproofError, msg

log = logging.getLogger(__name__)


def answer_question(inquiry: Inquiry, engine: EngineChoice, endpoint: Endpoint | None) -> Answer:
    if engine == "model":
        return attempt(inquiry, "model", lambda: _by_model(inquiry, endpoint))
    builtin = attempt(inquiry, "builtin", lambda: _by_analyst(inquiry))
    settled = builtin.status == "answered" or inquiry.cancel.is_set()
    if settled or engine == "builtin" or endpoint is None:
        return builtin
    model = attempt(inquiry, "model", lambda: _by_model(inquiry, endpoint))
    model.trace[:0] = builtin.trace
    model.seconds += builtin.seconds
    if model.status == "failed" and builtin.status != "failed":
        model.text = f"{builtin.text}\n{model.text}"
        model.options = builtin.options
    return model


def attempt(inquiry: Inquiry, engine: Engine, work: Callable[[], Answer]) -> Answer:
    """Times the work, and turns whatever goes wrong in it into a plain reply."""
    started = perf_counter()
    try:
        answer = work()
    except SheetproofError as error:
        answer = inquiry.unanswered("failed", engine, translate(error.message, inquiry.language))
    except Exception:
        log.exception("The %s engine failed", engine)
        fault = msg("Something went wrong on our side, so there is no answer. Try other words.")
        answer = inquiry.unanswered("failed", engine, translate(fault, inquiry.language))
    answer.seconds = perf_counter() - started
    return answer


def _by_analyst(inquiry: Inquiry) -> Answer:
    inquiry.progress(msg("Reading the question"))
    return understand(inquiry)


def _by_model(inquiry: Inquiry, endpoint: Endpoint | None) -> Answer:
    if endpoint is None:
        raise SheetproofError(
            msg("No model is set up. Set SHEETPROOF_MODEL, or choose one on the Settings page.")
        )
    return consult(inquiry, endpoint)
