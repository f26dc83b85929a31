"""Run and Edit, as a reader uses them. Starting Python is slow, so each test is a sequence."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.page_helpers import disable_offscreen_skipping
from tests.browser.test_every_page import AXE, GET_VIOLATIONS

CHAPTER = "normal-distribution/"
RUN_TIMEOUT_MS = 120_000
MAX_DOWNLOAD_BYTES = 7_000_000
STORAGE_KEY = "`gaussnotes-edits-v1:${location.pathname}`"
SNIPPET = """from gaussnotes import figures as fig
@fig.figure
def square(k=fig.Slider(1, 9, 1, 3, label=r"Side $\\mathfrak a$")):
    area = fig.readout("area", "Area", {}, ".0f")
    return fig.plot(fig.dots([0, 1], [0, 1]), area, x="x", y="y")
"""


def press_button(block, name):
    block.locator(".gn-run").get_by_role("button", name=name, exact=True).click()


def set_source(block, source):
    press_button(block, "Edit")
    block.get_by_role("textbox").press("ControlOrMeta+a")
    block.page.keyboard.insert_text(source)


def wait_until_finished(block):
    is_busy = re.compile("…")
    expect(block.locator(".gn-run")).not_to_contain_text(is_busy, timeout=RUN_TIMEOUT_MS)
    return block.locator("output[name=result]")


def run_block(block, source=None):
    """Returns the block's output."""
    if source is not None:
        set_source(block, source)
    press_button(block, "Run")
    return wait_until_finished(block)


def find_example(page, text):
    return page.locator(".gn-example", has=page.locator("code", has_text=text)).first


@pytest.fixture
def example(desktop):
    """An example that relies on the variables of an earlier one."""
    desktop.goto(CHAPTER)
    return find_example(desktop, "strip")


