"""One step in words."""

from core.plan.words.conditions import is_test
from core.plan.words.names import Naming
from core.plan.words.nouns import counter
from core.plan.words.phrases import Phrase, clauses, commas, joined, listed, say, shortened
from core.plan.words.statistics import ordinal
from schemas.message import msg
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    Key,
    LookUp,
    Match,
    Plan,
    Rule,
    Select,
    Show,
    Sort,
    Split,
    Step,
    Take,
    Unpivot,
)

COUNTS = ("次数", "天数", "人数", "件数", "数量")  # which are 最多, where other figures are 最高


def step_words(step: Step, naming: Naming, is_grouped: bool = False) -> Phrase:
    """Empty for a step that changes nothing to be seen. `is_grouped` is after an Aggregate."""
    match step:
        case Filter(test=test):
            words = naming.condition(test)
            those = msg("only those where {test}", test=words)
            return those if is_grouped else msg("where {test}", test=words)
        case Aggregate():
            return _aggregate(step, naming, is_grouped)
        case Derive(columns=columns):
            return msg("with {columns}", columns=naming.names(columns))
        case Select(columns=(test,)) if is_test(test):
            return msg("whether {test}", test=naming.condition(test))
        case Select(columns=columns):
            return msg("giving {columns}", columns=naming.names(columns))
        case Sort(by=by, descending=descending):
            down = msg("by {x} from the highest", x=naming.name(by))
            return down if descending else msg("by {x} from the lowest", x=naming.name(by))
        case Take():
            return ranking(step, naming)
        case Show(across=across, totals=totals):
            pivot = msg("{key} across", key=naming.name(across)) if across else None
            return clauses([pivot, msg("with totals") if totals else None])
        case LookUp() | Match():
            return _joined(step, naming)
    return _reshaped(step)


def ranking(take: Take, naming: Naming, groups: Phrase = "") -> Phrase:
    """With `groups`, what is ranked is named: "Region with the highest total Sales"."""
    n = take.count
    if take.by is None:
        words = _by_position(take)
    elif n == 1 or take.nth:
        x = naming.name(take.by)
        words = extreme(x, take.largest, naming.is_date(take.by), n)
        words = msg("{group} with the {extreme}", group=groups or msg("the one"), extreme=words)
    elif groups:
        x = naming.name(take.by)
        many = f"{n}{counter(say(groups, 'zh'))}" if naming.language == "zh" else n
        top = msg("top {n} {groups} by {x}", n=many, groups=groups, x=x)
        bottom = msg("bottom {n} {groups} by {x}", n=many, groups=groups, x=x)
        words = top if take.largest else bottom
    else:
        top = msg("top {n} by {x}", n=n, x=naming.name(take.by))
        words = top if take.largest else msg("bottom {n} by {x}", n=n, x=naming.name(take.by))
    if take.within:
        words = msg("{figure} within each {group}", figure=words, group=naming.names(take.within))
    return words if take.ties or take.by is None else msg("{ranking}, no ties", ranking=words)


def extreme(x: Phrase, largest: bool, is_date: bool = False, place: int = 1) -> Phrase:
    """As it stands after "the": "highest sales", "2nd lowest cost"."""
    if place > 1:
        high = msg("{nth} highest {score}", nth=ordinal(place), score=x)
        return high if largest else msg("{nth} lowest {score}", nth=ordinal(place), score=x)
    if not str(x).isascii() and say(x, "zh").endswith(COUNTS):
        return msg("most {things}", things=x) if largest else msg("fewest {things}", things=x)
    if is_date:
        return msg("latest {score}", score=x) if largest else msg("earliest {score}", score=x)
    return msg("highest {score}", score=x) if largest else msg("lowest {score}", score=x)


def _by_position(take: Take) -> Phrase:
    if take.count == 1:
        return msg("the last one") if take.largest else msg("the first one")
    if take.nth:
        nth = ordinal(take.count)
        return msg("the {nth} from the end", nth=nth) if take.largest else msg("the {nth}", nth=nth)
    return msg("the last {n}", n=take.count) if take.largest else msg("the first {n}", n=take.count)


def _aggregate(step: Aggregate, naming: Naming, is_grouped: bool) -> Phrase:
    figures, keys = naming.names(step.figures), naming.names(step.by)
    if not step.by and len(step.figures) == 1 and is_test(step.figures[0]):
        return msg("whether {test}", test=figures)
    if not step.figures:
        return msg("each different {key}", key=keys)
    if is_grouped:
        is_count = [getattr(each, "of", each) for each in step.figures] == [None]
        figures = msg("how many there are") if is_count else msg("then {figures}", figures=figures)
    return msg("{figures} by {keys}", figures=figures, keys=keys) if step.by else figures


def _joined(step: LookUp | Match, naming: Naming) -> Phrase:
    other = naming.within(step.source.table)

    def key(each: Key) -> Phrase:
        own, theirs = naming.name(each.own), other.name(each.other)
        return own if own == theirs else msg("{a} {sign} {b}", a=own, sign="=", b=theirs)

    def rule(each: Rule) -> Phrase:
        near = (
            [msg("{date} within {n} days", date=key(each.near), n=each.days)] if each.near else []
        )
        return listed([*map(key, each.on), *near])

    table = _source(step.source, other)
    if isinstance(step, Match):
        rules = joined(map(rule, step.rules), lambda a, b: msg("{a}, then on {b}", a=a, b=b))
        return msg("paired with {table} on {keys}", table=table, keys=rules)
    keys = listed(map(key, step.on))
    what = other.names(step.columns) or msg("details")
    return msg("with {what} looked up in {table} by {keys}", what=what, table=table, keys=keys)


def _source(plan: Plan, naming: Naming) -> Phrase:
    steps = clauses(step_words(step, naming) for step in plan.steps)
    return msg("{said} ({meant})", said=plan.table, meant=steps) if steps else plan.table


def _reshaped(step: Unpivot | Split) -> Phrase:
    if isinstance(step, Split):
        return msg("taking each item in {column} separately", column=step.column)
    columns: list[Phrase] = [*step.columns]
    names = commas(shortened(columns)) if columns[3:] else listed(columns)
    return msg("across the columns {columns}", columns=names)
