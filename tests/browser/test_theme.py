"""The theme: navigation, colour schemes, edit links and notices."""

import re
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

NAV_LINKS = ".gn-nav > ul a"
GET_LIGHTNESS = """() => {
  const [red, green, blue] = getComputedStyle(document.body).backgroundColor.match(/\\d+/g);
  return (+red + +green + +blue) / 765;
}"""


def test_the_contents_and_the_next_links_reach_every_page(desktop, site_url, page_paths):
    desktop.goto("")
    link_urls = desktop.locator(NAV_LINKS).evaluate_all("links => links.map((link) => link.href)")
    assert sorted(link_urls) == [site_url + page_path for page_path in page_paths], (
        "see nav in mkdocs.yml"
    )
    desktop.locator("footer [rel=next]").click()
    expect(desktop).to_have_url(link_urls[1])
    expect(desktop.locator(".gn-nav [aria-current]")).to_have_text(re.compile("normal", re.I))


@pytest.mark.parametrize("path", ["likelihood/", "api/", "api/beta/", "manual/limits/", "no/such/"])
def test_the_contents_lead_to_the_same_pages_from_any_depth(desktop, site_url, page_paths, path):
    html = desktop.request.get(site_url + path).text()
    links = BeautifulSoup(html, "html.parser").select(NAV_LINKS)
    urls = [urljoin(site_url + path, link["href"]) for link in links]
    assert sorted(urls) == [site_url + page_path for page_path in page_paths]
    current = [url for url, link in zip(urls, links, strict=True) if link.has_attr("aria-current")]
    assert current == [site_url + path] * (path in page_paths)


def test_a_phones_drawer_works_by_keyboard(phone):
    phone.goto("reference/data/")
    button = phone.get_by_role("button", name="Contents")
    chapter = phone.locator(".gn-chapters a").first
    expect(chapter).to_be_hidden()
    button.press("Enter")
    expect(button).to_have_attribute("aria-expanded", "true")
    expect(chapter).to_be_in_viewport()
    chapter.press("Escape")
    expect(chapter).to_be_hidden()
    expect(button).to_be_focused()
    button.tap()
    expect(chapter).to_be_visible()
    phone.keyboard.press("Escape")
    expect(chapter).to_be_hidden()


def test_a_phones_drawer_lists_the_pages_sections(phone):
    phone.goto("likelihood/")
    phone.get_by_role("button", name="Contents").tap()
    links = phone.locator(".gn-page-contents a")
    expect(links).to_have_count(phone.locator("article h2").count())
    links.get_by_text("Exercises").tap()
    expect(links.first).to_be_hidden()
    expect(phone.get_by_role("heading", name="Exercises")).to_be_in_viewport()


def test_the_sidebar_marks_the_current_section(desktop):
    desktop.goto("likelihood/#the-best-width")
    expect(desktop.locator(".md-nav__link--active")).to_have_text("The best width")
    desktop.locator(".md-nav--secondary").get_by_text("The idea").click()
    expect(desktop.locator(".md-nav__link--active")).to_have_text("The idea")


def test_keys_go_to_the_next_and_previous_pages(desktop):
    desktop.goto("reference/data/")
    for key, path in [("n", "reference/checked/"), ("p", "reference/data/")]:
        with desktop.expect_navigation(url=f"**/{path}"):
            desktop.keyboard.press(key)


@pytest.mark.parametrize("has_javascript", [True, False])
def test_the_page_follows_the_systems_scheme(new_page, has_javascript):
    page = new_page(color_scheme="dark", java_script_enabled=has_javascript)
    page.goto("reference/data/")
    assert page.evaluate(GET_LIGHTNESS) < 0.2


def test_a_chosen_scheme_persists_across_pages(new_page):
    page = new_page(color_scheme="light", reduced_motion="reduce")
    page.goto("reference/data/")
    assert page.evaluate(GET_LIGHTNESS) > 0.9
    page.get_by_title("Switch to light mode").click()
    page.get_by_title("Switch to dark mode").click()
    page.wait_for_selector("body[data-md-color-scheme=slate]")
    # The choice must show at first paint, before theme.js runs.
    page.route("**/theme.js", lambda route: route.abort())
    page.goto("api/normal/")
    assert page.evaluate(GET_LIGHTNESS) < 0.2
    page.emulate_media(media="print")
    assert page.evaluate(GET_LIGHTNESS) == 1