def test_python_downloads_at_the_first_run_only_and_within_the_limit(new_page, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    urls = []
    page.context.on("request", lambda request: urls.append(request.url))
    page.goto(CHAPTER)
    example = find_example(page, "strip")
    press_button(example, "Reset")
    press_button(example, "Copy")
    expect(example).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "normal.probability_between(\n    71.5, 72.5, mu, sigma\n)\nround(" in copied
    assert ">>>" not in copied
    assert [url for url in urls if "/python/" in url] == []

    press_button(example, "Run")
    expect(example.get_by_role("progressbar")).to_be_visible(timeout=RUN_TIMEOUT_MS)
    expect(wait_until_finished(example)).to_have_text("0.086 0.086")
    # The files' own sizes, as a host that compresses nothing sends them.
    names = {url.partition("/python/")[2].partition("?")[0] for url in urls if "/python/" in url}
    sizes = [(site / "assets/gaussnotes/python" / name).stat().st_size for name in names]
    assert 5_000_000 < sum(sizes) <= MAX_DOWNLOAD_BYTES
    assert "extras.bin" not in names

    page.goto("labs/fitting-a-normal/")
    cell = page.locator(".gn-cell:has(.gn-output figure)").first
    output = run_block(cell)
    expect(output.locator("svg.sketch")).to_be_visible()
    expect(cell.locator(".gn-output")).to_be_hidden()
    transferred = page.evaluate("""performance.getEntriesByType("resource")
      .filter(({ name }) => name.includes(".bin")).map(({ transferSize }) => transferSize)""")
    assert transferred == [0] * 5

    output = run_block(cell, "go.Figure(go.Histogram(x=flippers)).show()")
    expect(output.locator(".bars .point").first).to_be_visible(timeout=RUN_TIMEOUT_MS)
    press_button(cell, "Reset")
    expect(cell.locator(".gn-output svg.sketch")).to_be_visible()
    expect(output).to_be_empty()


def test_a_failed_download_and_an_endless_loop_are_recoverable(example):
    page = example.page
    for pattern, message in [("**/page.js*", "Try again"), ("**/numpy.bin*", "try again")]:
        page.route(pattern, lambda route: route.abort())
        press_button(example, "Run")
        expect(example).to_contain_text(message, timeout=RUN_TIMEOUT_MS)
        page.unroute(pattern)

    set_source(example, "while True: print('<img src=x>', mu)")
    press_button(example, "Run")
    output = example.locator("output")
    expect(output).to_contain_text("The output is cut", timeout=RUN_TIMEOUT_MS)
    expect(output).to_contain_text("<img src=x> 69.2")
    expect(output.locator("img")).to_have_count(0)
    press_button(example, "Stop")
    expect(example).to_contain_text("Stopped")
    expect(run_block(example, ">>> mu + 1\n70.2")).to_have_text("70.2")
    expect(run_block(example, "import pandas")).to_contain_text("The page has NumPy")
    source = "import tomllib\ntomllib.loads('n = 5')"
    page.context.route("**/extras.bin*", lambda route: route.abort())
    expect(run_block(example, source)).to_contain_text("Python didn’t download")
    page.context.unroute("**/extras.bin*")
    expect(run_block(example, source)).to_have_text("{'n': 5}")
    expect(run_block(example, "input()")).to_contain_text("not available in the page")

    earlier_example = find_example(page, "mu, sigma = ")
    set_source(earlier_example, "mu = 5\n1 / 0")
    expect(run_block(example, "mu")).to_contain_text(re.compile("raised an error.*5"))
    example.get_by_role("button", name="Show the error").click()
    expect(wait_until_finished(earlier_example)).to_contain_text("ZeroDivisionError")


def test_an_edited_snippet_replaces_its_figure_until_reset(desktop):
    desktop.goto(CHAPTER)
    desktop.context.route("**/extras.bin*", lambda route: route.abort())  # Errors need no extras.
    figure = desktop.locator("#fig-normal-area")
    readouts = figure.locator(".gn-readouts")
    published_text = readouts.text_content()
    figure.get_by_text("The Python that draws this figure").click()
    snippet = figure.locator(".gn-snippet")

    expect(run_block(snippet, SNIPPET.format("k * k"))).to_be_empty()
    expect(figure.locator("output[name=area]")).to_have_text("9")
    # The published page has no formula in this font, and so no rule for it.
    expect(figure.locator("label .mathfrak")).to_have_css("font-family", "KaTeX_Fraktur")
    figure.locator("input[name=k]").fill("7")
    expect(figure.locator("output[name=area]")).to_have_text("49")
    figure.get_by_role("button", name="Copy link").click()
    assert "square" not in desktop.url

    for expression, message in [("kk", "NameError"), ("k +* 2", "SyntaxError")]:
        output = run_block(snippet, SNIPPET.format(expression))
        expect(output).to_contain_text(re.compile(rf"^snippets/\w+\.py:4: .*{message}"))
        expect(snippet.locator(".gn-error-line")).to_contain_text(expression)
    expect(run_block(snippet, SNIPPET.format("0 / (k - 1)"))).to_contain_text("At k=1")

    press_button(snippet, "Reset")
    expect(readouts).to_have_text(published_text)
    slider = figure.locator("[type=range]").first
    slider.fill(slider.get_attribute("min"))
    expect(readouts).not_to_have_text(published_text)


def test_edits_survive_a_reload_until_reset(example):
    set_source(example, "1 + 1")
    example.page.reload()
    expect(example.get_by_role("textbox")).to_have_text("1 + 1")
    press_button(example, "Reset")
    expect(example.locator("code")).to_be_visible()
    assert example.page.evaluate(f"localStorage.getItem({STORAGE_KEY})") is None


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })",
        f"localStorage.setItem({STORAGE_KEY}, '{{broken')",
        f"localStorage.setItem({STORAGE_KEY}, 'null')",
    ],
    ids=["blocked", "damaged", "null"],
)
def test_editing_works_without_usable_storage(desktop, script):
    desktop.add_init_script(script)
    desktop.goto(CHAPTER)
    example = find_example(desktop, "strip")
    set_source(example, "1 + 1")
    expect(example.get_by_role("textbox")).to_have_text("1 + 1")
    press_button(example, "Reset")
    expect(example.locator("code")).to_be_visible()


def test_a_narrow_page_works_by_keyboard_with_no_axe_violations(new_page):
    page = new_page(viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    page.goto(CHAPTER)
    example = find_example(page, "strip")
    example.get_by_role("button", name="Edit").press("Enter")
    expect(example.get_by_role("textbox")).to_be_focused()
    # "/" is the shortcut for search, outside a text field.
    page.keyboard.type("\nprint('s' * 99)\nsigma / n")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(wait_until_finished(example)).to_contain_text(re.compile("s{99}.*NameError", re.DOTALL))
    page.keyboard.press("Tab")
    expect(example.get_by_role("button", name="Run")).to_be_focused()

    page.get_by_text("The Python that draws this figure").first.press("Enter")
    page.locator(".gn-snippet").first.get_by_role("button", name="Edit").press("Enter")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    disable_offscreen_skipping(page)
    page.add_script_tag(path=AXE)
    for color_scheme in ("light", "dark"):
        page.emulate_media(color_scheme=color_scheme)
        assert page.evaluate(GET_VIOLATIONS, {}) == []


def test_there_are_no_buttons_without_javascript_or_in_print(new_page):
    for options, media in [({"java_script_enabled": False}, "screen"), ({}, "print")]:
        page = new_page(**options)
        page.goto(CHAPTER)
        page.emulate_media(media=media)
        expect(page.locator(".gn-example code").first).to_be_visible()
        expect(page.locator(".gn-run:visible")).to_have_count(0)
