"""`sheetproof ask --report`: all the answers as one document, as the Report page exports it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.reports.contents import Asked, Contents
from core.reports.deck import report_deck
from core.reports.deck.theme import emptied
from core.reports.page import report_page
from core.reports.workbook import report_workbook
from core.workspace import Workspace
from schemas.answer import Answer
from schemas.message import Language, SheetproofError, msg

Make = Callable[[Contents, Language, bool], bytes]


@dataclass(frozen=True)
class ReportFile:
    path: Path
    make: Make
    template: bytes | None

    @classmethod
    def at(
        cls, path: Path, inputs: Sequence[Path], template: Path | None, with_evidence: bool
    ) -> "ReportFile":
        """What can be refused is refused before any question is asked."""
        makers: dict[str, Make] = {
            ".html": partial(report_page, with_evidence=with_evidence),
            ".xlsx": report_workbook,
            ".pptx": report_deck,
        }
        if (make := makers.get(path.suffix.lower())) is None:
            raise SheetproofError(msg("Choose a file name that ends in .html, .xlsx or .pptx."))
        if path.exists() and any(path.samefile(each) for each in (*inputs, template) if each):
            reason = msg("{name} is being read. Give the report another name.", name=path.name)
            raise SheetproofError(reason)
        path.parent.mkdir(parents=True, exist_ok=True)
        return cls(path, make, emptied(template.read_bytes()) if template else None)

    def write(self, workspace: Workspace, answers: Sequence[Answer], with_hidden: bool) -> None:
        asked = Asked(workspace, self.path.stem, answers, template=self.template)
        self.path.write_bytes(self.make(asked, answers[0].language, with_hidden))
