"""The highest, the lowest, the top few, of groups or of rows."""

from dataclasses import replace

from core.plan.outcome import Part
from core.plan.words.citing import cite_rounded, reads_the_same
from core.plan.words.nouns import in_plural
from core.plan.words.phrases import Phrase, clauses, listed
from core.plan.words.steps import ranking
from core.plan.words.telling.figures import number
from core.plan.words.telling.pairs import derived, direction, pair_in
from core.plan.words.telling.places import Places, naming_columns, share_of
from core.plan.words.telling.story import MOST_NAMED, Story, Told
from core.plan.words.telling.variances import in_every_group, moved
from schemas.expression import Call, Named
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Take
from schemas.trees import conjuncts, identity, operands


def ranked(story: Story) -> Told | None:
    steps = story.after if story.grouping else story.before
    last = [step for step in steps if isinstance(step, Take | Filter | Aggregate)]
    take = last[-1] if last and isinstance(last[-1], Take) else None
    if not take or not take.by or any(not isinstance(step, Filter) for step in last[:-1]):
        return None
    result = story.result
    within = [n for key in take.within if (n := result.column(key)) is not None]
    within = [n for n in within if n not in story.units(result)]
    names = [n for n in naming_columns(story, take.by) if n not in within]
    if not names or not result.total_rows:
        return None
    kept = [test for step in last[:-1] for test in conjuncts(getattr(step, "test", None))]
    # That the one furthest over budget is over budget goes without saying.
    kept = [
        test
        for test in kept
        if not (
            take.largest
            and take.count == 1
            and identity(test) == Call(">", operands(identity(take.by)))
        )
    ]
    told = _Ranking(story, take, names, kept if story.grouping else [])
    if take.within:
        return told.within(within)
    return told.winner() if take.count == 1 or take.nth else told.top()


