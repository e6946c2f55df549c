"""The rows that a ranking kept: their names, and where their figures are."""

from collections.abc import Sequence

from core.plan.outcome import Part
from core.plan.words.calculations import share_of_whole
from core.plan.words.nouns import in_plural
from core.plan.words.phrases import Phrase, clauses, listed
from core.plan.words.telling.story import Story
from schemas.expression import Column, Expression
from schemas.message import msg
from schemas.plan import Take

DESCRIBING = ("name", "customer", "supplier", "product", "description")
MOST_CHOSEN = 4  # columns; with more, the whole row was kept


class Places:
    def __init__(self, story: Story, take: Take, names: list[int], kept: list[Expression]) -> None:
        assert take.by
        self.story, self.take, self.names, self.score = story, take, names, take.by
        self.result, self.rows = story.result, range(story.result.total_rows)
        column = story.shown.column(take.by)  # there it is known by what the checker made of it
        score = take.by if column is None else story.shown.fields[column].expression
        self.measure = story.scoped(story.measure(score), *kept)
        self.best = story.best(score, take.largest, take.count if take.nth else 1, *kept)

    @property
    def things(self) -> Phrase:
        story = self.story
        if not story.grouping:
            return in_plural(story.row, story.language)
        key = self.result.fields[self.names[0]].expression
        return msg("groups") if self.names[1:] else story.naming.things(key)

    def also_asked(self) -> Phrase | None:
        """The other figures of the one row, where a few columns were chosen."""
        story, result = self.story, self.result
        if story.grouping or len(result.fields) > MOST_CHOSEN:
            return None
        others = [
            n for n in story.figures(result) if n not in (*self.names, result.column(self.score))
        ]
        return clauses(
            msg(
                "its {figure} is {value}",
                figure=story.naming.name(result.fields[n].expression),
                value=story.cite(result, 0, n, exact=True),
            )
            for n in others
            if result.value(0, n) is not None
        )

    def label(self, row: int) -> str:
        story, shown = self.story, self.story.shown
        name = story.label(self.result, row, self.names)
        is_a_number = [self.result.fields[n].kind for n in self.names] == ["id"]
        if story.grouping or not is_a_number or shown.total_rows != self.result.total_rows:
            return name
        meaning = story.naming.meaning  # a voucher's number alone tells a reader nothing
        about = (Column(each) for concept in DESCRIBING for each in meaning.about(concept))
        found = [n for each in about if (n := shown.column(each)) is not None]
        texts = [n for n in found if shown.fields[n].kind == "text" and shown.value(row, n)]
        return " ".join([name, *(story.label(shown, row, [n]) for n in texts[:1])])

    def spot(self, row: int) -> tuple[Part, int, int] | None:
        """Where the row's figure is: the answer may hold only the names."""
        if (column := self.result.column(self.score)) is not None:
            return self.result, row, column
        shown, column = self.story.shown, self.story.shown.column(self.score)
        same = [shown.column(field.expression) for field in self.result.fields]
        if column is None or None in same:
            return None
        wanted = self.result.rows[row]
        found = [n for n, cells in enumerate(shown.rows) if [cells[c or 0] for c in same] == wanted]
        return (shown, found[0], column) if len(found) == 1 else None

    def listed(self, rows: Sequence[int], labels: Sequence[Phrase] = ()) -> Phrase:
        labels = labels or [self.label(row) for row in rows]
        spots = [spot for row in rows if (spot := self.spot(row))]
        if len(spots) < len(rows):
            return listed(labels)
        values = self.story.cite_rows(spots[0][0], [row for _, row, _ in spots], spots[0][2])
        pairs = zip(labels, values, strict=True)
        return listed(msg("{said} ({meant})", said=a, meant=b) for a, b in pairs)


def naming_columns(story: Story, score: Expression) -> list[int]:
    """The keys of groups; of rows, the few columns that were asked for, or what names a row."""
    result = story.result
    if story.grouping:
        return story.keys(result)
    others = [n for n in range(len(result.fields)) if n != result.column(score)]
    others = [n for n in others if n not in story.units(result)]
    texts = [n for n in others if not result.fields[n].is_number]
    if len(others) < MOST_CHOSEN:
        return texts or others
    meaning = story.naming.meaning
    named = [*meaning.about("name"), *meaning.grain.key]
    found = [n for name in named if (n := result.column(Column(name))) is not None]
    return (found or texts)[:1]


def share_of(story: Story, part: Part, row: int) -> Phrase | None:
    wholes = [(n, share_of_whole(part.fields[n].expression)) for n in story.figures(part)]
    shares = [n for n, whole in wholes if whole and not whole.by]
    if len(shares) != 1 or part.value(row, shares[0]) is None:
        return None
    return msg("{share} of the total", share=story.cite(part, row, shares[0]))
