"""Code that selects the rows: the join, the filters and the pick."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import date, timedelta

from core.analyst.emit.script import Script, literal
from core.analyst.plan import Filter, Join, Period, Pick, Rank, Term
from schemas.kinds import Cell

FREQUENCIES = {"year": "Y", "quarter": "Q", "month": "M", "week": "W", "day": "D"}
DATE_PARTS = {
    "year": '.dt.to_period("Y")',
    "quarter": '.dt.to_period("Q")',
    "month": '.dt.to_period("M")',
    "week": '.dt.to_period("W").dt.start_time',
    "day": ".dt.normalize()",
    "weekday": ".dt.day_name()",
}


def term_code(term: Term, frame: str) -> str:
    cells = [f"{frame}[{literal(name)}]" for name in term.columns]
    if term.op == "plus":
        return f"{frame}[{literal(term.columns)}].sum(axis=1, min_count=1)"
    if term.op == "days":
        return f"(({cells[-1]} - {cells[0]}) / pd.Timedelta(days=1))"
    if term.op == "over":
        return f"({cells[0]} / {cells[-1]}.replace(0, np.nan))"
    if term.op == "minus":  # an empty cell counts as nothing, as in Excel
        return cells[0] + "".join(f".sub({cell}, fill_value=0)" for cell in cells[1:])
    if term.op == "times":
        return f"({' * '.join(cells)})"
    return cells[0] + DATE_PARTS.get(term.op, "")


def write_join(script: Script, join: Join, wanted: Sequence[str]) -> None:
    key = literal(join.other_key)
    script.add(
        f"lookup = tables[{literal(join.table)}].dropna(subset={key}).set_index({key})",
        f'data = df.join(lookup[{literal(wanted)}], on={literal(join.key)}, validate="m:1")',
    )


def selected(script: Script, filters: Sequence[Filter], frame: str) -> str:
    return f"{frame}[{mask(script, filters, frame)}]" if filters else frame


def mask(script: Script, filters: Sequence[Filter], frame: str) -> str:
    tests = [test for each in filters for test in _signed(script, each, frame)]
    return tests[0] if len(tests) == 1 else " & ".join(f"({test})" for test in tests)


def _signed(script: Script, condition: Filter, frame: str) -> list[str]:
    tests = _tests(script, condition, frame)
    if not condition.negated:
        return tests
    return ["~(" + (tests[0] if len(tests) == 1 else " & ".join(f"({t})" for t in tests)) + ")"]


def _tests(script: Script, condition: Filter, frame: str) -> list[str]:
    term, test, values = condition.term, condition.test, condition.values
    if term is None:
        return [f"{frame}.isna().any(axis=1)" if test == "empty" else f"{frame}.duplicated()"]
    cells = term_code(term, frame)
    if condition.period:
        return _period_tests(script, condition.period, cells, term)
    if condition.other or condition.overall or condition.like:
        return _relative_tests(script, condition, term, frame)
    if test == "empty":
        return [f"{cells}.isna()"]
    if test == "repeated":
        return [f"{cells}.duplicated(keep=False) & {cells}.notna()"]
    if test == "listed":
        return [f"{cells}.isin(tables[{literal(values[0])}][{literal(values[1])}].dropna())"]
    if test in ("contains", "starts", "ends"):
        is_text = script.columns[term.column].kind in ("text", "id")
        text = cells if is_text else f"{cells}.astype(str)"
        return [" | ".join(_text_test(text, test, str(value)) for value in values)]
    if term.op in ("year", "quarter", "month"):
        cells, values = f"{cells}.astype(str)", tuple(map(str, values))
    elif term.op in ("column", "day", "week") and script.columns[term.column].is_date:
        cells = f'{cells}.dt.strftime("%Y-%m-%d")'
    return [compared(cells, test, values)]


def compared(cells: str, test: str, values: Sequence[Cell]) -> str:
    if test == "between":
        return f"({cells} >= {literal(values[0])}) & ({cells} <= {literal(values[-1])})"
    if test == "is" and len(values) != 1:
        return f"{cells}.isin({literal(values)})"
    return f"{cells} {'==' if test == 'is' else test} {literal(values[0])}"


def _text_test(cells: str, test: str, text: str) -> str:
    if test == "contains":
        return f"{cells}.str.contains({literal(text)}, case=False, regex=False, na=False)"
    return f"{cells}.str.lower().str.{test}with({literal(text.lower())}, na=False)"


def _relative_tests(script: Script, condition: Filter, term: Term, frame: str) -> list[str]:
    cells, sign = term_code(term, frame), "==" if condition.test == "is" else condition.test
    if condition.other:
        return [f"{cells} {sign} {term_code(condition.other, frame)}"]
    if condition.overall:
        return [f"{cells} {sign} {cells}.{condition.overall}()"]
    those = mask(script, condition.like, frame)
    if condition.test == "having":
        return [f"{cells}.isin({cells}[{those}].dropna())"]
    if condition.test == "is":
        return [f"{cells}.isin({cells}[{those}].dropna())", f"~({those})"]
    return [f"{cells} {sign} {cells}[{those}].{'max' if '>' in sign else 'min'}()"]


def _period_tests(script: Script, period: Period, cells: str, term: Term) -> list[str]:
    tests, period = [], _as_dates(period)
    if period.unit:
        first, last = _days_from_today(script, period, FREQUENCIES[period.unit])
        tests.append(f"{cells}.dt.normalize().between({first}, {last})")
    if period.year:
        tests.append(f"{cells}.dt.year == {period.year}")
    if period.months:
        tests.append(compared(f"{cells}.dt.month", "is", period.months))
    if period.start:
        tests.append(f'{cells} >= "{period.start}"')
    if period.end and script.columns[term.column].kind == "date":
        tests.append(f'{cells} <= "{period.end}"')
    elif period.end:
        tests.append(f'{cells} < "{period.end + timedelta(days=1)}"')
    return tests or [f"{cells}.notna()"]


def _as_dates(period: Period) -> Period:
    """Two comparisons are several times quicker than taking every date apart."""
    year, months = period.year, period.months or tuple(range(1, 13))
    is_unbroken = months == tuple(range(months[0], months[-1] + 1))
    if not year or not is_unbroken or period != Period(year=year, months=period.months):
        return period
    last = date(year, months[-1], monthrange(year, months[-1])[1])
    return Period(start=date(year, months[0], 1), end=last)


def _days_from_today(script: Script, period: Period, frequency: str) -> tuple[str, str]:
    """Counted in the code, so that a saved answer stays right tomorrow."""
    known = list(script.words.dates)
    number = known.index(period) if period in known else len(known)
    first, last = (f"{end}_day{f'_{number + 1}' if number else ''}" for end in ("first", "last"))
    if period not in known:
        start, end = (f'(today.to_period("{frequency}") {step:+})' for step in period.steps)
        script.words.dates[period] = (
            script.slot(first, f"{start}.start_time"),
            script.slot(last, "today" if period.until_today else f"{end}.end_time.normalize()"),
        )
    return first, last


def ranked(figures: str, rank: Rank) -> str:
    """The entries of a Series that hold the places, in order, with all that tie for one."""
    if rank.count is None:
        return f'{figures}.sort_values(ascending={not rank.largest}, kind="stable")'
    best = f"{figures}.dropna().{'nlargest' if rank.largest else 'nsmallest'}"
    if rank.nth and rank.count > 1:
        return f"{figures}[{figures}.isin({best}({rank.count}).iloc[{rank.count - 1}:])]"
    return f'{best}({rank.count}, keep="all")'


def ranked_within(figures: str, groups: str, rank: Rank) -> str:
    """The same inside each group, where `groups` is the argument to `groupby`."""

    def place(method: str) -> str:
        return f'{figures}.groupby({groups}).rank("{method}", ascending={not rank.largest})'

    held = f"{place('min')} <= {rank.count}"
    held = f"({held}) & ({place('max')} >= {rank.count})" if rank.nth else held
    return f"{figures}[{held}].sort_values(ascending={not rank.largest})"


def write_pick(script: Script, pick: Pick) -> None:
    rank = pick.rank
    if pick.beside:
        script.add(f"marked = {mask(script, pick.beside, 'rows')}")
        if pick.onward:
            passed = "marked[::-1].cummax()[::-1]" if pick.step > 0 else "marked.cummax()"
            script.add(f"rows = rows[~{passed} & marked.any()]")
        else:
            script.add(f"rows = rows[marked.shift({pick.step}, fill_value=False) & ~marked]")
    elif pick.by:
        scores = term_code(pick.by, "rows")
        if pick.near is not None:
            scores = f"({scores} - {literal(pick.near)}).abs().round(9)"
        kept = ranked("scores", rank)
        if pick.within and rank.count:
            kept = ranked_within("scores", term_code(pick.within, "rows"), rank)
        script.add(f"scores = {scores}", f"rows = rows.loc[{kept}.index]")
    else:
        start = rank.count - 1 if rank.nth and rank.count else ""
        order = ".iloc[::-1]" if rank.largest else ""
        script.add(f"rows = rows{order}.iloc[{start}:{rank.count or ''}]")
