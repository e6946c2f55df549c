"""Plain questions whose answers depend on reading a hard file right.

python -m benchmarks.reading_accuracy [SET]...

The sets in hard_files/ are synthetic and model-labelled. All have been seen since their first
score, so they guard against regressions and no longer say how good the reader is.
"""

import json
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from core.workspace.service import Service
from schemas.answer import Answer
from schemas.settings import Settings

SETS = Path(__file__).with_name("hard_files")


def is_right(answer: Answer, wanted: object) -> bool:
    if isinstance(wanted, str):
        return any(str(value).startswith(wanted) for value in answer.values[:2])
    numbers = [value for value in answer.values if isinstance(value, int | float)]
    return bool(numbers) and abs(numbers[0] - wanted) < 0.0051


def outcome(service: Service, folder: Path, case: dict) -> str:
    [wanted], path = case["answer"], folder / case["files"][0]
    with service.scratch() as workspace:
        workspace.add_file(path.name, path)
        answer = workspace.ask(case["question"], "builtin")
        if answer.status in ("answered", "failed"):
            return "right" if is_right(answer, wanted) else "wrong"
        clicked = (workspace.choose(answer, option, "builtin") for option in answer.options)
        return "one click" if any(is_right(each, wanted) for each in clicked) else "declined"


def main() -> None:
    tally = Counter[str]()
    with tempfile.TemporaryDirectory() as home, closing(Service(Settings(home=home))) as service:
        for folder in [SETS / name for name in sys.argv[1:]] or sorted(SETS.iterdir()):
            lines = (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines()
            for case in map(json.loads, lines):
                tally[verdict := outcome(service, folder, case)] += 1
                if verdict in ("wrong", "declined"):
                    print(verdict, case["id"], case["kind"], case["question"])
    print(dict(tally))


if __name__ == "__main__":
    main()
