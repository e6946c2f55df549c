"""An outcome's rows by name, and their figures cited."""

from collections.abc import Sequence

from core.meaning.hints import is_time
from core.plan.outcome import Part
from core.plan.words.citing import cell_words, cite_exact, cite_rounded, cite_together
from core.plan.words.labels import speaks_for_itself
from core.plan.words.nouns import counter
from core.plan.words.phrases import Phrase, listed, say, title
from core.plan.words.telling.outline import Outline
from core.present.numbers import is_number
from schemas.expression import Band
from schemas.message import msg
from schemas.trees import unnamed


class Quoting(Outline):
    def label(self, part: Part, row: int, columns: Sequence[int] | None = None) -> str:
        columns = self.keys(part) if columns is None else columns
        periods = [n for n in columns if part.fields[n].kind == "period"]
        name, period = (
            " / ".join(self._named(part, row, n) for n in chosen)
            for chosen in ([n for n in columns if n not in periods], periods)
        )
        both = msg("{name} in {period}", name=name, period=period)
        return say(both, self.language) if name and period else name or period

    def cite(self, part: Part, row: int, column: int, exact: bool = False) -> str:
        cited = (cite_exact if exact else cite_rounded)(self.outcome, part, row, column)
        return self._with_unit(cited, part, row, column)

    def cite_rows(self, part: Part, rows: Sequence[int], column: int) -> list[str]:
        cited = cite_together(self.outcome, part, [(row, column) for row in rows])
        return [self._with_unit(c, part, row, column) for c, row in zip(cited, rows, strict=True)]

    def named(self, part: Part, rows: Sequence[int], column: int | None) -> Phrase:
        """ "North ($12) and South ($9)"."""
        labels = [self.label(part, row) for row in rows]
        if column is None:
            return listed(labels)
        pairs = zip(labels, self.cite_rows(part, rows, column), strict=True)
        return listed(msg("{said} ({meant})", said=a, meant=b) if a else b for a, b in pairs)

    def _named(self, part: Part, row: int, column: int) -> str:
        """ "3", "B" and "Yes" need their column's name."""
        cell, field = part.value(row, column), part.fields[column]
        words: Phrase = cell_words(cell, field, self.language)
        is_short = field.is_text and not speaks_for_itself(cell)
        if cell is not None and isinstance(unnamed(field.expression), Band):
            words = msg("the “{band}” band", band=words)
        elif isinstance(cell, int) and cell > 1000 and is_time(part.headings[column], [cell]):
            words = msg("{year}", year=str(cell))
        elif (
            cell is not None
            and (field.is_number or is_short or field.kind == "boolean")
            and column not in self.units(part)
        ):
            column_name = title(self.naming.name(field.expression), self.language)
            words = msg("{column} {value}", column=column_name, value=words)
        return say(words, self.language)

    def _with_unit(self, cited: str, part: Part, row: int, column: int) -> str:
        if noun := self.counted(part.fields[column].expression):
            cited += counter(say(noun, "zh")) if self.language == "zh" else ""
        unit = self.label(part, row, [n for n in self.units(part) if n != column])
        is_amount = is_number(part.value(row, column)) and not part.fields[column].percent
        return f"{cited} {unit}" if unit and is_amount else cited
