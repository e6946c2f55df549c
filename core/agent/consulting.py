"""The door to the model agent."""

from core.agent.cache import CodeCache
from core.agent.desk import Desk
from core.agent.endpoint import Endpoint
from core.agent.loop import Loop
from core.agent.mentions import find_mentions
from core.agent.privacy import privacy_in_force
from core.evidence import Proof
from core.evidence.inquiry import Inquiry
from core.present.translations import translate
from schemas.answer import Answer
from schemas.message import SheetproofError


def consult(inquiry: Inquiry, endpoint: Endpoint) -> Answer:
    """From the code cache, or else the model. Trouble with the endpoint is a `failed` Answer."""
    mentions = find_mentions(inquiry.question, inquiry.tables, inquiry.focus)
    privacy = privacy_in_force(inquiry.personal_shelf, inquiry.settings)
    desk = Desk(inquiry, privacy, mentions, Proof(inquiry), inquiry.focus)
    cache = CodeCache(desk)
    if answer := cache.replay():
        return answer
    loop = Loop(desk, endpoint)
    try:
        answer = loop.run()
    except SheetproofError as error:
        answer = inquiry.unanswered("failed", "model", translate(error.message, inquiry.language))
    if loop.accepted and answer.status == "answered" and not loop.tracker.impossible:
        cache.keep(loop.accepted)
    answer.trace = answer.trace or desk.proof.trace
    answer.model_calls = loop.conversation.calls
    return answer
