"""An outcome as its tellers see it, with the words for what its figures are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.plan.words.labels import own_name
from core.plan.words.nouns import counter, in_plural
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, commas, say
from core.plan.words.statistics import per_group, plain
from core.plan.words.steps import extreme, ranking
from core.plan.words.telling.quoting import Quoting
from core.plan.words.telling.scope import scoped
from schemas.expression import During, Expression, Figure, Named
from schemas.message import Message, counted, msg
from schemas.plan import Aggregate, Take
from schemas.trees import conjuncts, identity, unnamed

MOST_NAMED = 5


@dataclass(frozen=True)
class Told:
    sentences: Sequence[Phrase | None]
    title: Phrase | None = None  # the finding, for a chart; it holds no figure
    has_total: bool = False  # the first sentence gives the total of all the rows


class Story(Quoting):
    def scoped(self, what: Phrase, *more: Expression, is_things: bool = False) -> Phrase:
        """With the rows that it is about: "sales for North in March 2025"."""
        return self._scoped(what, self.tests, more, is_things)

    def _scoped(
        self, what: Phrase, tests: list[Expression], more: Sequence[Expression], is_things: bool
    ) -> Phrase:
        what = scoped(self.naming, what, [*tests * self.is_scoped, *more], is_things)
        for test in map(unnamed, self.periods_shown * self.is_scoped):
            if isinstance(test, During):
                what = msg("{figure} {when}", figure=what, when=when(test.period))
        for take in (step for step in self.before if self.grouping and isinstance(step, Take)):
            rows = self.row if take.count == 1 or take.nth else in_plural(self.row, self.language)
            ranked = ranking(replace(take, ties=True), self.naming, rows)
            among = (
                msg("among the {ranked}", ranked=ranked)
                if take.by
                else msg("among {some}", some=ranked)
            )
            what = msg("{figure} {qualifier}", figure=what, qualifier=among)
        return what

    def with_tests(self, what: Phrase) -> Phrase:
        """For a sentence that names its own period."""
        return (
            scoped(self.naming, what, self.tests * self.is_scoped)
            if self.periods_shown
            else self.scoped(what)
        )

    def without_rivals(self, what: Phrase) -> Phrase:
        return self._scoped(
            what, [test for test in self.tests if test not in self.rivals], (), False
        )

    def subject(self, figure: Expression) -> Phrase:
        """ "Sales", but "the number of orders"."""
        is_bare = getattr(identity(figure), "statistic", "sum") == "sum" or isinstance(
            figure, Named
        )
        return self.measure(figure) if is_bare else msg("the {ranked}", ranked=self.measure(figure))

    def measure(self, figure: Expression) -> Phrase:
        """Without the word "total". After a second grouping, it is about groups and not rows."""
        steps = [step for step in self.shown_steps if isinstance(step, Aggregate)]
        if not (
            steps and self.grouping and isinstance(figure, Figure) and figure in steps[-1].figures
        ):
            is_rows = figure == Figure("count")
            rows = msg("number of {things}", things=in_plural(self.row, self.language))
            return rows if is_rows else plain(self.naming, figure)
        keys = [key for key in self.grouping.by if key not in (*steps[-1].by, *self.apart)]
        if figure.of is None:
            things = self.naming.things(keys[0]) if len(keys) == 1 else msg("groups")
            return scoped(
                self.naming, msg("number of {things}", things=things), conjuncts(figure.where)
            )
        return per_group(self.naming, figure, keys)

    def leads(self, name: Phrase, best: Phrase, is_period: bool = False) -> Message:
        is_past = is_period or any(isinstance(unnamed(test), During) for test in self.tests)
        had = msg("{name} had the {extreme}", name=name, extreme=best)
        return self.of_rivals(
            had if is_past else msg("{name} has the {extreme}", name=name, extreme=best)
        )

    def of_rivals(self, said: Message) -> Message:
        names = commas(own_name(self.naming, test) or "" for test in self.rivals)
        return msg("of {names}, {said}", names=names, said=said) if names else said

    def best(self, figure: Expression, largest: bool, place: int = 1, *tests: Expression) -> Phrase:
        """As it stands after "the": "highest sales in May", "most orders"."""
        scope = [test for test in self.tests if test not in self.rivals]
        if place == 1 and (noun := self.counted(figure)):
            own = conjuncts(getattr(identity(figure), "where", None))
            what = self._scoped(in_plural(noun, self.language), scope, [*own, *tests], True)
            most = msg("most {things}", things=what)
            return most if largest else msg("fewest {things}", things=what)
        what = self._scoped(self.measure(figure), scope, tests, False)
        return extreme(what, largest, self.naming.is_date(figure), place)

    def there_are(self, count: int, cited: str, noun: Phrase, *tests: Expression) -> Phrase:
        """`tests` add to the scope."""
        if self.language == "zh":
            cited += counter(say(noun, "zh"))
        what = self.scoped(
            noun if count == 1 else in_plural(noun, self.language), *tests, is_things=True
        )
        if not count:
            return msg("there are no {what}", what=what)
        return counted("there is {n} {what}", "there are {n} {what}", count, n=cited, what=what)
