"""A whole Plan in words, so that two Plans which differ read differently."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.meaning import Catalog
from core.plan.words.corrections import corrections, left_out
from core.plan.words.labels import is_implied, short_label
from core.plan.words.names import Naming
from core.plan.words.phrases import Phrase, clauses, joined, listed, say, title
from core.plan.words.sides import Sides
from core.plan.words.steps import ranking, step_words
from schemas.expression import Call, Column, Figure, Window
from schemas.message import Language, msg
from schemas.plan import Aggregate, Filter, Plan, Select, Sort, Step, Take
from schemas.trees import all_of, conjuncts, identity, operands, parts, unnamed

SUBJECTS = {
    "profile": msg("what each column holds"),
    "findings": msg("the data-quality findings"),
    "files": msg("the list of files"),
}


def restate(plan: Plan, catalog: Catalog, language: Language) -> str:
    """Of a Plan as it was asked, or as it was checked."""
    naming = Naming(catalog, plan.table, language=language)
    words = [SUBJECTS.get(plan.subject) or plan_words(plan, naming), *corrections(plan, naming)]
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
        return clauses([_of_rows(steps, naming), *void])
    plain, before = naming, _unimplied(steps[:place], steps[place])
    head, later, naming = _head(steps[place:], naming)
    first = clauses([head, *(step_words(step, plain) for step in before), *void])
    then = clauses(step_words(step, naming, is_grouped=True) for step in later)
    return msg("{first}; {then}", first=first, then=then) if then else first


def _unimplied(steps: list[Step], grouping: Step) -> Iterator[Step]:
    assert isinstance(grouping, Aggregate)
    for step in steps:
        if not isinstance(step, Filter):
            yield step
        elif test := all_of(*(t for t in conjuncts(step.test) if not is_implied(t, grouping))):
            yield Filter(test)


def _of_rows(steps: list[Step], naming: Naming) -> Phrase:
    chosen = [step for step in steps if isinstance(step, Select)][-1:]
    rest = [step for step in steps if step not in chosen]
    rows: Phrase = msg("the rows")
    if rest and isinstance(take := rest[-1], Take) and take.by:
        noun = msg("row") if take.count == 1 or take.nth else msg("rows")
        rows, rest = msg("the {ranked}", ranked=ranking(take, naming, noun)), rest[:-1]
        if chosen:
            rows = msg("{columns} of {rows}", columns=naming.names(chosen[0].columns), rows=rows)
    elif chosen:
        rows = naming.names(chosen[0].columns)
    return clauses([rows, *(step_words(step, naming) for step in rest)])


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


def _head(steps: list[Step], naming: Naming) -> tuple[Phrase, list[Step], Naming]:
    """The first Aggregate, the steps that it leaves to be told, and the names to tell them by."""
    first, *later = steps
    assert isinstance(first, Aggregate)
    units = [Column(each.unit_column) for each in naming.meaning.measures if each.unit_column]
    is_amount = any(f.statistic not in ("count", "distinct") for f in parts(first.figures, Figure))
    apart = tuple(key for key in first.by if key in units and is_amount)
    each = msg("one figure for each {unit}", unit=naming.names(apart)) if apart else None
    if any(isinstance(step, Take | Filter) for step in later):  # their names are the answer
        later = [step for step in later if step != Select(first.by)]
    first = replace(first, by=tuple(key for key in first.by if key not in apart))
    if compared := _compared(first, later, naming):
        return clauses([compared[0], each]), later, compared[1]
    if not first.by and later and isinstance(chosen := later[0], Select):  # the rest led up to it
        first, later = replace(first, figures=chosen.columns), later[1:]
    words = step_words(first, naming)
    take = later[0] if later and isinstance(later[0], Take) else None
    if take and take.by and first.by and [identity(take.by)] == [*map(identity, first.figures)]:
        name = naming.name if take.count == 1 or take.nth else naming.things
        ranked = listed(name(key) for key in first.by if key not in take.within)
        take = replace(
            take, by=first.figures[0], within=tuple(k for k in take.within if k not in apart)
        )
        words, later = ranking(take, naming, ranked), later[1:]
    elif (
        later
        and isinstance(sort := later[0], Sort)
        and [identity(sort.by)] == [*map(identity, first.figures)]
    ):
        order = msg("highest first") if sort.descending else msg("lowest first")
        words, later = clauses([words, order]), later[1:]
    return clauses([words, each]), later, naming


def _compared(step: Aggregate, later: list[Step], naming: Naming) -> tuple[Phrase, Naming] | None:
    """One figure for several sides is named once, and then by its sides alone."""
    sides = Sides(step.figures, naming)
    if (
        len(sides.measures) != 1
        or len(sides.figures) < 2
        or not all(map(sides.own_test, sides.figures))
    ):
        return None
    names = {identity(figure): sides.heading(figure) for figure in sides.figures}
    by_side = replace(naming, aliases=names)
    whole = replace(step, figures=(replace(sides.figures[0], where=all_of(*sides.shared)),))
    tests = tuple(test for figure in sides.figures for test in conjuncts(sides.own_test(figure)))
    labelled = [unnamed(test) for test in tests if short_label(naming, test)]
    columns = listed(
        dict.fromkeys(
            say(naming.name(operands(t)[0]), naming.language) for t in labelled if operands(t)
        )
    )
    against = joined(names.values(), lambda a, b: msg("{side} against {other}", side=a, other=b))
    against = msg("{said} ({meant})", said=against, meant=columns) if columns else against
    is_narrowed = any(isinstance(each, Select) for each in later)
    more = tuple(f for f in step.figures if identity(f) not in names and not is_narrowed)
    with_more = msg("with {columns}", columns=by_side.names(more)) if more else None
    return clauses([step_words(whole, naming), against, with_more]), by_side
