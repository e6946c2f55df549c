"""A Plan as a Program: readable pandas, the sentence that it fills, and the Plan in words."""

from pathlib import Path

from core.analyst.emit.comparing import write_comparison
from core.analyst.emit.grouping import write_groups
from core.analyst.emit.headings import without_heading_filters
from core.analyst.emit.listing import write_figures, write_rows
from core.analyst.emit.overviews import write_overview
from core.analyst.emit.script import Script, literal
from core.analyst.emit.selection import compared, selected, term_code, write_join, write_pick
from core.analyst.plan import Bound, Measure, Plan, Term
from core.analyst.restating import restate, spoken_scope
from core.analyst.validation import columns_of, validate
from core.evidence.inquiry import Inquiry
from schemas.message import msg
from schemas.program import ChartSpec, Program


def compile_plan(plan: Plan, inquiry: Inquiry) -> Program:
    """Raises `PlanError` for a Plan that does not fit its table."""
    script = Script(columns_of(plan, inquiry.tables), inquiry.language)
    if plan.subject == "data":
        validate(plan, script.columns)
        sentence, understood = _write_data(script, without_heading_filters(plan), inquiry)
    else:
        sentence, understood = write_overview(script, plan)
    stem = Path(inquiry.tables[plan.table].info.file).stem
    name = f"{stem}-result" if plan.subject == "data" else plan.subject
    return Program(
        code="\n".join(script.lines),
        table=plan.table,
        subject=plan.subject,
        answer=script.template(script.words.say(msg("{sentence}.", sentence=sentence))),
        understood_as=script.template(understood),
        chart=_chart(plan, script),
        percents=script.percents,
        units=script.units,
        export=f"{name}.{plan.export}" if plan.export else None,
        old_plan=plan.model_dump(mode="json", exclude_defaults=True),
    )


def write_selection(script: Script, plan: Plan, inquiry: Inquiry) -> None:
    """Leaves in `rows` what the join, the filters and the pick select."""
    own = {column.name for column in inquiry.tables[plan.table].info.columns}
    named = dict.fromkeys(name for term in plan.parts(Term) for name in term.columns)
    if plan.join:
        write_join(script, plan.join, [name for name in named if name not in own])
    script.add(f"rows = {selected(script, plan.filters, 'data' if plan.join else 'df')}")
    if plan.pick:
        write_pick(script, plan.pick)


def _write_data(script: Script, plan: Plan, inquiry: Inquiry) -> tuple[str, str]:
    write_selection(script, plan, inquiry)
    _write_derived(script, plan)
    words = script.words
    script.scope, further_scope = spoken_scope(plan, words)
    if plan.comparison:
        sentence = write_comparison(script, plan, plan.comparison)
    elif plan.groups:
        sentence = write_groups(script, plan)
    elif plan.measures:
        sentence = write_figures(script, plan)
    else:
        sentence = write_rows(script, plan)
    if script.scope:
        sentence = words.say(msg("for {scope}, {sentence}", scope=script.scope, sentence=sentence))
    if plan.check:
        verdict = _write_check(script, plan, plan.check)
        rest = sentence[:1].upper() + sentence[1:]
        sentence = words.say(msg("{lead}. {rest}", lead=verdict, rest=rest))
    if further_scope:
        sentence = words.say(msg("{sentence} ({scope})", sentence=sentence, scope=further_scope))
    return sentence, restate(plan, words)


def _write_derived(script: Script, plan: Plan) -> None:
    terms = [*plan.show, *plan.groups, plan.pick.by if plan.pick and plan.show else None]
    terms += [t for m in plan.parts(Measure) for t in (m.term, m.per, m.over)]
    for term in dict.fromkeys(terms):
        if term and term.op not in ("column", "heading"):
            added = f"{literal(script.name(term))}: {term_code(term, 'rows')}"
            script.add(f"rows = rows.assign(**{{{added}}})")


def _write_check(script: Script, plan: Plan, check: Bound) -> str:
    """There is no verdict on a figure that is missing."""
    if plan.count_groups or (plan.comparison and not plan.groups):
        test, known = compared("result", check.test, check.values), "pd.notna(result)"
    elif plan.groups:
        test, known = f"result.index.isin({literal(check.values)}).any()", "len(result)"
    else:
        script.add("detail = result", "outcome = result.iloc[:, 0].dropna()")
        test, known = f"({compared('outcome', check.test, check.values)}).any()", "len(outcome)"
    verdict = script.slot("verdict", f"bool({test}) if {known} else None")
    script.add("result = verdict")
    return verdict


def _chart(plan: Plan, script: Script) -> ChartSpec | None:
    if script.chart_title is None:
        return ChartSpec(kind=plan.chart) if plan.chart else None
    kind = plan.chart or ("grouped_bar" if plan.groups[0].op == "column" else "line")
    return ChartSpec(kind=kind, title=script.chart_title, unit=script.units.get("detail"))
