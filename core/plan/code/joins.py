"""Code for the steps that bring in another table. Neither repeats a row, so totals hold."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.plan.code.conditions import needs_folding
from core.plan.code.expressions import Writer
from core.plan.code.script import Frame, Origin, Script, Watch, mapping
from core.plan.code.steps import note_rows
from core.plan.code.tracing import origin, through
from core.plan.shape import Shape
from schemas.expression import Expression, Other, Paired
from schemas.message import Message, counted
from schemas.plan import Key, LookUp, Match


def looked_up(script: Script, frame: Frame, step: LookUp, other: Frame, after: Shape) -> Frame:
    own, theirs = Writer(script, frame), Writer(script, other)
    ours_code, theirs_code = _keys(own, theirs, step.on)
    keys = script.new("keys", f"pd.DataFrame({mapping(theirs_code)})")
    own_keys = f"pd.DataFrame({mapping(ours_code)})"
    found = script.new("found", f"{script.helper('looked_up')}({own_keys}, {keys})")
    names, origins, codes = _brought(frame, theirs, after, found)
    # Rows that repeat a key stand for one another only if they agree, and hold no amount.
    rivals = f"{keys}.dropna()"
    if not any(f.is_number for f in after.fields if f.expression not in frame.names):
        rivals = f"{rivals}.assign(**{mapping(codes)}).drop_duplicates()[list({keys})]"
    repeats = f"{rivals}.pipe(lambda keys: keys[keys.duplicated(keep=False)]).index"
    table = step.source.table
    script.watches += [
        Watch(script.new("repeats", f"{found}.isin({repeats}).sum()"), _repeats(table), True),
        Watch(script.new("unmatched", f"({found} < 0).sum()"), _unmatched(table)),
    ]
    table, index = frame.variable, f"{frame.variable}.index"
    codes = {name: f"{code}.reindex({found}).set_axis({index})" for name, code in codes.items()}
    variable = script.update(table, f"{table}.assign(**{mapping(codes)})")
    return replace(
        frame, variable=variable, shape=after, names=names, origins={**frame.origins, **origins}
    )


def matched(script: Script, frame: Frame, step: Match, other: Frame, after: Shape) -> Frame:
    own, theirs, rules = Writer(script, frame), Writer(script, other), []
    note_rows(script, frame)
    for rule in step.rules:
        ours_code, theirs_code = _keys(own, theirs, rule.on)
        pair = script.helper("paired_near" if rule.near else "paired")
        if rule.near:
            ours_code["day"] = own.series(rule.near.own)
            theirs_code["day"] = theirs.series(rule.near.other)
            pair = f"lambda own, other: {pair}(own, other, {rule.days})"
        sides = (f"pd.DataFrame({mapping(codes)})" for codes in (ours_code, theirs_code))
        rules.append(f"    ({pair}, {', '.join(sides)}),\n")
    indexes = f"{frame.variable}.index, {other.variable}.index"
    pairs = script.new("pairs", f"{script.helper('matched')}({indexes}, [\n{''.join(rules)}])")
    first, second = f'{pairs}["own"]', f'{pairs}["other"]'
    names, origins, codes = _brought(frame, theirs, after, second)
    codes = {name: f"{code}.reindex({second}).array" for name, code in codes.items()}
    names[Paired()] = script.heading(Paired(), names.values())
    codes[names[Paired()]] = f'{pairs}["rule"]'
    code = f"{frame.variable}.reindex({first}).reset_index(drop=True).assign(**{mapping(codes)})"
    origins |= {each: through(origin(own, each), first) for each in frame.names if each != Paired()}
    both = through(frame.rows, first), through(other.rows, second)
    return Frame(
        script.update(frame.variable, code),
        after,
        names,
        lambda rows: [*both[0](rows), *both[1](rows)],
        origins,
        kept=frame.kept,
        is_counted=True,
    )


def _keys(
    own: Writer, theirs: Writer, keys: Sequence[Key]
) -> tuple[dict[str, str], dict[str, str]]:
    ours_code: dict[str, str] = {}
    theirs_code: dict[str, str] = {}
    for number, key in enumerate(keys, 1):
        fields = own.field(key.own), theirs.field(key.other)
        by_day = len({field.kind for field in fields}) > 1 and all(f.is_date for f in fields)
        for codes, writer, side in ((ours_code, own, key.own), (theirs_code, theirs, key.other)):
            if needs_folding(*fields):
                codes[f"key {number}"] = f"{own.script.helper('folded')}({writer.text(side)})"
            else:
                codes[f"key {number}"] = writer.comparable(side) + ".dt.normalize()" * by_day
    return ours_code, theirs_code


def _brought(
    frame: Frame, theirs: Writer, after: Shape, found: str
) -> tuple[dict[Expression, str], dict[Expression, Origin], dict[str, str]]:
    """The new frame's names, and the new columns' origins and their code in the other frame."""
    names, codes, script = dict(frame.names), {}, theirs.script
    origins: dict[Expression, Origin] = {}
    for field in after.fields:
        if isinstance(column := field.expression, Other) and column not in names:
            names[column] = script.heading(column, names.values())
            codes[names[column]] = theirs.exact(column.of)
            origins[column] = through(origin(theirs, column.of), found)
    return names, origins, codes


def _repeats(table: str) -> Callable[[int], Message]:
    return lambda count: counted(
        "{count} row matches several rows of {table}, so there is no one value to look up.",
        "{count} rows match several rows of {table}, so there is no one value to look up.",
        count,
        table=table,
    )


def _unmatched(table: str) -> Callable[[int], Message]:
    return lambda count: counted(
        "{count} row had no match in {table}.",
        "{count} rows had no match in {table}.",
        count,
        table=table,
    )
