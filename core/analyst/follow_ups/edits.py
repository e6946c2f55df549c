"""Changes to an earlier Plan's steps: another test, figure, breakdown or place."""

from dataclasses import replace

from core.analyst.composing.groups import RANKS
from core.analyst.composing.measures import take_figures, totalled, usual_figure, where
from core.analyst.composing.query import Query
from core.analyst.composing.rankings import take_rank
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import STATISTICS, is_total, with_statistic
from core.analyst.tables.shaping import Steps
from schemas.expression import Figure
from schemas.plan import Aggregate, Filter, Select, Show, Sort, Step, Take
from schemas.trees import figures_in, parts, replaced


def grouping_in(steps: Steps) -> Aggregate | None:
    return next((step for step in steps if isinstance(step, Aggregate)), None)


def with_figure(reader: Reader, steps: Steps) -> Steps:
    grouping = grouping_in(steps)
    old = next(iter(parts(grouping, Figure)), None)
    named = take_figures(reader)
    if not named and (word := reader.first(*STATISTICS)):
        if old is None or old.of is None or old.statistic == "distinct":
            if word.kind == "sum" and grouping and grouping.by:
                return (*steps[: steps.index(grouping)], Aggregate(grouping.figures))
            return _summed_up(reader, steps, word)
        if word.kind == "sum" and old.statistic == "sum" and grouping and grouping.by:
            return (*steps[: steps.index(grouping)], Aggregate((old,)))
        reader.drop(word)
        new = with_statistic(reader, word, old.of)
        return replaced(
            steps,
            {
                f: replace(new, where=f.where) if isinstance(new, Figure) else new
                for f in parts(grouping, Figure)
                if f.of == old.of
            },
        )
    if not named:
        return steps
    if grouping is None or old is None:
        return _with_columns(reader, steps, named)
    figures = [each.expression if is_total(each) else None for each in named]
    keeps = (
        old.statistic in ("mean", "median", "min", "max")
        and not reader.has(*STATISTICS)
        and not reader.has("also")
    )
    made = [
        f or (replace(old, of=each.of, where=None) if keeps else totalled(reader, each))
        for f, each in zip(figures, named, strict=True)
    ]
    if reader.has("also") or made[1:]:
        wider = replace(grouping, figures=tuple(dict.fromkeys((*grouping.figures, *made))))
        steps = replaced(steps, {grouping: wider})
        if any(isinstance(step, Select | Show) for step in steps) or not grouping.by:
            return tuple(
                replace(s, columns=(*s.columns, *made)) if isinstance(s, Select) else s
                for s in steps
            )
        return (*steps, Show(), Select((*grouping.by, *made)))
    return replaced(
        steps,
        {
            f: where(made[0], f.where)
            for f in parts(grouping, Figure)
            if (f.statistic, f.of) == (old.statistic, old.of)
        },
    )


def _summed_up(reader: Reader, steps: Steps, word: Mention) -> Steps:
    kept = tuple(
        step
        for step in steps
        if (isinstance(step, Filter) and not figures_in(step.test))
        or (isinstance(step, Take) and not grouping_in(steps))
    )
    reader.line.append(Mention("howmuch"))
    return (*kept, Aggregate((totalled(reader, usual_figure(reader, Query())),)))


def _with_columns(reader: Reader, steps: Steps, named: list[Mention]) -> Steps:
    take = next((step for step in steps if isinstance(step, Take)), None)
    select = next((step for step in steps if isinstance(step, Select)), None)
    if any(map(is_total, named)) or select is None:
        kept = (step for step in steps if isinstance(step, Filter | Take))
        return (*kept, Aggregate(tuple(totalled(reader, each) for each in named)))
    columns = tuple(each.expression for each in named)
    if take and take.by and not reader.has("also", "refer"):
        return replaced(steps, {take.by: columns[0]})
    return replaced(steps, {select: Select((*select.columns * reader.has("also"), *columns))})


def with_groups(reader: Reader, steps: Steps) -> Steps:
    groups = [each for each in reader.all("group") if each.name != "divisor"]
    grouping = grouping_in(steps)
    if way := reader.take("ascending", "descending", "sort"):
        reader.take_all("ascending", "descending", "sort", "by")
        steps = _sorted(steps, way.kind != "ascending")
    if not groups:
        return steps
    if grouping is None:
        raise UnreadableError
    reader.drop(*groups)
    keys = tuple(each.expression for each in groups)
    is_instead = reader.has("again") and not reader.has("also", "refer")
    if grouping.by and (
        is_instead if reader.has("again", "also", "refer") else not reader.either()
    ):
        return replaced(steps, {grouping.by[-1]: keys[0]})
    at = steps.index(grouping)
    later: list[Step] = []
    for step in steps[at + 1 :]:
        if isinstance(step, Select):
            later.append(
                Select((*grouping.by, *keys, *(c for c in step.columns if c not in grouping.by)))
            )
        elif isinstance(step, Take):
            later.append(replace(step, within=(*step.within, *keys)))
        elif isinstance(step, Aggregate):
            later.append(replace(step, by=(*step.by, *keys)))
        elif not isinstance(step, Sort):
            later.append(step)
    wider = replace(grouping, by=tuple(dict.fromkeys((*grouping.by, *keys))))
    if len(wider.by) == 2 and not later and len(grouping.figures) == 1:
        later.append(Show(wider.by[-1]))
    elif not grouping.by and not later and groups[0].field and not groups[0].field.periods:
        later.append(Sort(grouping.figures[0], descending=True))
    return (*steps[:at], wider, *later)


def _sorted(steps: Steps, descending: bool) -> Steps:
    grouping = grouping_in(steps)
    if grouping is None or not grouping.figures:
        raise UnreadableError
    kept = [step for step in steps if not isinstance(step, Sort)]
    at = next((n for n, step in enumerate(kept) if isinstance(step, Show | Select)), len(kept))
    return (*kept[:at], Sort(grouping.figures[0], descending), *kept[at:])


def with_rank(reader: Reader, steps: Steps, labels: list[Mention]) -> Steps:
    take, grouping = next(step for step in steps if isinstance(step, Take)), grouping_in(steps)
    figures, number = reader.all("figure"), reader.first("number")
    has_way = any(each.kind != "ordinal" for each in reader.all(*RANKS))
    reader.drop(*labels)
    labels = [each for each in labels if each.text not in ("名", "位")]
    if reader.take("next"):
        reader.take_all(*RANKS, "number")
        new = replace(take, count=take.count + 1, nth=True)
    elif rank := take_rank(reader):
        count = rank.count or (1 if take.nth else take.count)
        new = replace(
            take, count=count, nth=rank.nth, largest=rank.largest if has_way else take.largest
        )
        reader.line += [each for each in figures if each not in reader.line]
    elif number and number.number:
        reader.drop(number)
        new = replace(take, count=int(number.number.value), nth=False)
    else:
        raise UnreadableError
    turned = {
        step: replace(step, descending=new.largest) for step in steps if isinstance(step, Sort)
    }
    steps = replaced(steps, {take: new, **turned})
    for label in labels:
        if grouping and grouping.by and label.of not in grouping.by:
            steps = replaced(steps, {grouping.by[-1]: label.of})
        elif not grouping and label.field and not reader.view.names_rows(label.field):
            raise UnreadableError
    return steps
