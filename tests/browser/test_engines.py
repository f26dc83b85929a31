"""A short tour in Firefox and WebKitGTK. The rest of the suite runs in Chromium."""

import sys

import pytest
from scipy import stats
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import engines
from tests.browser.page_helpers import report_missing_browser

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Set up for Linux only.")
TIMEOUT_SECONDS = 30


class Page:
    def __init__(self, driver, site_url):
        self.driver, self.site_url = driver, site_url

    def goto(self, path):
        self.driver.get(self.site_url + path)
        self.wait_until(
            "document.querySelector('html:not([data-layout=first-paint], [data-layout=batches])')"
        )

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def wait_until(self, expression, *arguments):
        wait = WebDriverWait(self.driver, TIMEOUT_SECONDS, poll_frequency=0.1)
        return wait.until(lambda _: self.evaluate(expression, *arguments), expression)

    def find(self, selector):
        return self.wait_until("document.querySelector(arguments[0])", selector)

    def scroll_to(self, selector):
        element = self.find(selector)
        self.evaluate("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def wait_for_figure(self, selector):
        # On a busy machine the layout may still be moving, so each poll scrolls again.
        self.wait_until(
            "(arguments[0].scrollIntoView({ block: 'center' }), arguments[0].matches('.gn-ready'))",
            self.find(f"{selector} form"),
        )

    def click(self, selector):
        self.scroll_to(selector).click()

    def press_with_control(self, key):
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(key).key_up(
            Keys.CONTROL
        ).perform()

    def get_style(self, selector, name):
        return self.find(selector).value_of_css_property(name)


@pytest.fixture(scope="module", params=engines.LAUNCHERS)
def page(request):
    if message := engines.describe_missing_programs(request.param):
        report_missing_browser(message)
    site_url = request.getfixturevalue("site_url")
    with engines.LAUNCHERS[request.param]() as driver:
        driver.set_window_size(500, 850)
        yield Page(driver, site_url)


def test_text_and_math_are_styled(page):
    page.goto("hypothesis-tests/")
    assert page.get_style("article > p a:not([class])", "text-decoration-line") == "underline"
    assert page.get_style(".gp", "-webkit-user-select") == "none"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.wait_until("""[...document.fonts]
      .some(({ family, status }) => family.includes("KaTeX_Math") && status === "loaded")""")


def test_a_slider_updates_its_figure(page):
    page.goto("errors-and-power/")
    page.wait_for_figure("#fig-power")
    page.find("#fig-power input[name=n]").send_keys(Keys.ARROW_RIGHT)
    expected = stats.norm.sf(stats.norm.isf(0.05) - (8 - 5) * 2**0.5 / 1.2)
    output = page.find("#fig-power output[name=power]")
    page.wait_until("arguments[0].value === arguments[1]", output, f"{expected:.3f}")
    assert page.find("#fig-power .gn-stage").rect["height"] > 100


def test_plotly_mounts(page):
    page.goto("errors-and-power/")
    page.wait_for_figure("#fig-power")
    page.click("#fig-power .gn-panel")
    page.find("#fig-power .js-plotly-plot .scatterlayer path")


def test_the_scheme_switch_changes_the_colors(page):
    page.goto("reference/data/")
    colors = []
    for title in ["Switch to light mode", "Switch to dark mode", "Follow the system"]:
        page.click(f"label[title^='{title}']:not([hidden])")
        colors.append(page.get_style("body", "background-color"))
    assert "255, 254, 252" in colors[0]
    assert "22, 25, 31" in colors[1]


def test_search_leads_to_the_definition(page):
    page.goto("reference/data/")
    page.click("header [for=__search]")
    page.wait_until("document.activeElement.name === 'query'")
    ActionChains(page.driver).send_keys("sigma").perform()
    page.wait_until("document.querySelector('.md-search mark')?.textContent === 'σ'")
    ActionChains(page.driver).send_keys(Keys.ENTER).perform()
    page.wait_until("location.href.endsWith('/normal-distribution/#the-bell-curve')")
    assert "σ" in page.find(".gn-search-hit").get_attribute("textContent")


def test_back_restores_the_position_and_open_solutions(page):
    page.goto("likelihood/")
    page.click("details.success > summary")
    get_top = "document.querySelector('details.success[open]')?.getBoundingClientRect().top"
    expected_top = page.wait_until(get_top)
    page.evaluate("document.querySelector('footer [rel=next]').click()")
    page.wait_until("!location.pathname.endsWith('/likelihood/')")
    page.driver.back()
    page.wait_until(f"Math.abs({get_top} - arguments[0]) < 30", expected_top)


def test_a_formula_is_copied_as_tex(page):
    page.goto("reference/notation/")
    item = page.driver.find_elements(By.CSS_SELECTOR, "article li")[1]
    page.evaluate("getSelection().selectAllChildren(arguments[0])", item)
    page.press_with_control("c")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.press_with_control("v")
    text = page.wait_until("document.activeElement.value")
    assert text.endswith(r"a hat marks an estimate: $\hat\mu$ estimates $\mu$.")


def test_an_edited_example_runs(page):
    page.goto("manual/running/")
    page.click(".gn-example [value=edit]")
    page.find(".gn-example [role=textbox]").send_keys(" + 1")
    page.click(".gn-example [value=run]")
    output = page.find(".gn-example output")
    assert WebDriverWait(page.driver, 4 * TIMEOUT_SECONDS).until(lambda _: output.text) == "1.975"
