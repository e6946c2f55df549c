"""Asks each set's questions of the built-in analyst, in one process, and clicks where it asks back.

    python -m benchmarks.questions.score [FOLDER...] [--misses] [--snapshot]

With no folder it scores the sets beside this file. `--snapshot` writes each set's readings.txt: how
every question was read, with the known failures marked, so that a change shows up in the diff.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.questions.marking import Case, is_right
from core.workspace import Workspace
from core.workspace.service import Service
from schemas.answer import Answer
from schemas.settings import Settings

SETS = sorted(path.parent for path in Path(__file__).parent.glob("*/questions.jsonl"))


@dataclass(frozen=True)
class Mark:
    case: Case
    answer: Answer
    verdict: str  # right, offered, declined or wrong

    @property
    def reading(self) -> str:
        answer = self.answer
        labels = " | ".join(option.label for option in answer.options if option.plan)
        return " ".join((answer.understood_as or f"{answer.text} {labels}").split())


def cases_in(folder: Path) -> list[Case]:
    lines = (folder / "questions.jsonl").read_text("utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def marks(service: Service, folder: Path, cases: Sequence[Case]) -> Iterator[Mark]:
    with ExitStack() as scratches:
        loaded: dict[tuple[str, ...], Workspace] = {}
        for case in cases:
            files = tuple(case["files"])
            if files not in loaded:
                workspace = loaded[files] = scratches.enter_context(service.scratch())
                added = [workspace.add_file(Path(name).name, folder / name) for name in files]
                workspace.focus_on_files(added)
            yield _mark(loaded[files], case)


def _mark(workspace: Workspace, case: Case) -> Mark:
    chat = str(case.get("conversation", case["id"]))
    answer = workspace.ask(case["question"], "builtin", chat)
    if is_right(answer, case):
        return Mark(case, answer, "right")
    if answer.status in ("answered", "failed"):
        return Mark(case, answer, "wrong")
    for option in (each for each in answer.options[:3] if each.plan):
        # The click is not remembered, so that no question is helped by an earlier one.
        assert option.plan
        clicked = workspace.planned(option.plan, answer.language, assuming=option.corrections)
        if is_right(clicked, case):
            workspace.chat(chat).put(clicked.id, clicked)
            return Mark(case, answer, "offered")
    return Mark(case, answer, "declined")


def main(arguments: Sequence[str]) -> None:
    folders = [Path(each) for each in arguments if not each.startswith("--")] or SETS
    with TemporaryDirectory() as home, closing(Service(Settings(home=Path(home)))) as service:
        for folder in folders:
            found = list(marks(service, folder, cases_in(folder)))
            lines = [
                f"{m.verdict}\t{m.case['id']}\t{m.case['question']}\t{m.reading}" for m in found
            ]
            if "--snapshot" in arguments:
                (folder / "readings.txt").write_text("\n".join([*lines, ""]), "utf-8")
            for mark, line in zip(found, lines, strict=True):
                if "--misses" in arguments and mark.verdict != "right":
                    wanted = mark.case.get("answer", mark.case.get("rows"))
                    print(line, f"\twanted {wanted!s:.70} got {mark.answer.values!s:.70}")
            tally = Counter(mark.verdict for mark in found)
            shares = {
                "right": tally["right"],
                "wrong": tally["wrong"],
                "one_click": tally["right"] + tally["offered"],
            }
            print(
                folder.name,
                len(found),
                {name: round(100 * n / len(found), 1) for name, n in shares.items()},
            )


if __name__ == "__main__":
    main(sys.argv[1:])
