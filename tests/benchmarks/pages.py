"""Times every page of a built site on a slow phone, and every figure's step on a desktop.

    python -m tests.benchmarks.pages SITE [PATH_FILTER] [--loads-only]

The phone has a cold cache, 1.6 Mbit/s, a 150 ms round trip and a 4× slower processor.
"control" is when the first figure follows its slider or, if it has none, has read its controls.
"layout" is when the whole page is laid out in its fonts, and "task" is its longest task.
A step is all the main thread's work for one move of a slider, drawing included.
"""

import argparse
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.server import serve_directory

LOAD_COUNT = 3
STEP_COUNT = 20
#: Long enough for any work that a page defers until after `load`.
SETTLE_MS = 2000
SLOW_PHONE = {"viewport": {"width": 412, "height": 915}, "is_mobile": True, "has_touch": True}
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
HELPERS = """
window.waitForPaint = () =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
window.moveSlider = (slider, fraction) => {
  slider.value = +slider.min + fraction * (slider.max - slider.min);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
};
"""
# Records when each part is first visible, and moves the first slider until its figure updates.
WATCH_LOAD = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (shift += value)))
  .observe({ type: "layout-shift", buffered: true });
window.longestTask = 0;
new PerformanceObserver((list) => {
  longestTask = Math.max(longestTask, ...list.getEntries().map(({ duration }) => duration));
}).observe({ type: "longtask", buffered: true });
window.times = (async () => {
  const times = {};
  let previousMarkup, attempt = 0;
  while (performance.now() < 30000) {
    await waitForPaint();
    const now = performance.now(), parsed = document.readyState !== "loading";
    const form = document.querySelector(".gn-figure form:has(.gn-control)");
    const slider = form?.querySelector("[type=range]");
    if (document.querySelector("h1")) times.text ??= now;
    if (document.querySelector("svg.sketch")?.checkVisibility()) times.figure ??= now;
    if (parsed && document.fonts.status === "loaded") times.fonts ??= now;
    if (!slider && form?.matches(".gn-ready")) times.control ??= now;
    if (slider?.checkVisibility() && !times.control) {
      const markup = form.querySelector(".gn-stage").innerHTML + form.textContent;
      if (previousMarkup && markup !== previousMarkup) times.control = now;
      else moveSlider(slider, attempt++ % 2 ? 0.3 : 0.7);
      previousMarkup = markup;
    }
    const isLaidOut = parsed && document.documentElement.dataset.layout === "done";
    if (isLaidOut && document.fonts.status === "loaded") times.layout ??= now;
    if (times.layout && (!form || times.control)) return times;
    // A figure starts when it is near the viewport.
    if (times.layout && !slider) form.scrollIntoView();
  }
  throw new Error(`The first control of ${location} does nothing.`);
})();
"""
GET_TRANSFERRED_BYTES = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((total, { transferSize }) => total + transferSize, 0)"""


def throttle_page(page):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})


def open_page(browser, device, *, slow=False):
    page = browser.new_page(**device)
    page.add_init_script(HELPERS + (WATCH_LOAD if slow else ""))
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    if slow:
        throttle_page(page)

    def get_task_ms():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(
            1000 * metric["value"] for metric in metrics if metric["name"] == "TaskDuration"
        )

    return page, get_task_ms


def measure_load(browser, url):
    page, _ = open_page(browser, SLOW_PHONE, slow=True)
    with page:
        page.goto(url)
        times = page.evaluate("times")
        page.wait_for_load_state("networkidle")
        page.wait_for_selector("html[data-layout=done]")
        page.wait_for_timeout(SETTLE_MS)
        return {
            "task": page.evaluate("longestTask"),
            **times,
            "kB": page.evaluate(GET_TRANSFERRED_BYTES) / 1000,
            "shift": page.evaluate("shift"),
        }


