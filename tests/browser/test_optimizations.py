"""The pruned CSS and the compact formulas must render as the originals do."""

import pytest

from gaussnotes import javascript
from gaussnotes.markdown import katex

FORMULAS = [
    r"f(x \mid \mu) = \frac{1}{\sqrt{2\pi}\,\sigma} \exp\left(-\frac{(x-\mu)^2}{2\sigma^2}\right)",
    r"\sum_{i=1}^n x_i^2 + \int_{-\infty}^{z} \varphi(t)\,dt - \lim_{n \to \infty} \bar X_n",
    r"\begin{aligned} a &= \hat\mu_1' \\ &\quad \small\text{by $b$, off} \end{aligned} \tag{3}",
    r"\begin{pmatrix} 1 & \rho \\ \rho & 1 \\ a & b \\ c & d \end{pmatrix}^{-1} \boldsymbol\Sigma",
    r"\begin{cases} 1 & x \ne 0 \\ \binom{n}{k} & x \not\in A \end{cases}",
    r"\underbrace{a + b}_{n} \overset{?}{=} \widehat{\mathrm{SE}} \xrightarrow{d} \sqrt[3]{x}",
    r"\sum_{\mathclap{1 \le i \le n}} \boxed{x} \cancel{y} \color{red} \overline{z} \phantom{a} 1",
    r"\operatorname*{arg\,max}_\theta \left| \frac{\frac ab}{c} \right| \vec{v} \big( \mathbf x",
    r"x^{y^z} {}^{14}_{6}C x_{\color{red} i} x^{\frac12} x^{\sqrt2} x^{\big(} x^{\rule{1em}{2em}}",
    r"\smash{x_1} \raisebox{1em}{a} \cfrac{1}{1 + \cfrac23} \sum_{\substack{a \\ b}} \underline{x}",
]
GET_GLYPH_POSITIONS = """async (element, html) => {
  element.innerHTML = html;
  element.offsetTop;
  await document.fonts.ready;
  const origin = element.getBoundingClientRect();
  const walker = document.createTreeWalker(element);
  const range = new Range(), rectangles = [];
  for (let node; (node = walker.nextNode()); ) {
    if (node.data === "\\u200b" || node.parentElement.closest("math")) continue;
    if (node.localName === "svg") rectangles.push(node.getBoundingClientRect());
    for (let offset = 0; offset < node.length; offset++) {
      range.setStart(node, offset), range.setEnd(node, offset + 1);
      rectangles.push(range.getBoundingClientRect());
    }
  }
  return [origin.height, ...rectangles.flatMap(({ x, y }) => [x - origin.x, y - origin.y])];
}"""
GET_STYLES = """() => [...document.querySelectorAll("body *:not(.katex *, svg *, pre *)")]
  .flatMap((element) => [null, "::before", "::after"].map((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const names = ["display", "position", "color", "background", "mask-image", "font", "margin",
      "padding", "border", "content", "opacity", "width", "z-index"];
    return [element.className, pseudo, ...names.map((name) => style.getPropertyValue(name))].join();
  }))"""


def load_all_math_styles(page, site):
    """In place of the pruned rules. Fonts resolve as they do from the stylesheet's directory."""
    style = page.locator("style[data-href$='katex.css']")
    directory = style.get_attribute("data-href").removesuffix("katex.css")
    css = (site / "assets/gaussnotes/katex.css").read_text(encoding="utf-8")
    assert len(style.text_content()) < len(css) * 0.7
    css = css.replace("url(fonts/", f"url({directory}fonts/")
    style.evaluate("(style, css) => { style.textContent = css }", css)


def test_pruned_math_rules_place_each_glyph_as_the_whole_stylesheet_does(desktop, site):
    desktop.goto("multivariate-gaussian/")
    html = desktop.locator("article > p:has(.gn-display)").evaluate_all(
        "(paragraphs) => paragraphs.map(({ innerHTML }) => innerHTML).join('')"
    )
    paragraph = desktop.locator("article h1 + p")
    actual = paragraph.evaluate(GET_GLYPH_POSITIONS, html)
    load_all_math_styles(desktop, site)
    assert len(actual) > 1000
    assert actual == pytest.approx(paragraph.evaluate(GET_GLYPH_POSITIONS, html), abs=0.2)


def test_a_compact_formula_has_each_glyph_where_katex_puts_it(desktop, site):
    desktop.goto("reference/data/")
    load_all_math_styles(desktop, site)
    paragraph = desktop.locator("article h1 + p")
    for tex in FORMULAS:
        original = javascript.call("katex", "render", tex, {"displayMode": True})["markup"]
        compact = katex.render_html(tex, display=True)
        assert compact.count("<span") < original.count("<span")
        expected = paragraph.evaluate(GET_GLYPH_POSITIONS, original)
        assert paragraph.evaluate(GET_GLYPH_POSITIONS, compact) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize(
    ("device", "path"), [("phone", "manual/chapters/"), ("desktop", "api/power/"), ("phone", "")]
)
def test_inlined_rules_style_a_page_as_materials_whole_stylesheets_do(new_page, site, device, path):
    page = new_page(device, reduced_motion="reduce", color_scheme="dark")
    page.goto(path, wait_until="networkidle")
    page.keyboard.press("/")
    page.keyboard.type("prior")
    page.wait_for_selector(".md-search-result__link")
    assert not page.locator("link[href*='assets/stylesheets']").count()
    actual = page.evaluate(GET_STYLES)
    for index, name in enumerate(["main", "palette"]):
        [file] = site.glob(f"assets/stylesheets/{name}.*.css")
        style = page.locator("head style").nth(index)
        assert len(style.text_content()) < file.stat().st_size / 2
        css = file.read_text(encoding="utf-8")
        style.evaluate("(style, css) => { style.textContent = css }", css)
    assert page.evaluate(GET_STYLES) == actual
