"""What a page downloads, and what it defers. Times are measured by tests/benchmarks/pages.py."""

import pytest
from playwright.sync_api import expect

from tests.browser.page_helpers import GET_RESOURCE_SIZES, disable_offscreen_skipping


@pytest.mark.parametrize("page_path", ["", "your-own-data/", "linear-regression/"])
def test_the_first_figures_modules_are_all_preloaded(phone, page_path):
    phone.add_init_script("""const sheet = new CSSStyleSheet();
      sheet.replaceSync("article > .gn-figure ~ .gn-figure { display: none !important }");
      document.adoptedStyleSheets.push(sheet);""")
    phone.goto(page_path)
    phone.locator(".gn-figure").first.scroll_into_view_if_needed()
    phone.wait_for_load_state("networkidle")
    preloaded = phone.locator("[rel=modulepreload], script[src]").evaluate_all(
        "els => els.map((e) => e.href ?? e.src)"
    )
    loaded = [
        url
        for url, _ in phone.evaluate(GET_RESOURCE_SIZES)
        if "/gaussnotes/" in url and ".js" in url
    ]
    assert loaded
    assert set(loaded) == set(preloaded)


def test_a_figure_reports_that_a_preloaded_module_failed(browser, site_url):
    with browser.new_page() as page:  # The `phone` fixture fails on the rejected import.
        page.route("**/special-*.js", lambda route: route.abort())
        page.goto(f"{site_url}your-own-data/")
        expect(page.locator("#fig-your-data .gn-error")).to_contain_text("Reload the page")


def test_the_whole_chapter_shows_when_the_themes_script_fails(phone):
    phone.route("**/theme.js", lambda route: route.abort())
    phone.goto("likelihood/")
    expect(phone.get_by_role("heading", name="Exercises")).to_be_visible()


@pytest.mark.parametrize("fragment", ["#exercises", "#:~:text=Exercises"])
def test_a_link_into_a_chapter_scrolls_to_its_target(phone, fragment):
    phone.goto(f"likelihood/{fragment}")
    phone.wait_for_selector("html[data-layout=done]")
    expect(phone.get_by_role("heading", name="Exercises")).to_be_in_viewport()


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_deferred_layout_causes_no_layout_shift(new_page, device):
    page = new_page(device)
    page.add_init_script("""window.shift = 0;
      new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (shift += value)))
        .observe({ type: "layout-shift" });""")
    page.goto("errors-and-power/")
    page.wait_for_selector("html[data-layout=done]")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("shift") < 0.02


def test_every_formula_has_its_mathml_once_the_page_is_laid_out(phone):
    phone.goto("likelihood/")
    disable_offscreen_skipping(phone)
    formulas = phone.locator("article > p .katex-mathml")
    displays = formulas.evaluate_all("els => els.map((e) => getComputedStyle(e).display)")
    assert displays and "none" not in displays


def test_a_links_settings_start_only_their_own_figure(phone):
    phone.goto("two-groups/?two-species.unknown=1&utm_source=mail")
    phone.wait_for_load_state("networkidle")
    expect(phone.locator("#fig-two-species .gn-ready")).to_be_attached()
    expect(phone.locator(".gn-figure").last.locator(".gn-ready")).not_to_be_attached()


MARK_TICKS = "ticks => ticks.forEach((tick) => { tick.isPrerendered = true })"
COUNT_REPLACED_TICKS = "ticks => ticks.filter((tick) => !tick.isPrerendered).length"


def open_without_runtime(page, url):
    """Returns a function that lets the figure runtime load."""
    routes = []
    page.route("**/figures.js", lambda route: routes.append(route))
    page.goto(url, wait_until="commit")
    page.locator("gn-live").first.wait_for(state="attached")
    return lambda: routes[0].continue_()


def test_the_runtime_keeps_prerendered_markup_that_is_still_right(phone):
    load_runtime = open_without_runtime(phone, "errors-and-power/")
    ticks = phone.locator("#fig-power .sketch [text-anchor=middle] > text")
    ticks.first.wait_for(state="attached")
    ticks.evaluate_all(MARK_TICKS)
    sketch = phone.locator("#fig-power .sketch").first
    before = sketch.inner_html()
    phone.locator("#fig-power [type=range][name=alpha]").evaluate("(slider) => slider.stepUp(5)")
    load_runtime()
    expect(phone.locator("#fig-power .gn-ready")).to_be_attached()
    assert sketch.inner_html() != before
    assert ticks.evaluate_all(COUNT_REPLACED_TICKS) == 0


@pytest.mark.parametrize(
    ("page_path", "field", "edit"),
    [
        ("your-own-data/", "textarea", "field.value = '1 2 3 40'"),
        ("your-own-data/", "[type=radio]:not([checked]):last-of-type", "field.checked = true"),
        ("linear-regression/", "textarea", "field.value = '68, 1'"),
    ],
)
def test_an_edit_before_the_runtime_loads_redraws_the_figure(phone, page_path, field, edit):
    load_runtime = open_without_runtime(phone, page_path)
    form = phone.locator(".gn-figure form").first
    get_paths = "paths => paths.map((path) => path.getAttribute('d'))"
    before = form.locator(".sketch path").evaluate_all(get_paths)
    form.locator(field).last.evaluate(f"(field) => {{ {edit} }}")
    load_runtime()
    expect(form).to_contain_class("gn-ready")
    assert form.locator(".sketch path").evaluate_all(get_paths) != before
    assert form.locator(".gn-error").text_content() == ""