def test_the_header_works_when_storage_is_blocked(phone):
    phone.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("Blocked", "SecurityError"); },
    })""")
    phone.goto("reference/data/")
    phone.get_by_title("Switch to light mode").tap()
    phone.get_by_title("Switch to dark mode").tap()
    phone.wait_for_selector("body[data-md-color-scheme=slate]")
    phone.get_by_role("button", name="Search", exact=True).tap()
    phone.keyboard.type("prior")
    expect(phone.locator(".md-search-result__link").first).to_be_visible()


@pytest.mark.parametrize("source", ["likelihood.md", "labs/fitting-a-normal.py"])
def test_the_edit_link_names_the_pages_source(desktop, source):
    desktop.goto(source.partition(".")[0] + "/")
    link = desktop.get_by_role("link", name="Edit this page")
    link.click(trial=True)
    expect(link).to_have_attribute("href", re.compile(rf"https://.+/edit/.+/docs/{source}$"))


def test_the_404_page_links_to_the_home_page(desktop, site_url):
    assert desktop.goto("no/such/page/").status == 404
    expect(desktop).to_have_title("Page not found - gaussnotes")
    desktop.get_by_role("link", name="start of the course").click()
    expect(desktop).to_have_url(site_url)


def test_the_footer_links_to_the_licences(desktop):
    desktop.goto("reference/data/")
    desktop.get_by_role("link", name="licences").click()
    expect(desktop.locator("body")).to_contain_text("plotly.js 4")


def test_a_long_formula_scrolls_within_itself_by_keyboard(phone):
    phone.goto("gaussian-mle/")
    container = phone.locator(".gn-scroll").first
    container.scroll_into_view_if_needed()
    expect(container).not_to_have_attribute("tabindex", "0")
    container.evaluate("(container) => container.style.width = '40px'")
    expect(container).to_have_attribute("tabindex", "0")
    container.press("ArrowRight")
    phone.wait_for_function("() => document.querySelector('.gn-scroll').scrollLeft > 0")
    assert phone.evaluate("scrollX") == 0


def test_an_inline_formula_wider_than_the_screen_scrolls_its_paragraph(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto("gaussian-mle/#exercises")
    paragraph = page.locator("article > p:has(gn-math):not(:has(.gn-display))").first
    paragraph.locator(".katex-base").first.evaluate("(span) => span.style.width = '600px'")
    page.wait_for_selector("html[data-layout=done]")
    page.set_viewport_size({"width": 320, "height": 740})
    paragraph.scroll_into_view_if_needed()
    expect(paragraph).to_have_attribute("tabindex", "0")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(("motion", "is_animated"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_disables_animations(new_page, motion, is_animated):
    page = new_page("phone", reduced_motion=motion)
    page.goto("likelihood/")
    animation_count = page.evaluate("""() => {
      for (const node of document.querySelectorAll(".md-toggle, article summary")) node.click();
      return document.getAnimations().length;
    }""")
    assert bool(animation_count) == is_animated


def test_navigating_through_every_page_leaks_no_nodes_or_listeners(desktop, site_url, page_paths):
    session = desktop.context.new_cdp_session(desktop)

    def navigate(page_path):
        # The page that is left saves its position with replaceState, which is a navigation too.
        with desktop.expect_navigation(url=site_url + page_path):
            desktop.locator(NAV_LINKS).evaluate_all(
                # Deferred, or the navigation could destroy the page before this call returns.
                "(links, url) => { setTimeout(() => links.find((a) => a.href === url).click()) }",
                site_url + page_path,
            )

    def count_retained_objects():
        navigate("errors-and-power/")
        desktop.locator("#fig-power").scroll_into_view_if_needed()
        desktop.wait_for_selector("#fig-power .js-plotly-plot")
        navigate("reference/data/")
        expect(desktop.get_by_title("Switch to light mode")).to_be_visible()
        for _ in range(3):
            session.send("HeapProfiler.collectGarbage")
        return session.send("Memory.getDOMCounters")

    desktop.goto("")
    before = count_retained_objects()
    for page_path in page_paths:
        navigate(page_path)
    after = count_retained_objects()
    for counter in ["nodes", "jsEventListeners"]:
        assert after[counter] < 1.1 * before[counter]
