"""A whole Plan in words, so that two Plans which differ read differently."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.meaning import Catalog
from core.plan.words.names import Naming
from core.plan.words.phrases import Phrase, clauses, joined, listed, title
from core.plan.words.steps import ranking, step_words
from schemas.expression import Call, Column, Corrected, Expression, Figure, Other, Window
from schemas.message import Language, msg
from schemas.plan import Aggregate, Filter, Plan, Select, Sort, Step, Take
from schemas.trees import all_of, call, identity, operands, parts

SUBJECTS = {
    "profile": msg("what each column holds"),
    "findings": msg("the data-quality findings"),
    "files": msg("the list of files"),
}


def restate(plan: Plan, catalog: Catalog, language: Language) -> str:
    """Of a Plan as it was asked, or as it was checked."""
    naming = Naming(catalog, plan.table)
    words = [SUBJECTS.get(plan.subject) or plan_words(plan, naming), *_corrections(plan, naming)]
    if len(catalog.tables) > 1 and plan.subject != "files":
        words.append(msg("from {table}", table=plan.table))
    if plan.export:
        words.append(msg("saved as {format}", format=plan.export))
    return title(clauses(words), language)


def plan_words(plan: Plan, naming: Naming) -> Phrase:
    """What is worked out comes first, then of which rows, then what is done with it."""
    steps = _spoken(plan.steps, naming)
    void = [left_out(step, naming) for step in steps]
    steps = [step for step, words in zip(steps, void, strict=True) if not words]
    steps = _filters_joined(steps)
    place = next((n for n, step in enumerate(steps) if isinstance(step, Aggregate)), None)
    if place is None:
        chosen = [step for step in steps if isinstance(step, Select)][-1:]
        head = naming.names(chosen[0].columns) if chosen else msg("the rows")
        rest = [step_words(step, naming) for step in steps if step not in chosen]
        return clauses([head, *rest, *void])
    head, later = _head(steps[place:], naming)
    first = clauses([head, *(step_words(step, naming) for step in steps[:place]), *void])
    return joined(
        [first, clauses(step_words(step, naming, is_grouped=True) for step in later)],
        lambda a, b: msg("{first}; {then}", first=a, then=b),
    )


def is_unnamed_group(step: Step) -> bool:
    """The checker's own step, by which the rows with no customer are not a customer."""
    match step:
        case Filter(test=Call("not", (Call("or", tests),))):
            return all(isinstance(test, Call) and test.function == "empty" for test in tests)
    return False


def _spoken(steps: Sequence[Step], naming: Naming) -> list[Step]:
    """Without the steps that say nothing of their own."""
    spoken: list[Step] = []
    for number, step in enumerate(steps):
        is_grouped = any(isinstance(each, Aggregate) for each in spoken)
        scores = [each.by for each in steps[number:] if isinstance(each, Take)]
        is_ranked = isinstance(step, Sort) and step.by in scores
        if not (is_ranked or (is_grouped and is_unnamed_group(step))) and step_words(step, naming):
            spoken.append(step)
    return spoken


def _filters_joined(steps: list[Step]) -> list[Step]:
    """A test against an average depends on the tests before it, so it stays a step."""
    found: list[Step] = []
    for step in steps:
        last = found[-1] if found else None
        is_next = isinstance(step, Filter) and isinstance(last, Filter)
        if is_next and not any(parts(step, Figure)) and not any(parts(step, Window)):
            assert isinstance(step, Filter) and isinstance(last, Filter)  # noqa: PT018
            found[-1] = Filter(all_of(last.test, step.test) or step.test)
        else:
            found.append(step)
    return found


def _head(steps: list[Step], naming: Naming) -> tuple[Phrase, list[Step]]:
    first, *later = steps
    assert isinstance(first, Aggregate)
    units = [Column(each.unit_column) for each in naming.meaning.measures if each.unit_column]
    is_amount = any(f.statistic not in ("count", "distinct") for f in parts(first.figures, Figure))
    apart = tuple(key for key in first.by if key in units and is_amount)
    first = replace(first, by=tuple(key for key in first.by if key not in apart))
    words = step_words(first, naming)
    take = later[0] if later and isinstance(later[0], Take) else None
    if take and take.by and first.by and [identity(take.by)] == [*map(identity, first.figures)]:
        ranked = tuple(key for key in first.by if key not in take.within)
        within = tuple(key for key in take.within if key not in apart)
        take = replace(take, by=first.figures[0], within=within)
        words, later = ranking(take, naming, naming.names(ranked)), later[1:]
    each = msg("one figure for each {unit}", unit=naming.names(apart)) if apart else None
    return clauses([words, each]), later


def left_out(step: Step, naming: Naming) -> Phrase | None:
    for status in naming.meaning.statuses:
        void = call("in", Column(status.column), *status.void)
        if status.left_out and step == Filter(call("not", void)):
            return msg("leaving out rows where {test}", test=naming.condition(void))
    return None


def _corrections(plan: Plan, naming: Naming) -> Iterator[Phrase]:
    found = (_correction(each, naming) for each in parts(plan.steps, Corrected))
    yield from {str(words): words for words in found if words}.values()


def _correction(corrected: Corrected, naming: Naming) -> Phrase | None:
    of = getattr(getattr(corrected.asked, "figure", corrected.asked), "of", None)
    if of is None or corrected.how in ("dated", "apart"):
        return None
    measure, x = naming.measure(of), naming.name(of)
    if corrected.how == "once":
        parent = listed(measure.per) if measure and measure.per else _parent(of)
        return msg("counting {x} once for each {parent}", x=x, parent=parent)
    if corrected.how == "latest":
        opening = msg("taking the first figure in time, not a sum")
        closing = msg("taking the last figure in time, not a sum")
        return opening if measure and measure.opening else closing
    if corrected.how == "ratio":
        return msg("with {x} as a ratio of totals", x=x)
    if measure and measure.sign:
        out = call("in", Column(measure.sign.column), *measure.sign.negative)
        return msg("taking off rows where {test}", test=naming.condition(out))
    return msg("net of what went out")


def _parent(of: Expression) -> Phrase:
    if isinstance(of, Other):
        return msg("row of {table}", table=of.table)
    return next((_parent(each) for each in operands(of) if any(parts(each, Other))), msg("record"))
