"""What holds on each page. Loading dominates the cost, so each test checks several things."""

from pathlib import Path

import pytest

from tests.browser.page_helpers import GET_RESOURCE_SIZES, disable_offscreen_skipping

AXE = Path(__file__).parents[2] / "src/gaussnotes/web/node_modules/axe-core/axe.min.js"
COLOR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
# A formula's HTML is hidden from assistive technology and inherits its colour. It is most of a
# page's elements, so axe sees only the first formula of each kind of container.
GET_VIOLATIONS = """async (options) => {
  const containers = new Set();
  for (const formula of document.querySelectorAll(".katex-html")) {
    const { tagName, className } = formula.closest("gn-math")?.parentElement ?? formula;
    const key = [tagName, className, getComputedStyle(formula).color].join();
    if (containers.has(key)) formula.dataset.repeated = "";
    containers.add(key);
  }
  for (const formula of document.querySelectorAll("[data-repeated]")) formula.replaceChildren();
  const { violations } = await axe.run(document, { ...options, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
GET_HIDDEN = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => !element.checkVisibility() || !element.getBoundingClientRect().width)
  .map((element) => element.textContent)"""
GET_OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .map(({ textContent, tabIndex }) => ({ text: textContent.slice(0, 80), focusable: !tabIndex }))"""
# The feedback on a question's option shows only after the reader has checked that option.
MATH_AND_FIGURES = (
    "article :is(.katex-html, svg.sketch, .gn-placeholder)"
    ":not(.tabbed-block *, p:has(.gn-option) ~ * *)"
)
GET_OFFSETS = "(blocks) => blocks.map(({ offsetTop }) => offsetTop)"
A4_TEXT_WIDTH = 642
MAX_CHAPTER_BYTES = 200_000


def assert_skipping_keeps_offsets(page):
    page.wait_for_selector("html[data-layout=done]")
    blocks = page.locator("article > *")
    actual = blocks.evaluate_all(GET_OFFSETS)
    disable_offscreen_skipping(page)
    assert actual == pytest.approx(blocks.evaluate_all(GET_OFFSETS), abs=2)


def open_all_details(page):
    disable_offscreen_skipping(page)
    page.evaluate("""async () => {
      for (const details of document.querySelectorAll("article details")) details.open = true;
      await new Promise(requestAnimationFrame);
      await document.fonts.ready;
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }""")


def test_a_desktop_page_has_no_axe_violations_in_light_or_dark(new_page, page_path):
    page = new_page(color_scheme="light", reduced_motion="reduce")
    page.goto(page_path)
    assert_skipping_keeps_offsets(page)
    open_all_details(page)
    page.add_script_tag(path=AXE)
    assert page.evaluate(GET_VIOLATIONS, {}) == []
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("body[data-md-color-scheme=slate]")
    assert page.evaluate(GET_VIOLATIONS, COLOR_RULES) == []


@pytest.mark.parametrize("button_name", ["Contents", "Search"])
def test_a_phones_drawer_and_search_have_no_axe_violations(new_page, button_name):
    page = new_page("phone", reduced_motion="reduce")
    page.goto("reference/data/")
    page.get_by_role("button", name=button_name, exact=True).tap()
    if button_name == "Search":
        page.get_by_role("textbox", name="Search").press_sequentially("likelihood")
        page.wait_for_selector(".md-search-result__link")
    page.add_script_tag(path=AXE)
    assert page.evaluate(GET_VIOLATIONS, {}) == []


def test_a_narrow_phone_page_is_within_its_byte_budget_and_viewport(new_page, page_path):
    page = new_page("phone", viewport={"width": 320, "height": 640})
    page.goto(page_path)
    assert_skipping_keeps_offsets(page)
    if page_path.count("/") <= 1:
        for figure in page.locator(".gn-figure:visible").all():
            figure.scroll_into_view_if_needed()
        page.wait_for_load_state("networkidle")
        sizes = dict(page.evaluate(GET_RESOURCE_SIZES))
        assert not [url for url in sizes if "/fonts/whole/" in url], "see web/bundling/fonts.mjs"
        assert 0 < sum(sizes.values()) < MAX_CHAPTER_BYTES, sizes

    open_all_details(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    # Material clips what overflows the article, which would hide it from the assertion above.
    assert page.evaluate(GET_OVERFLOWING, ".md-content") == []
    # An observer makes them focusable, some frames after they are displayed.
    page.wait_for_function(
        f"(selector) => ({GET_OVERFLOWING})(selector).every(({{ focusable }}) => focusable)",
        arg="article :is(.gn-scroll, table, pre)",
    )
    formulas = page.evaluate(GET_OVERFLOWING, ".gn-scroll")
    assert len(formulas) <= max(1, page.locator(".gn-scroll").count() // 10), formulas


def test_math_and_figures_show_without_javascript_and_in_print(new_page, page_path):
    page = new_page(java_script_enabled=False, viewport={"width": A4_TEXT_WIDTH, "height": 900})
    page.goto(page_path)
    assert page.locator("article h1").is_visible()
    assert page.evaluate(GET_HIDDEN, f"{MATH_AND_FIGURES}:not(details *)") == []
    assert page.locator(".katex").count() == page.locator(".katex math").count()
    assert page.locator(".gn-figure:not(:has(svg.sketch path, .gn-placeholder))").count() == 0

    page.emulate_media(media="print")
    assert page.evaluate(GET_HIDDEN, MATH_AND_FIGURES) == []
    assert page.evaluate(GET_OVERFLOWING, "article, .gn-scroll, table, pre") == []
