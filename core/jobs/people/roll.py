"""A list of staff, and the tests that place each person in time."""

from dataclasses import dataclass
from datetime import date

from core.jobs.periods import Days, covered
from core.jobs.roles import different, values_of
from core.meaning import Catalog
from core.meaning.headers import header
from core.meaning.vocabulary import senses_of
from core.store.table import Table
from schemas.expression import Column, Expression
from schemas.meaning import Meaning
from schemas.trees import all_of, call

DAYS_A_YEAR = 365.25
MOST_STATES = 8


@dataclass(frozen=True)
class Roll:
    table: Table
    hired: str
    left: str | None

    @classmethod
    def of(cls, catalog: Catalog, name: str) -> "Roll | None":
        meaning = catalog.meaning(name)
        dated = [each.column for each in meaning.dates]
        hired = next((c for c in meaning.about("hired") if c in dated), None) or meaning.date(
            "start"
        )
        left = next((c for c in meaning.about("departed") if c in dated), None) or meaning.date(
            "end"
        )
        return cls(catalog.tables[name], hired, left) if hired and is_of_staff(meaning) else None

    @property
    def days(self) -> Days | None:
        return covered(self.table, [self.hired, self.left])

    @property
    def said_to_have_left(self) -> Expression | None:
        """By a status, where no date says when."""
        for column in self.table.info.columns:
            if column.kind == "text" and different(self.table, column.name) <= MOST_STATES:
                values = values_of(self.table, column.name)
                gone = [value for value in values if "resigned" in senses_of(value)]
                if gone and not header(column.name).mentioned & {"department", "team", "store"}:
                    undated = call("empty", Column(self.left)) if self.left else None
                    return all_of(call("in", Column(column.name), *gone), undated)
        return None

    def employed(self, day: Expression | date, hired: Expression | None = None) -> Expression:
        """At the end of the day, so not on the day of leaving."""
        out = [call(">", hired or Column(self.hired), day)]
        out += [call("<=", Column(self.left), day)] if self.left else []
        return call("not", call("or", *out, *filter(None, [self.said_to_have_left])))


def is_of_staff(meaning: Meaning) -> bool:
    says_staff = meaning.about("departed") or meaning.about("employee") or meaning.about("salary")
    has_roles = meaning.about("department") or meaning.about("job")
    return bool(says_staff or (has_roles and meaning.about("hired")))


def age(born: Expression, day: Expression | date) -> Expression:
    return call("years", born, day)


def tenure(hired: Expression, day: Expression | date) -> Expression:
    return call("over", call("days", hired, day), DAYS_A_YEAR)
