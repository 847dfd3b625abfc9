"""The workbench in Chromium: from a keystroke to the new tree, and each list of a store."""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import sls
from sls.bench.bundled import BUNDLED

SENTENCE = "The old man who lives near the river said that he had never seen such a large fish in years."
EDITS = 15
IDLE = "!document.querySelector('section:not([hidden]) [aria-busy]')"


def cost(page: Page, act: Callable[[], object]) -> tuple[float, float, float]:
    """The CPU time of the server and of the page's thread, and the wall time."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def clocks() -> tuple[float, float, float]:
        metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
        return time.process_time(), metrics["TaskDuration"], time.perf_counter()

    before = clocks()
    act()
    server, browser, wall = (end - start for start, end in zip(before, clocks(), strict=True))
    session.detach()
    return server, browser, wall


def show(name: str, costs: list[tuple[float, float, float]]) -> None:
    server, browser, wall = map(statistics.median, zip(*costs, strict=True))
    print(f"{name:28} server {server:.2f} s, page {browser:.2f} s, wall {wall:.2f} s", flush=True)


def open_rule(page: Page, sentence: str) -> None:
    page.get_by_role("textbox", name="Sentence").fill(sentence)
    page.get_by_role("button", name="pp", exact=True).first.click()
    page.wait_for_selector(".backdrop .chosen")


def screenshot(page: Page, path: Path) -> None:
    open_rule(page, "The farmer watched the owls in the barn.")
    settle(page)
    page.screenshot(path=path)


def edits(page: Page) -> None:
    """Each adds a digit to the weight of the rule that a click on `pp` leads to."""
    open_rule(page, SENTENCE)
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")

    def edit() -> None:
        page.keyboard.press("1")
        page.evaluate("""() => new Promise(drawn => new MutationObserver(drawn)
            .observe(document.querySelector('.trial .pane'), { childList: true }))""")

    costs = []
    for _ in range(EDITS):
        page.wait_for_timeout(500)
        settle(page)
        costs.append(cost(page, edit))
    show("an edit, to the new tree", costs)


def settle(page: Page) -> None:
    page.evaluate(f"async () => {{ do await new Promise(wake => setTimeout(wake, 30)); while (!({IDLE})); }}")


def lists(page: Page) -> None:
    def click(name: str) -> None:
        page.evaluate(
            """name => [...document.querySelectorAll('nav a, section:not([hidden]) button')]
            .find(each => each.textContent.startsWith(name)).click()""",
            name,
        )
        settle(page)

    def search() -> None:
        page.get_by_role("searchbox").fill("Khrushchev")
        page.wait_for_timeout(200)
        settle(page)

    for name in (
        "Corpus",
        "Failed",
        "Next",
        None,
        "Review",
        "Store",
        "Next",
        "Changes made",
        "Clumps",
        "Report",
    ):
        show(name or "Search", [cost(page, partial(click, name) if name else search)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", type=Path, help="one that `mine` and a cycle of english.lark have written")
    parser.add_argument("--screenshot", type=Path, help="only write the README's picture there")
    given = parser.parse_args()
    store = given.store and given.store.absolute()
    picture = given.screenshot and given.screenshot.absolute()
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        sls.serve(BUNDLED / "english.lark", store=store or "ims.sqlite", port=0) as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1024, "height": 820})
        page.set_default_timeout(300_000)
        page.goto(address)
        screenshot(page, picture) if picture else edits(page)
        if store:
            lists(page)


if __name__ == "__main__":
    main()