def measure_plotly(browser, url):
    """Kilobytes, elapsed time and main-thread time, from a tap until Plotly is visible."""
    page, get_task_ms = open_page(browser, SLOW_PHONE, slow=True)
    with page:
        page.goto(url, wait_until="networkidle")
        button = page.locator("[data-action=plotly]").first
        button.scroll_into_view_if_needed()

        def read_counters():
            return (
                page.evaluate(GET_TRANSFERRED_BYTES) / 1000,
                page.evaluate("performance.now()"),
                get_task_ms(),
            )

        before = read_counters()
        button.tap()
        page.wait_for_selector(".gn-plotly-current")
        return [end - start for start, end in zip(before, read_counters(), strict=True)]


def measure_slowest_step(figure, get_task_ms, *, step_count=STEP_COUNT, pause_ms=0):
    """The median step of the figure's slowest slider. Plotly redraws only during `pause_ms`."""
    medians = []
    for slider in figure.locator("[type=range]").element_handles():
        start, durations = slider.input_value(), []
        for step in range(step_count):
            before = get_task_ms()
            fraction = 0.3 + 0.3 * (step % 2) + step / 200
            slider.evaluate("(slider, to) => (moveSlider(slider, to), waitForPaint())", fraction)
            if pause_ms:
                figure.page.wait_for_timeout(pause_ms)
            durations.append(get_task_ms() - before)
        slider.fill(start)
        medians.append(statistics.median(durations))
    return max(medians)


def measure_figure_steps(browser, url):
    # With touch, Plotly waits for its button.
    page, get_task_ms = open_page(browser, {**chromium.DEVICES["desktop"], "has_touch": True})
    with page:
        page.goto(url, wait_until="networkidle")
        page.wait_for_selector("html[data-layout=done]")
        for figure in page.locator(".gn-figure:has([type=range]):visible").all():
            figure.scroll_into_view_if_needed()
            page.wait_for_timeout(700)
            svg_ms = measure_slowest_step(figure, get_task_ms)
            assert not figure.locator(".js-plotly-plot").count()
            figure.locator("[data-action=plotly]").click()
            figure.locator(".gn-plotly-current").wait_for()
            mounted_ms = measure_slowest_step(figure, get_task_ms)
            redraw_ms = measure_slowest_step(figure, get_task_ms, step_count=3, pause_ms=300)
            yield figure.get_attribute("id").removeprefix("fig-"), svg_ms, mounted_ms, redraw_ms


def main(site, path_filter, loads_only):
    files = sorted(
        file for file in Path(site).rglob("index.html") if path_filter in file.as_posix()
    )
    pages = {file.relative_to(site).as_posix().removesuffix("index.html"): file for file in files}
    slider_pages = [name for name, file in pages.items() if b'type="range"' in file.read_bytes()]
    with serve_directory(site) as base, sync_playwright() as playwright:
        if not chromium.find_executable(playwright):
            sys.exit(chromium.MISSING_MESSAGE)
        browser = chromium.launch(playwright)

        columns = {
            "kB": 0,
            "text": 0,
            "fonts": 0,
            "figure": 0,
            "control": 0,
            "layout": 0,
            "task": 0,
            "shift": 3,
        }
        print(f"{'Slow phone, ms':36}", *(f"{column:>7}" for column in columns))
        for name in pages:
            runs = [
                measure_load(browser, base + name)
                for _ in range(LOAD_COUNT if name in slider_pages else 1)
            ]
            cells = (
                f"{statistics.median(run[key] for run in runs):7.{digits}f}"
                if key in runs[0]
                else f"{'-':>7}"
                for key, digits in columns.items()
            )
            print(f"{name or 'home':36}", *cells, flush=True)

        if loads_only:
            return
        if slider_pages:
            cost = measure_plotly(browser, base + slider_pages[0])
            print("\nPlotly on that phone: {:.0f} kB, {:.0f} ms, busy for {:.0f} ms".format(*cost))
        print(f"\n{'Desktop, ms a step':36}  sketch  Plotly mounted  with Plotly's redraw at rest")
        for name in slider_pages:
            for row in measure_figure_steps(browser, base + name):
                print("{:36} {:7.1f} {:15.1f} {:29.1f}".format(*row), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("site")
    parser.add_argument("path_filter", nargs="?", default="")
    parser.add_argument("--loads-only", action="store_true")
    main(**vars(parser.parse_args()))
