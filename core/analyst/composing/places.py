"""Where one thing stands among the others, and how two figures go together."""

from core.analyst.composing.measures import take_figures, totalled, usual_figure
from core.analyst.composing.query import Query
from core.analyst.mentions.mention import UnreadableError
from core.analyst.parsing.phrases import take_tests
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import is_total
from schemas.expression import Figure, Window
from schemas.plan import Aggregate, Derive, Filter, Select, Show, Sort, Step
from schemas.trees import conjuncts


def read_place(reader: Reader) -> None:
    word = reader.first("sort")
    is_of_one = (
        word
        and reader.is_beside(word, -1, "test", past=["figure"])
        and not reader.has("label", "rows")
    )
    if word and is_of_one and word.text.lower() in ("rank", "ranks", "排名"):
        reader.put(word, word.but(kind="place"))


def place_steps(reader: Reader, query: Query) -> list[Step] | None:
    """ "Where does Leeds rank by sales?"."""
    named = next((t for t in reader.all("test") if t.name in ("value", "part") and t.field), None)
    if not (reader.has("place") and named and named.field):
        return None
    reader.drop(named, *reader.all("place", "by"))
    figure = totalled(reader, (take_figures(reader) or [usual_figure(reader, query)])[0])
    way = reader.take("ascending", "descending")
    place = Window("rank", order=figure, descending=not way or way.kind == "descending")
    query.tests += conjuncts(take_tests(reader))
    grouping = Aggregate((figure,), (named.field.expression,))
    return [
        *query.filter(),
        grouping,
        Derive((place,)),
        Sort(place),
        Show(),
        Filter(named.expression),
        Select((place,)),
    ]


def correlation_steps(reader: Reader, query: Query) -> list[Step]:
    figures = reader.take_all("figure")
    if len(figures) != 2 or any(map(is_total, figures)):
        raise UnreadableError
    reader.take_all("between", "versus", "whether")
    query.figures = [Figure("correlation", figures[0].of, second=figures[1].of)]
    query.tests += conjuncts(take_tests(reader))
    return query.grouped(query.each, query.each)
