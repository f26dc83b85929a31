"""Times what a reader does after a page has loaded, on the slow phone of pages.py.

    python -m tests.benchmarks.interactions SITE [NAME...]

Each time runs from the reader's action until its result is painted, downloads included. The page is
idle before the action, and the cache is cold. Chromium does not slow a worker's processor, so the
first Run starts Python at full speed.
"""

import argparse
import random
import statistics
import sys

from playwright.sync_api import sync_playwright

from tests.benchmarks.pages import SLOW_PHONE, open_page, throttle_page
from tests.browser import chromium
from tests.browser.server import serve_directory

TABLE_ROW_COUNT = 100_000
MOVE_COUNT = 20
TIMEOUT_MS = 180_000
# Timed in the page, so that Playwright's own round trips don't count.
START_TIMER = """([eventType, selector, pattern]) => {
  const isShown = () => RegExp(pattern).test(document.querySelector(selector).textContent);
  if (isShown()) throw new Error(`${selector} matches ${pattern} before the action.`);
  window.duration = new Promise((resolve) => addEventListener(eventType, async ({ timeStamp }) => {
    do await waitForPaint(); while (!isShown());
    await waitForPaint();
    resolve(performance.now() - timeStamp);
  }, { capture: true, once: true }));
}"""
TIME_MOVES = """async (handle, count) => {
  const { x, y } = handle.getBoundingClientRect(), durations = [];
  const dispatch = (type, offset) => handle.dispatchEvent(new PointerEvent(type,
    { bubbles: true, clientX: x + 22 + offset, clientY: y + 22 - offset }));
  const stage = handle.closest(".gn-stage"), before = stage.innerHTML;
  dispatch("pointerdown", 0);
  for (let move = 0; move < count; move++) {
    await waitForPaint();
    const start = performance.now();
    dispatch("pointermove", 5 + 2 * move);
    await waitForPaint();
    durations.push(performance.now() - start);
  }
  if (stage.innerHTML === before) throw new Error("The drag changed nothing.");
  return durations;
}"""


def time_action(page, action, event_type, selector, pattern):
    """Milliseconds from the first `event_type` until the text of `selector` matches `pattern`."""
    page.evaluate(START_TIMER, [event_type, selector, pattern])
    action()
    return page.evaluate("duration")


def measure_search(page):
    def type_query():
        page.locator("header [for=__search] > [role=button]").tap()
        page.keyboard.type("variance")

    return time_action(page, type_query, "click", ".md-search-result__list", "[Vv]ariance")


def measure_table(page):
    generator = random.Random(0)
    rows = (f"{i},{'AB'[i % 2]},{generator.gauss(170, 8):.2f}" for i in range(TABLE_ROW_COUNT))
    content = "\n".join(["id,group,height", *rows]).encode()
    file = {"name": "heights.csv", "mimeType": "text/csv", "buffer": content}
    file_input = page.locator(".gn-figure [type=file]").first
    pattern = f"{TABLE_ROW_COUNT:,}".replace(",", r"\D?")
    return time_action(
        page, lambda: file_input.set_input_files(file), "input", ".gn-figure .gn-read", pattern
    )


def measure_answer(page):
    form = page.locator("#question-sum-of-two")
    form.locator("[name=answer]").fill("5")
    button = form.get_by_role("button", name="Check")
    return time_action(page, button.tap, "click", "#question-sum-of-two .gn-feedback", "Correct")


def measure_drag(page):
    """The median time from a move of the pointer to the end of its frame."""
    page.locator(".gn-figure .gn-stage").first.scroll_into_view_if_needed()
    return statistics.median(page.locator(".gn-handle").first.evaluate(TIME_MOVES, MOVE_COUNT))


def measure_run(page):
    button = page.locator(".gn-example [value=run]").first
    return time_action(page, button.tap, "click", ".gn-example .gn-run", "Done")


#: For each name: the label, the page, the measurement and how often it is repeated.
INTERACTIONS = {
    "search": ("First search result", "normal-distribution/", measure_search, 3),
    "table": (f"Opening {TABLE_ROW_COUNT:,} rows", "your-own-data/", measure_table, 3),
    "answer": ("Marking an answer", "normal-distribution/", measure_answer, 3),
    "drag": ("One move of a dragged point", "linear-regression/", measure_drag, 1),
    "run": ("First Run", "normal-distribution/", measure_run, 1),
}


def measure_interaction(browser, url, measure):
    page, _ = open_page(browser, SLOW_PHONE)
    with page:
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(url, wait_until="networkidle")
        page.wait_for_selector("html[data-layout=done]")
        throttle_page(page)
        return measure(page)


def main(site, names):
    with serve_directory(site) as base, sync_playwright() as playwright:
        if not chromium.find_executable(playwright):
            sys.exit(chromium.MISSING_MESSAGE)
        browser = chromium.launch(playwright)
        for name in names or INTERACTIONS:
            label, path, measure, count = INTERACTIONS[name]
            durations = [measure_interaction(browser, base + path, measure) for _ in range(count)]
            print(f"{label:30} {statistics.median(durations):7.0f} ms", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("site")
    parser.add_argument("names", nargs="*", choices=INTERACTIONS)
    main(**vars(parser.parse_args()))
