"""Going back, copying and printing."""

import doctest

import pytest
from playwright.sync_api import expect

CLIPBOARD = ["clipboard-read", "clipboard-write"]
GET_TOP = "(element) => element.getBoundingClientRect().top"


def copy_selection(page):
    page.keyboard.press("ControlOrMeta+c")
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("way_back", ["back", "reload"])
def test_the_position_and_open_solutions_are_restored(phone, way_back):
    """Playwright runs Chromium without the back/forward cache."""
    phone.goto("likelihood/")
    solutions = phone.locator("details.success")
    for index in [0, 1, 3]:
        solutions.nth(index).locator("summary").click()
    solutions.nth(4).evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    phone.wait_for_function("history.state.position.top === scrollY")
    expected_top = solutions.nth(4).evaluate(GET_TOP)
    if way_back == "back":
        phone.goto("reference/data/")
        phone.go_back()
    else:
        phone.reload()
    phone.wait_for_selector("html[data-layout=done]")
    assert solutions.evaluate_all("(all) => all.map(({ open }) => +open)")[:5] == [1, 1, 0, 1, 0]
    assert solutions.nth(4).evaluate(GET_TOP) == pytest.approx(expected_top, abs=3)
    phone.goto("reference/data/")
    phone.goto("likelihood/")
    expect(phone.locator("details.success[open]")).to_have_count(0)


def test_formulas_are_copied_as_tex(new_page):
    page = new_page(permissions=CLIPBOARD)
    page.goto("reference/notation/")
    page.locator("article li").nth(1).select_text()
    assert copy_selection(page).endswith(r"a hat marks an estimate: $\hat\mu$ estimates $\mu$.")

    page.goto("bias-and-variability/")
    formula = page.locator(r"article > p .gn-display[data-tex*='\\frac']").first
    formula.locator(".mfrac .mathnormal").first.select_text()
    copied = copy_selection(page)
    assert copied.split() == f"$${formula.get_attribute('data-tex').strip()}$$".split()


def test_a_copy_button_copies_code_without_prompts_or_outputs(new_page):
    page = new_page(permissions=CLIPBOARD)

    def remove_run_buttons(route):
        route.fulfill(
            body=route.fetch().text().replace(" data-python", " data-other"),
            content_type="text/html",
        )

    page.route("**/api/intervals/", remove_run_buttons)
    page.goto("api/intervals/")
    blocks = page.locator("article .highlight:not(.doc-signature):visible")
    assert blocks.count() > 1
    for block in blocks.all():
        shown = block.locator("code").text_content()
        examples = doctest.DocTestParser().get_examples(shown)
        block.locator(".gn-copy").click()
        expect(block.locator(".gn-copy")).to_have_text("Copied")
        expected = "".join(example.source for example in examples) or shown
        assert page.evaluate("navigator.clipboard.readText()") == expected.rstrip()
    page.goto("api/normal/")
    expect(page.locator("[data-python] .gn-copy")).to_have_count(0)


@pytest.mark.parametrize("button_name", ["Contents", "Search"])
def test_print_shows_the_chapter_alone_and_leaves_it_as_it_was(new_page, button_name):
    page = new_page("phone", color_scheme="dark")
    page.goto("likelihood/")
    page.locator("details.success summary").first.click()
    page.get_by_role("button", name=button_name, exact=True).tap()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("details.success:not([open])")).to_have_count(0)
    chrome = page.locator(":is(header, footer, nav, .md-overlay, .gn-copy):visible")
    expect(chrome).to_have_count(0)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("details.success[open]")).to_have_count(1)
