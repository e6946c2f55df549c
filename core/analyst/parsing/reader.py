"""One attempt at a line of mentions. Rules take what they understand; the rest is doubt."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from core.analyst.mentions.lattice import Line
from core.analyst.mentions.mention import Mention
from core.analyst.mentions.mention import UnreadableError as UnreadableError
from core.analyst.tables.view import View
from core.meaning import Catalog
from schemas.answer import Answer
from schemas.meaning import Item
from schemas.message import Message
from schemas.plan import Plan

Choice = TypeVar("Choice")
Rule = Callable[..., Sequence[Mention] | None]

# A pattern steps over these unless it asks for them.
SMALL = ("of", "owned", "is", "have", "all", "from", "to", "in", "counter", "verb", "skipped")
MOST_WAYS = 16  # through the choices of one line


@dataclass(frozen=True)
class Setting:
    view: View
    catalog: Catalog
    today: date
    is_chinese: bool
    earlier: Sequence[Answer] = ()  # those that a follow-up can lean on, the last first
    has_history: bool = False
    was_narrowed: bool = False  # the last question got no answer, but was about only some rows

    @property
    def last_plan(self) -> Plan | None:
        program = self.earlier[0].program if self.earlier else None
        return program.plan if program else None


@dataclass
class Reader:
    setting: Setting
    line: list[Mention]
    assumed: int = 0  # things that the reading had to supply: a figure, a date column
    doubt: float = 0  # above nothing, the reading is only offered
    trail: list[int] = field(default_factory=list)  # the choices to make
    forks: list[int] = field(default_factory=list)  # how many options each choice had
    corrections: list[Item] = field(default_factory=list)  # that a click on it confirms
    lacking: Message | None = None  # what the file lacks for the question as it was put
    ignored: list[Mention] = field(default_factory=list)
    year: int | None = None  # of the months that are named without one
    as_of: date | None = None  # in place of today
    usual: Mention | None = None  # the figure of the question before
    words: Sequence[Mention] = ()  # the line as it was, before any rule
    said: list[Mention] = field(default_factory=list)  # the phrases, before any was taken
    leans_on_earlier: bool = False
    says_count: bool = False
    periodic: bool = False
    is_one_row: bool = False
    is_descending: bool = True
    asks_names: bool = False  # readings agree if they name the same things, whatever their figures
    is_settled: bool = False  # the question itself says how its figure adds up

    @property
    def view(self) -> View:
        return self.setting.view

    @property
    def is_chinese(self) -> bool:
        return self.setting.is_chinese

    def choose(self, options: Sequence[Choice], sure: int | None = None) -> Choice:
        """Each option makes a reading of its own. Those past the first `sure` are only offered."""
        if not options:
            raise UnreadableError
        if len(options) == 1 and sure != 0:
            return options[0]
        self.trail += [0] * (len(self.trail) == len(self.forks))
        taken = self.trail[len(self.forks)]
        self.forks.append(len(options))
        self.doubt += 0.5 + 0.05 * taken if sure is not None and taken >= sure else 0
        return options[taken]

    def either(self) -> bool:
        return self.choose((True, False))

    def ignore(self, mention: Mention, doubt: float = 1.5) -> None:
        self.drop(mention)
        self.ignored.append(mention)
        self.doubt += doubt

    def all(self, *kinds: str) -> list[Mention]:
        return [mention for mention in self.line if mention.kind in kinds]

    def first(self, *kinds: str) -> Mention | None:
        return next((mention for mention in self.line if mention.kind in kinds), None)

    def has(self, *kinds: str) -> bool:
        return self.first(*kinds) is not None

    def take(self, *kinds: str) -> Mention | None:
        found = self.first(*kinds)
        self.drop(found)
        return found

    def take_all(self, *kinds: str) -> list[Mention]:
        found = self.all(*kinds)
        self.drop(*found)
        return found

    def drop(self, *mentions: Mention | None) -> None:
        self.line = [mention for mention in self.line if mention not in mentions]

    def put(self, old: Mention, *new: Mention) -> None:
        at = self.line.index(old)
        self.line[at : at + 1] = new

    def beside(
        self, mention: Mention, step: int, skipping: Sequence[str] = SMALL
    ) -> Mention | None:
        """The next one to the right (1) or to the left (-1)."""
        at = self.line.index(mention) + step
        while 0 <= at < len(self.line) and self.line[at].kind in skipping:
            at += step
        return self.line[at] if 0 <= at < len(self.line) else None

    def is_beside(self, mention: Mention, step: int, *kinds: str, past: Sequence[str] = ()) -> bool:
        found = self.beside(mention, step, [kind for kind in (*SMALL, *past) if kind not in kinds])
        return found is not None and found.kind in kinds

    def between(self, first: Mention, second: Mention) -> set[str]:
        start, end = sorted((self.line.index(first), self.line.index(second)))
        return {mention.kind for mention in self.line[start + 1 : end]}

    def nearest(self, mention: Mention, among: Sequence[Mention]) -> Mention | None:
        at = self.line.index(mention)
        return min(among, key=lambda each: abs(self.line.index(each) - at), default=None)

    def rewrite(self, pattern: str, rule: Rule) -> None:
        """Each match, as of "not? more|less number", becomes what `rule(reader, *match)` makes.

        None leaves it as it was.
        """
        steps = [(step.rstrip("?").split("|"), step.endswith("?")) for step in pattern.split()]
        present = {mention.kind for mention in self.line}
        if any(present.isdisjoint(kinds) for kinds, optional in steps if not optional):
            return
        start = 0
        while start < len(self.line):
            found, end = self._match(start, steps)
            matched = self.line[start:end]
            made = rule(self, *found) if found else None
            if made is not None:
                start = self.line.index(matched[0])  # the rule may have taken others
                kept = [each for each in matched if each.kind == "skipped"]
                self.line[start : start + len(matched)] = [*made, *kept]
            start += made is None or len(made) + len(kept) >= len(matched)

    def _match(
        self, start: int, steps: Sequence[tuple[list[str], bool]]
    ) -> tuple[list[Mention | None], int]:
        found: list[Mention | None] = []
        end, line = start, self.line
        for kinds, optional in steps:
            at = end
            while start < at < len(line) and line[at].kind in SMALL and line[at].kind not in kinds:
                at += 1
            if at < len(line) and line[at].kind in kinds:
                found.append(line[at])
                end = at + 1
            elif optional:
                found.append(None)
            else:
                return [], start
        return found, end


def attempts(
    line: Line, setting: Setting, read: Callable[[Reader], Plan | None]
) -> Iterator[tuple[Reader, Plan | None]]:
    """Reads the line once for each way through the choices that `read` meets."""
    waiting: list[list[int]] = [[]]
    for _ in range(MOST_WAYS):
        if not waiting:
            return
        trail = waiting.pop(0)
        reader = Reader(setting, line.mentions, line.assumed, line.doubt, list(trail))
        reader.words = line.mentions
        try:
            plan = read(reader)
        except UnreadableError:
            plan = None
        for at in range(len(trail), len(reader.forks)):
            waiting += [[*reader.trail[:at], other] for other in range(1, reader.forks[at])]
        yield reader, plan
