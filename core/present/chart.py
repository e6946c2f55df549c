"""A chart as it is to be seen: the page, the slides and the workbook all draw from this."""

from dataclasses import dataclass, field

from core.present.marks import ChartSeries
from core.present.numbers import Style, finite_numbers, with_unit
from core.present.translations import translate
from core.present.wrapping import display_width
from schemas.kinds import Cell, ChartKind
from schemas.message import Language, Message

PHONE_WIDTH = 46  # Latin letters that fit across a chart on a phone


@dataclass
class ChartData:
    kind: ChartKind
    language: Language
    title: str
    subtitle: str  # what was computed
    unit: str | None
    style: Style
    value_title: str = ""  # of the axis of figures, with their unit
    x_title: str = ""  # where the other axis is of figures too
    x_style: Style = field(default_factory=Style)
    notes: list[str] = field(default_factory=list)
    labels: list[Cell] = field(default_factory=list)  # as the table has them
    categories: list[str] = field(default_factory=list)  # as they are written
    series: list[ChartSeries] = field(default_factory=list)
    in_time: bool = False
    horizontal: bool = False
    incomplete: list[int] = field(default_factory=list)  # of the categories, which end in "*"

    def note(self, *notes: Message) -> None:
        self.notes += [translate(note, self.language) for note in notes]

    @property
    def sign(self) -> str | None:
        """A currency's, which is written before each figure."""
        is_sign = self.unit and with_unit("1", self.unit).startswith(self.unit)
        return self.unit if is_sign and not self.style.percent else None

    def numbers(self) -> list[float]:
        return finite_numbers(
            n for each in self.series if not each.second_axis for n in each.values
        )

    @property
    def longest_text(self) -> int:
        texts = (text for each in self.series if not each.second_axis for text in each.texts)
        return max(map(display_width, texts), default=0)