class _Ranking(Places):
    def winner(self) -> Told:
        story, spot = self.story, self.spot(0)
        if spot and (change := self._largest_move(*spot)):
            return change
        best = self.best
        value = story.cite(*spot, exact=True) if spot else None
        if len(self.rows) > 1:
            names = listed(dict.fromkeys(map(self.label, self.rows[:MOST_NAMED])))
            if len(self.rows) > MOST_NAMED:
                count = story.outcome.cite_count(self.result)
                names = msg(
                    "{n} {things}, including {names},", n=count, things=self.things, names=names
                )
            title = story.of_rivals(msg("{names} tie for the {extreme}", names=names, extreme=best))
            each = msg("{said}, at {value} each", said=title, value=value) if value else title
            return Told([each], title if len(self.rows) <= MOST_NAMED else None)
        if told := self._of_two():
            return told
        field = self.result.fields[self.names[0]]
        title = story.leads(self.label(0), best, field.kind == "period" or field.is_date)
        if not (spot and value):
            return Told([title, self.also_asked()], title)
        said = msg("{said}, at {value}", said=title, value=value)
        return Told(
            [clauses([said, share_of(story, *spot[:2]) or self._next()]), self.also_asked()], title
        )

    def top(self) -> Told:
        story, take, count = self.story, self.take, len(self.rows)
        take = replace(
            take,
            ties=True,
            count=max(2, min(take.count, count)),
            by=Named(self.measure, self.score),
        )
        what = ranking(take, story.naming, self.things)
        names = self.listed(self.rows if count <= MOST_NAMED else self.rows[:3])
        said = msg("the {ranked} are {names}", ranked=what, names=names)
        if count > MOST_NAMED:
            said = msg("the {ranked} start with {names}", ranked=what, names=names)
        best = self.best
        title = story.leads(self.label(0), best)
        first, second = (self.spot(row) for row in (0, min(1, count - 1)))
        is_clear = first and second and number(*first) != number(*second)
        if count == 1:
            said = msg("there is only {names}", names=names)
        n = story.outcome.cite_count(self.result)
        tie = msg("with ties, the table lists {n}", n=n) if count > take.count else None
        return Told([said, tie], title if is_clear else what)

    def within(self, groups: list[int]) -> Told:
        story, take = self.story, self.take
        key = self.result.fields[self.names[0]].expression
        noun = story.naming.thing(key) if story.grouping else story.row
        is_one = take.count == 1 or take.nth
        noun = noun if is_one else in_plural(noun, story.language)
        what = ranking(
            replace(take, by=Named(self.measure, self.score), ties=True), story.naming, noun
        )
        rows = (
            self.rows if len(self.rows) <= MOST_NAMED + 1 else self.rows[: take.count + 2 * is_one]
        )
        labels = [
            msg("{name} in {group}", name=self.label(row), group=group)
            if (group := story.label(self.result, row, groups))
            else self.label(row)
            for row in rows[: MOST_NAMED + 1]
        ]
        names = self.listed(rows[: MOST_NAMED + 1], labels)
        said = msg("the {ranked}: {names}", ranked=what, names=names)
        return Told(
            [said, msg("the table has the rest") if len(rows) < len(self.rows) else None], what
        )

    def _of_two(self) -> Told | None:
        story, shown = self.story, self.story.shown
        column = shown.column(self.score)
        if column is None or not story.rivals or shown.total_rows != 2 or self.take.count > 1:
            return None
        rows = story.ranked(shown, column)[:: 1 if self.take.largest else -1]
        if len(rows) < 2 or story.units(shown) or self.spot(0) is None:
            return None
        first, second = (story.label(shown, row) for row in rows)
        a, b = story.cite_rows(shown, rows, column)
        x = story.without_rivals(story.measure(shown.fields[column].expression))
        words = {"a": first, "b": second}
        above, below = msg("{a} came in above {b}", **words), msg("{a} came in below {b}", **words)
        title = msg("{said} on {x}", said=above if self.take.largest else below, x=x)
        return Told([msg("{said}: {a} against {b}", said=title, a=a, b=b)], title)

    def _next(self) -> Phrase | None:
        story, shown = self.story, self.story.shown
        column = shown.column(self.score)
        if column is None or self.take.count > 1 or not story.keys(shown) or story.units(shown):
            return None
        rows = story.ranked(shown, column)[:: 1 if self.take.largest else -1]
        has_filter = any(isinstance(step, Filter) for step in story.after)
        if len(rows) < 2 or has_filter:
            return None
        level = [
            row for row in rows if number(shown, row, column) == number(shown, rows[1], column)
        ]
        if level[1:]:
            return None
        names = [shown.column(self.result.fields[n].expression) or 0 for n in self.names]
        name = story.label(shown, rows[1], names)
        if reads_the_same(story.language, shown, [(row, column) for row in rows[:2]]):
            return msg("with {name} close behind", name=name)
        value = story.cite(shown, rows[1], column, exact=True)
        return msg("followed by {name} at {value}", name=name, value=value)

    def _largest_move(self, part: Part, row: int, column: int) -> Told | None:
        pair, move = pair_in(self.story), number(part, row, column)
        if not pair or len(self.rows) > 1 or self.take.count > 1 or not self.story.grouping:
            return None
        is_gap = column in (derived(self.story, pair, part, each) for each in ("minus", "growth"))
        is_as_asked = move > 0 if self.take.largest else move < 0
        is_free = not any(isinstance(step, Filter) for step in self.story.after)
        if not (is_gap and is_free and move):
            return None
        if is_as_asked:
            return Told([moved(self.story, pair, part, [row], column, in_full=True)])
        everywhere = in_every_group(
            self.story, pair, move * direction(self.story, pair, part, column) > 0
        )
        gap = cite_rounded(self.story.outcome, part, row, column, signed=False)
        closest = msg("the gap is smallest for {name}, at {gap}", name=self.label(0), gap=gap)
        is_whole = all(
            cells[n] is not None for cells in self.story.shown.rows for n in (pair.a, pair.b)
        )
        return Told([everywhere, closest], everywhere) if is_whole else None
