"""A real server in its own process, and the few moves that every browser test makes."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parent.parent.parent
PATIENCE_MS = 90_000
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A page lives for seconds, too short for optimising its scripts or sweeping up after them to pay.
SHORT_LIVED = "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=64 --single-threaded-gc"
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = [*QUIET_BROWSER, SHORT_LIVED]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        with closing(browser):
            yield browser


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def await_http(url, process):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return httpx.get(url, trust_env=False)
        except httpx.TransportError:
            time.sleep(0.1)
    raise RuntimeError(f"nothing answers at {url}")


class App:
    """`sheetproof`, run from `folder` with its data in `folder/home`."""

    def __init__(self, folder, port=None, command=(sys.executable, ROOT / "cli.py"), **settings):
        self.folder, self.command, self.port = Path(folder), command, port or free_port()
        self.home = self.folder / "home"
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "server.log"
        self.environment = os.environ | {"SHEETPROOF_HOME": str(self.home)} | settings

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        try:
            await_http(f"{self.url}/_stcore/health", self.process)
        except RuntimeError:
            self.kill()
            raise RuntimeError(self.log.read_text()) from None
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()


def settle(page):
    """Waits until the script has finished and nothing on the page is stale or unfolding."""
    idle = f"{IDLE}:not(:has(.st-key-findings_awaited))"
    for _ in range(2):
        page.wait_for_timeout(250)
        page.wait_for_selector(idle)
    # An expander's content moves while it opens, so a click can land beside its target.
    page.wait_for_function(
        """() => [...document.querySelectorAll("details")].every(d => !d.getAnimations().length)"""
    )


def upload(page, *paths):
    page.locator('input[type="file"]').first.set_input_files(paths)
    for path in paths:
        expect(page.get_by_test_id("stSidebar").get_by_text(Path(path).name).first).to_be_attached()
    expect(page.get_by_test_id("stProgress")).to_have_count(0)
    settle(page)


def ask(page, question):
    """Returns the newest answer's container."""
    answers = page.locator('[class*="st-key-answer_"]')
    before = answers.evaluate_all("found => found.map(answer => answer.className)")
    box = page.get_by_test_id("stChatInputTextArea")
    box.fill(question)
    box.press("Enter")
    page.wait_for_function(
        """before => [...document.querySelectorAll('[class*="st-key-answer_"]')]
            .some(answer => !before.includes(answer.className))""",
        arg=before,
    )
    settle(page)
    return answers.last


def go_to(page, title):
    page.get_by_test_id("stHeader").get_by_role("link", name=title).click()
    settle(page)
