"""Questions back. Each option settles all that is open, so that one click gives the answer."""

from collections.abc import Iterator, Sequence
from itertools import product

from core.jobs.answering import prepare
from core.plan.checks import check
from core.plan.errors import PlanError
from core.present.translations import translate
from core.workspace.doubts import Answering, OpenDoubt, Trial, merged
from core.workspace.plan_names import names_in
from sandbox import RunError
from schemas.answer import MOST_OPTIONS, Answer, Option
from schemas.message import Language, msg

MOST_DOUBTS = 8
Ranked = tuple[int, Option]  # 0 is the likeliest


def unless_in_doubt(answer: Answer, trial: Trial, answer_from: Answering | None) -> Answer:
    """`answer_from` takes the question up again on other tables."""
    program = answer.program if answer.status == "answered" else None
    if answer.status == "failed" or (program and program.subject != "data"):
        return answer
    if program:
        used = {source.table: source.columns for source in answer.sources}
        doubts = trial.changing(program.plan or program, used, answer.question)
    else:
        doubts = trial.hindering(answer.question, answer_from) if answer_from else []
    if not doubts:
        return answer if program else _with_finishing_options(answer, trial)
    start = Option(label="", plan=program.plan if program else None)
    options = _best([*_with_replies(start, doubts, answer.language)])
    if answer_from and not program:
        ways = (_ways_on(option, trial, answer_from) for option in options)
        options = _best([(rank, option) for each in ways for rank, option in enumerate(each)])
    return Answer(
        question=answer.question,
        understood_as="" if answer.is_typed else answer.understood_as,
        language=answer.language,
        status="needs_clarification" if options else "declined",
        engine=answer.engine,
        text=_asking(doubts, answer.language),
        options=options,
        model_calls=answer.model_calls,
        seconds=answer.seconds,
    )


def _ways_on(reply: Option, trial: Trial, answer_from: Answering) -> list[Option]:
    """Read in that way, the question may still be unclear."""
    after = trial.after(reply.replies)
    answer = unless_in_doubt(answer_from(after.catalog), after, answer_from)
    if answer.status != "needs_clarification":
        return [reply]
    return [
        option.model_copy(
            update={
                "label": f"{reply.label} · {option.label}",
                "replies": merged(reply.replies, option.replies),
            }
        )
        for option in answer.options
    ]


def _with_finishing_options(answer: Answer, trial: Trial) -> Answer:
    """An option that would meet a refusal or a doubt takes in the way past it."""
    ranked: list[Ranked] = []
    met: list[OpenDoubt] = []
    for place, offered in enumerate(answer.options):
        for detour, option in enumerate(_past_refusals(offered, trial, answer.language)):
            doubts = _doubts_of(option, trial)
            met += [each for each in doubts if each not in met]
            replied = _with_replies(option, doubts, answer.language)
            ranked += [(place + detour + rank, each) for rank, each in replied]
    if not ranked:
        return answer  # each click will say why it cannot be done
    text = "\n".join(filter(None, [answer.text, _asking(met, answer.language)]))
    most = max(MOST_OPTIONS, len(answer.options))
    return answer.model_copy(update={"options": _best(ranked, most), "text": text})


def _past_refusals(
    option: Option, trial: Trial, language: Language, depth: int = 3
) -> Iterator[Option]:
    try:
        if option.plan and option.plan.subject == "data":
            catalog = trial.assuming(option.corrections).catalog
            check(prepare(option.plan, catalog, trial.runner).plan, catalog, trial.runner.today)
    except PlanError as error:
        for way in error.alternatives if depth else ():
            names = {*option.corrections, *way.corrections}
            both = {n: option.corrections.get(n, []) + way.corrections.get(n, []) for n in names}
            label = f"{option.label} · {translate(way.label, language)}"
            changes = {"label": label, "plan": way.plan, "corrections": both}
            yield from _past_refusals(option.model_copy(update=changes), trial, language, depth - 1)
    except RunError:
        return
    else:
        yield option


def _doubts_of(option: Option, trial: Trial) -> list[OpenDoubt]:
    if (plan := option.plan) is None or plan.subject != "data":
        return []
    return trial.assuming(option.corrections).changing(plan, names_in(plan), "")


def _with_replies(
    option: Option, doubts: Sequence[OpenDoubt], language: Language
) -> Iterator[Ranked]:
    readings = [list(enumerate(each.doubt.readings))[:MOST_OPTIONS] for each in doubts]
    for chosen in product(*readings[:MOST_DOUBTS]):
        replies, labels = option.replies, [option.label]
        for each, (_, reading) in zip(doubts, chosen, strict=False):
            labels.append(translate(each.doubt.readings[reading], language))
            replies = merged(replies, each.replied(reading))
        changes = {"label": " · ".join(filter(None, labels)), "replies": replies}
        yield sum(rank for rank, _ in chosen), option.model_copy(update=changes)


def _best(ranked: Sequence[Ranked], most: int = MOST_OPTIONS) -> list[Option]:
    return [option for _, option in sorted(ranked, key=lambda each: each[0])][:most]


def _asking(doubts: Sequence[OpenDoubt], language: Language) -> str:
    lines = []
    for doubt in (each.doubt for each in doubts):
        lines.append(doubt.question)
        lines += [msg("Row {row}: {text}", row=str(n), text=text) for n, text in doubt.rows.items()]
    return "\n".join(translate(line, language) for line in lines)
