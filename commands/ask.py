"""`sheetproof ask`: questions from the flags or a batch file, one reply a line."""

import json
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
from pydantic import BaseModel, ValidationError

from core.present.columns import heading, style
from core.present.translations import translate
from core.reports.evidence import outgoing
from core.workspace import MAIN_CHAT, Workspace
from core.workspace.service import Service
from schemas.answer import Answer, Download, EngineChoice
from schemas.message import SheetproofError
from schemas.settings import Settings

if TYPE_CHECKING:  # the writers take a while to import
    from commands.report import ReportFile

SHOWN_ROWS = 20


class BatchLine(BaseModel):
    id: Any = None
    files: list[Path]
    question: str
    conversation: str | int | None = None


@dataclass(frozen=True)
class Asker:
    engine: EngineChoice
    as_json: bool
    out: Path
    choose: int | None = None  # the option to take wherever one is offered, from 1
    include_hidden: bool = False
    stack: bool = False

    def ask_files(
        self, files: list[Path], questions: list[str], report: "ReportFile | None" = None
    ) -> bool:
        """Returns whether none failed."""
        with closing(Service(Settings())) as service, service.scratch() as workspace:
            self._load(workspace, files)
            answers = [
                self._print(number, self._ask(workspace, question, MAIN_CHAT)[0], workspace)
                for number, question in enumerate(questions, start=1)
            ]
            if report:
                report.write(workspace, answers, self.include_hidden)
        return all(answer.status != "failed" for answer in answers)

    def ask_batch(self, batch: Path) -> None:
        lines = batch.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
        with closing(Service(Settings())) as service, ExitStack() as scratches:
            loaded: dict[tuple[object, ...], Workspace] = {}
            for number, text in enumerate(lines, start=1):
                if not text.strip():
                    continue
                try:
                    line = BatchLine.model_validate_json(text)
                    files = tuple(batch.parent / file for file in line.files)
                    # A choice changes the workspace, and holds for its conversation only.
                    key = (*files, line.conversation if self.choose else None)
                    if key not in loaded:
                        fresh = scratches.enter_context(service.scratch())
                        loaded[key] = self._load(fresh, list(files))
                    workspace = loaded[key]
                    chat = f"line {number}" if line.conversation is None else line.conversation
                    answer, has_taught = self._ask(workspace, line.question, str(chat))
                    self._print(line.id, answer, workspace)
                    if line.conversation is None and has_taught:
                        del loaded[key]
                except (ValidationError, SheetproofError, OSError) as error:
                    self._print(_id_in(text), self._failure(number, error), None)

    def _load(self, workspace: Workspace, files: list[Path]) -> Workspace:
        added = [workspace.add_file(file.name, file) for file in files]
        for file in added if self.stack else ():
            workspace.combine(file.name)
        if added:
            workspace.focus_on_files(added)
        return workspace

    def _ask(self, workspace: Workspace, question: str, chat: str) -> tuple[Answer, bool]:
        """The reply, and whether a choice has changed what the workspace knows."""
        answer = workspace.ask(question, self.engine, chat)
        if self.choose is None or self.choose > len(answer.options):
            return answer, False
        option = answer.options[self.choose - 1]
        chosen = workspace.choose(answer, option, self.engine, chat)
        has_taught = bool(option.replies or chosen.learned)
        return chosen.model_copy(update={"question": question}), has_taught

    def _failure(self, number: int, error: Exception) -> Answer:
        text = str(error)
        if isinstance(error, ValidationError):
            fault = error.errors()[0]
            text = ": ".join([f"Line {number}", *map(str, fault["loc"]), f"{fault['msg']}."])
        elif isinstance(error, OSError):
            text = f"{error.filename}: {error.strerror}."
        engine = "model" if self.engine == "model" else "builtin"
        return Answer(question="", language="en", status="failed", engine=engine, text=text)

    def _print(self, line_id: object, answer: Answer, workspace: Workspace | None) -> Answer:
        saved = [self._save(answer, item, workspace) for item in answer.downloads if workspace]
        reply = _as_reply(line_id, answer, saved)
        print(
            json.dumps(reply, ensure_ascii=False) if self.as_json else _as_text(reply, answer),
            flush=True,
        )
        return answer

    def _save(self, answer: Answer, download: Download, workspace: Workspace) -> str:
        wanted = self.out / Path(download.name).name
        numbered = (wanted.with_stem(f"{wanted.stem} ({n})") for n in count(2))
        path = next(p for p in numbered if not p.exists()) if wanted.exists() else wanted
        self.out.mkdir(parents=True, exist_ok=True)
        path.write_bytes(outgoing(workspace, answer, self.include_hidden).download_file(download))
        return str(path)


def _id_in(line: bytes) -> object:
    try:
        return json.loads(line)["id"]
    except (ValueError, KeyError, TypeError):
        return None


def _as_reply(line_id: object, answer: Answer, saved: list[str]) -> dict[str, Any]:
    internal: dict[str, Any] = dict.fromkeys(["id", "asked_at", "program", "trace"], True)
    of_a_table = {"file", "part", "places"}
    internal |= {"learned": True, "table": of_a_table, "more_tables": {"__all__": of_a_table}}
    internal |= {"sources": {"__all__": {"positions_file", "hidden"}}}
    return {
        "id": line_id,
        **answer.model_dump(mode="json", exclude=internal),
        "code": answer.program.code if answer.program else None,
        "notes": [translate(note, answer.language) for note in answer.notes],
        "options": [option.label for option in answer.options],
        "offers": [offer.label for offer in answer.offers],
        "downloads": saved,
    }


def _as_text(reply: dict[str, Any], answer: Answer) -> str:
    parts = [reply["text"], *(f"{n}. {option}" for n, option in enumerate(reply["options"], 1))]
    if (table := answer.table) and len(table.rows) > 1:
        styles = [style(table, name) for name in table.columns]
        rows = [
            [
                "" if cell is None else way.show(cell, answer.language)
                for way, cell in zip(styles, row, strict=True)
            ]
            for row in table.rows[:SHOWN_ROWS]
        ]
        frame = pd.DataFrame(rows, columns=[heading(table, name) for name in table.columns])
        with pd.option_context("display.unicode.east_asian_width", True):
            parts.append(frame.to_string(index=False))
        if table.total_rows > SHOWN_ROWS:
            parts.append(f"({SHOWN_ROWS} of {table.total_rows:,} rows)")
    if reply["understood_as"]:
        parts.append(f"Understood as: {reply['understood_as']}")
    return "\n".join([*parts, *reply["notes"], *(f"Saved {p}" for p in reply["downloads"]), ""])
