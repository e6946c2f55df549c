"""A new answer in a long chat against one in an empty chat, in Chromium, on 1,000,000 rows.

python -m benchmarks.long_chat
"""

from contextlib import ExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Page

from benchmarks.common import ledger
from core.workspace import Workspace
from core.workspace.service import LOCAL_USER, Service
from schemas.settings import Settings
from tests.browser.driver import App, chromium, settle

ROWS, ROUNDS = 1_000_000, 9
EARLIER = ["Total amount by category", "Top 10 suppliers by amount", "Amount by month"]
QUESTION = "Total amount by category for Research in May"


def seconds_to_chart(page: Page, workspace: Workspace) -> float:
    """From Enter until the answer's chart is drawn. The chat is then put back as it was."""
    page.reload()
    box = page.get_by_test_id("stChatInputTextArea")
    box.fill(QUESTION)
    settle(page)
    page.wait_for_timeout(1500)
    newest = page.locator('[class*="st-key-answer_"]', has_text="Research").filter(has_text="May")
    start = perf_counter()
    box.press("Enter")
    newest.locator(".js-plotly-plot .bars").first.wait_for(state="attached")
    seconds = perf_counter() - start
    workspace.chat().remove(workspace.chat().keys()[-1])
    return seconds


def main() -> None:
    content = ledger(ROWS).to_csv(index=False).encode()
    with ExitStack() as stack:
        browser, chats = stack.enter_context(chromium()), {}
        for answers in (0, 50):
            app = App(Path(stack.enter_context(TemporaryDirectory())))
            service = stack.enter_context(closing(Service(Settings(home=app.home))))
            workspace = service.create(LOCAL_USER)
            workspace.add_file("ledger.csv", content)
            for question in islice(cycle(EARLIER), answers):
                assert workspace.ask(question).status == "answered"
            stack.callback(app.start().kill)
            page = browser.new_page()
            page.goto(app.url)
            chats[answers] = (page, workspace)
        rounds = [[seconds_to_chart(*chat) for chat in chats.values()] for _ in range(ROUNDS)]
    empty, long = map(median, zip(*rounds, strict=True))
    print(f"empty chat {empty:.2f} s, 50 answers {long:.2f} s, ratio {long / empty:.2f}")


if __name__ == "__main__":
    main()
