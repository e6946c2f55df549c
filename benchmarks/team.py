"""Twenty people ask one server at once, round after round, each about a file of their own.

    python -m benchmarks.team

Five use Chromium. The rest speak the page's WebSocket protocol.
"""

import re
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier
from time import perf_counter

import pandas as pd
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.common import ledger
from core.workspace.access import BROWSER_COOKIE, demo_owner
from core.workspace.service import Service
from schemas.settings import Settings
from tests.browser.driver import App, ask, chromium

PEOPLE, BROWSERS, ROUNDS, ROWS = 20, 5, 20, 20_000

Ask = Callable[[str], str]


@contextmanager
def in_browser(app: App, secret: str) -> Iterator[Ask]:
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(300_000)
        page.context.add_cookies([{"name": BROWSER_COOKIE, "value": secret, "url": app.url}])
        page.goto(app.url)
        yield lambda question: ask(page, question).locator(".sp-sentence").inner_text()


@contextmanager
def on_socket(app: App, secret: str) -> Iterator[Ask]:
    def rerun(request: BackMsg) -> list:
        socket.send(request.SerializeToString())
        elements = []
        while True:
            reply = ForwardMsg.FromString(socket.recv(300))
            elements.append(reply.delta.new_element)
            if reply.HasField("script_finished") and not reply.script_finished:
                return elements

    def put(question: str) -> str:
        request = BackMsg()
        request.rerun_script.widget_states.widgets.add(id=box).chat_input_value.data = question
        sentences = [e.html.body for e in rerun(request) if 'class="sp-sentence"' in e.html.body]
        return re.sub(r"<[^>]*>", "", sentences[-1].rpartition("</style>")[2])

    address = app.url.replace("http", "ws") + "/_stcore/stream"
    cookie = {"Cookie": f"{BROWSER_COOKIE}={secret}"}
    with connect(address, additional_headers=cookie, proxy=None, ping_interval=None) as socket:
        opening = BackMsg()
        opening.rerun_script.SetInParent()
        box = next(e.chat_input.id for e in rerun(opening) if e.HasField("chat_input"))
        yield put


def states(reply: str, total: float) -> bool:
    """By value, since a whole amount is shown without its cents."""
    figures = re.findall(r"\d+(?:\.\d+)?", reply.replace(",", ""))
    right = any(abs(float(figure) - total) < 0.005 for figure in figures)
    if not right:
        print(f"wanted {total:,.2f}: {reply}")
    return right


def person(
    seat: AbstractContextManager[Ask], data: pd.DataFrame, together: Barrier
) -> list[tuple[bool, float]]:
    totals = data.groupby(["Department", "Category"])["Amount"].sum()
    outcomes, random = [], Random(data["Amount"].sum())
    try:
        with seat as put:
            for _ in range(ROUNDS):
                (department, category), total = random.choice(list(totals.items()))
                together.wait()
                start = perf_counter()
                reply = put(f"Total amount for {department} in category {category}")
                outcomes.append((states(reply, total), perf_counter() - start))
        return outcomes
    except Exception:
        together.abort()
        raise


def megabytes(processes: list[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total // 1024**2


def main() -> None:
    people = {secrets.token_urlsafe(32): ledger(ROWS, seed) for seed in range(PEOPLE)}
    with TemporaryDirectory() as folder:
        app = App(Path(folder), SHEETPROOF_ACCESS="demo")
        with closing(Service(Settings(home=app.home))) as service:
            for secret, data in people.items():
                content = data.to_csv(index=False).encode()
                service.create(demo_owner(secret)).add_file("ledger.csv", content)
        server, memory = psutil.Process(app.start().process.pid), []

        def weigh() -> None:
            memory.append((megabytes([server]), megabytes(server.children(recursive=True))))

        together = Barrier(PEOPLE, action=weigh)
        seats = [
            (in_browser if number < BROWSERS else on_socket)(app, secret)
            for number, secret in enumerate(people)
        ]
        try:
            with ThreadPoolExecutor(PEOPLE) as threads:
                each = threads.map(person, seats, people.values(), [together] * PEOPLE)
                right, seconds = zip(*(pair for pairs in each for pair in pairs), strict=True)
        finally:
            app.kill()
    print(f"{sum(right)} of {len(right)} right; median wait {median(seconds):.1f} s")
    for number in (1, *range(4, ROUNDS, 5)):
        print("before round {}: server {} MB, workers {} MB".format(number + 1, *memory[number]))


if __name__ == "__main__":
    main()
