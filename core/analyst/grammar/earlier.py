"""The last answer, and whether a question leans on it."""

from dataclasses import dataclass

from core.analyst.grammar.bag import Bag
from core.analyst.plan import Filter, Plan, Term
from core.analyst.reading.tokens import Token
from core.analyst.vocabulary import OPERATORS, words_of
from schemas.kinds import Cell

CHANGES = ("growth", "fall", "yearly_change", "step_change", "than", "versus", "difference")


@dataclass(frozen=True)
class Earlier:
    plan: Plan
    winners: tuple[Cell, ...]  # the groups that its ranking or threshold kept
    before: "Earlier | None" = None
    is_one_cell: bool = False

    @property
    def figure(self) -> Token | None:
        plan = self.plan
        measure = plan.measures[0] if plan.measures else None
        if measure and measure.term and measure.aggregate not in ("count", "distinct"):
            return Token("figure", term=measure.term, over=measure.over)
        by = plan.pick.by if plan.pick else None
        return Token("figure", term=by) if by and plan.show else None

    @property
    def ranking(self) -> "Earlier":
        """After "how much was that?", "and the lowest?" goes back to the ranking."""
        before, plan = self.before, self.plan
        is_aside = before and before.winners and not (plan.groups or plan.pick)
        return before if before and is_aside and before.rows[-1] in plan.filters else self

    @property
    def dates(self) -> Term | None:
        """The dates that its period was of."""
        return next((each.term for each in self.plan.parts(Filter) if each.period), None)

    @property
    def rows(self) -> tuple[Filter, ...]:
        """What "those" are."""
        plan = self.plan
        won = [Filter(term=plan.groups[0], values=self.winners)] if self.winners else []
        part = plan.measures[0].part if plan.measures else ()
        return (*plan.filters, *part, *won)


def is_fragment(bag: Bag, marks: set[str], known: tuple[Term, ...] = ()) -> bool:
    """It leans on an earlier question. `known` are the columns that that one was about."""
    named = {t.term for t in bag.all("ask", "label") if not bag.follows(t, "all")} - set(known)
    nouns = [token for token in bag.all("rows") if token.word != "counter"]
    figures = [
        t
        for t in bag.all("figure", "basis")
        if t.word != "verb" and (t.text.isascii() or len(t.text) > 1)
    ]
    figures = [
        t for t in figures if "sum" not in OPERATORS.get(words_of(t.text), [])
    ]  # "the total"
    has_subject = bool(named or nouns or figures)
    is_narrowed = bool(bag.all("filter", "limit", "group", "ask"))
    asks = bool(bag.all("count", "howmuch", "list", "sum", "whether", "ask", "which", *CHANGES))
    is_unmeasured = (
        bag.all("most", "fewest")
        and len(named) == 1
        and not bag.all("figure", "rows", "filter", "limit", "count", "verb")
    )
    is_one_sided = bag.all(*CHANGES) and not has_subject and len(bag.all("filter")) < 2
    if "refer" in marks or is_unmeasured or is_one_sided:
        return True
    if "again" in marks:
        return not (has_subject and is_narrowed and asks)
    if not has_subject and _is_elliptical(bag):
        return True
    return not (has_subject or (asks and (is_narrowed or bag.all("label", "whether", *CHANGES))))


def _is_elliptical(bag: Bag) -> bool:
    """ "How much without returns?" and "how many were late?" do not say of what."""
    heads = bag.all("count", "howmuch")
    if not heads or bag.all("figure", "verb", "label", "ask", "unit", "whether", *CHANGES):
        return False
    at = bag.place(heads[0])
    counted = [t for t in bag.line[at + 1 :][:2] if t.role == "filter"]
    return not any(  # "how many laptops" does
        bag.follows(t, "count", "howmuch", "counter") and not (t.period or t.filters[0].negated)
        for t in counted
    )
