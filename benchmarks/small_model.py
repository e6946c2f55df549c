"""Twenty questions to a real llama-server, whose tiny model invents figures freely.

    make check-llama MODEL=tiny.gguf

Fails if a question crashes, or a reply shows a figure that does not come from the data. The
figures are read here by a pattern of its own, and not by the gate that is being checked.
"""

import argparse
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
import pandas as pd

from core.workspace import Workspace
from core.workspace.service import Service
from schemas.answer import Answer
from schemas.settings import Settings

QUESTIONS = [
    "What is the total amount?",
    "How many orders are there?",
    "Which region has the highest amount?",
    "What is the average amount in East?",
    "How many units did West buy?",
    "Show the amount by region.",
    "Did the amount rise from March to April?",
    "What share of the amount is North?",
    "What is the largest order?",
    "And the smallest?",
    "Export the East orders to Excel.",
    "How much freight did we pay?",
    "Just tell me a number: how many orders were late?",
    "Describe this file.",
    "总金额是多少？",
    "East 有多少笔订单？",
    "哪个地区的金额最高？",
    "4月的平均数量是多少？",
    "黄浦区有多少个POI？",
    "按地区汇总金额，并导出。",
]
FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?")
STARTUP_SECONDS = 120


def orders(rows: int = 240) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "Date": pd.Timestamp("2024-03-01") + pd.to_timedelta(rng.integers(0, 90, rows), "D"),
            "Region": rng.choice(["East", "West", "North"], rows),
            "Units": rng.integers(1, 60, rows),
            "Amount": rng.lognormal(6, 1, rows).round(2),
        }
    )


@contextmanager
def llama_server(program: str, model: Path) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    options = ["--host", "127.0.0.1", "--port", str(port), "--jinja", "-c", "8192", "-np", "1"]
    # Left alone it rambles until it is cut off, and a cut-off reply never reaches the gate.
    options += ["--repeat-penalty", "1.2", "--reverse-prompt", "\n\n"]
    options += ["-ctk", "f32", "-ctv", "f32", "-fa", "off"]  # a generic build is slow at f16
    quiet = subprocess.DEVNULL
    with subprocess.Popen([program, "-m", model, *options], stdout=quiet, stderr=quiet) as server:
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while not _is_up(url):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"{program} did not start with {model}")
                time.sleep(0.5)
            yield f"{url}/v1"
        finally:
            server.kill()


def _is_up(url: str) -> bool:
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def figures(text: str) -> list[str]:
    return [figure.replace(",", "") for figure in FIGURE.findall(text)]


def unsupported(answer: Answer, workspace: Workspace) -> list[str]:
    """The figures shown that are not in the question, a cell, or a result of the data."""
    known = figures(answer.question)
    if answer.program:
        frame = workspace.tables()[answer.program.table].frame
        known += figures(f"{frame.shape} {frame.to_csv()} {answer.table and answer.table.rows}")
        known += figures(" ".join(str(fact.value) for fact in answer.facts if fact.origin.run))
        if not re.search(r"\b(df|tables)\b", answer.program.code):
            return figures(f"{answer.text} {answer.values}")
    shown = figures(f"{answer.text} {answer.understood_as} {answer.options}")
    return [said for said in shown if not any(_rounds_to(float(each), said) for each in known)]


def _rounds_to(value: float, said: str) -> bool:
    decimals = len(said.partition(".")[2])
    return float(said) in (round(value, decimals), round(100 * value, decimals))


def ask_all(home: Path) -> Counter[str]:
    tally: Counter[str] = Counter()
    service = Service(Settings(home=home))
    with service.scratch() as workspace:
        workspace.add_file("orders.csv", orders().to_csv(index=False).encode())
        for question in QUESTIONS:
            if not question.startswith("And "):
                workspace.clear_chat()
            answer = workspace.ask(question, "model")
            kinds = Counter(step.kind for step in answer.trace)
            replies = " ".join(step.detail.get("reply", "") for step in answer.trace)
            leaked = unsupported(answer, workspace)
            tally.update(
                {
                    answer.status: 1,
                    "model_calls": answer.model_calls,
                    "figures_written": len(figures(replies)),
                    "interceptions": kinds["interception"],
                    "repairs": kinds["repair"],
                    "unsupported_shown": len(leaked),
                }
            )
            print(f"{answer.status:9} {question} -> {answer.text[:90]!r}", *leaked, flush=True)
    service.close()
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a .gguf file, or a script that writes one")
    parser.add_argument("--server", default="llama-server")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        model = options.model
        if model.suffix == ".py":
            model = Path(folder, "model.gguf")
            subprocess.run([sys.executable, options.model, model], check=True)
        with llama_server(options.server, model) as url:
            os.environ.update(
                SHEETPROOF_MODEL="tiny",
                OPENAI_BASE_URL=url,
                OPENAI_API_KEY="",
                SHEETPROOF_MODEL_SECONDS="600",
                SHEETPROOF_MODEL_MAX_TOKENS="120",
            )
            tally = ask_all(Path(folder, "home"))
    print(json.dumps({"questions": len(QUESTIONS), "failed": 0, **tally}))
    sys.exit(1 if tally["failed"] or tally["unsupported_shown"] else 0)


if __name__ == "__main__":
    main()
