"""Every example, lab cell and snippet gives in Pyodide what CPython gave when the site was built.

One worker serves all pages, since starting Pyodide costs more than any page's code.
"""

import doctest
import json
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup, SoupStrainer

NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")
DOCTEST_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
START_WORKER = """async () => {
  const read = (path) => fetch(`assets/gaussnotes/python/${path}`);
  const worker = new Worker("assets/gaussnotes/python/worker.js", { type: "module" });
  for (const name of ["wasm", "emscripten", "stdlib", "numpy", "library"])
    worker.postMessage({ name, archive: await (await read(`${name}.bin`)).blob() });
  window.runRequest = async ([request, paths]) => {
    const files = {}, events = [];
    for (const path of paths) files[path] = await (await read(`course/${path}`)).bytes();
    worker.postMessage({ request, files });
    return new Promise((resolve) => (worker.onmessage = ({ data }) => {
      events.push(data);
      if (["done", "crash"].includes(data.type)) resolve(events);
    }));
  };
}"""


@pytest.fixture(scope="module")
def run_request(browser, site_url):
    with browser.new_page() as page:
        page.goto(site_url)
        page.evaluate(START_WORKER)
        yield lambda *arguments: page.evaluate("(each) => runRequest(each)", list(arguments))


def parse_examples(element):
    return doctest.DocTestParser().get_examples(element.code.get_text())


def create_block(index, element):
    path = element["data-python"]
    examples = [] if path else parse_examples(element)
    return {
        "source": element.code.get_text() if path else "".join(each.source for each in examples),
        "index": index,
        "path": path,
        "scope": element.get("data-scope", ""),
        "expects_error": element.has_attr("data-expects-error"),
    }


def join_events(events, event_type, key):
    return "".join(event[key] for event in events if event["type"] == event_type)


def assert_same_figures(actual_html, expected_parent):
    """The same text, and the same drawing to within a rounded coordinate."""
    actual_forms = BeautifulSoup(actual_html, "html.parser").select("figure > form")
    expected_forms = expected_parent.select("form:has(.gn-stage)")
    for actual, expected in zip(actual_forms, expected_forms, strict=True):
        assert actual.get_text("|") == expected.get_text("|")
        actual_numbers, expected_numbers = (
            [float(each) for path in form.select("path") for each in NUMBER.findall(path["d"])]
            for form in (actual, expected)
        )
        assert actual_numbers == pytest.approx(expected_numbers, abs=1.01)


def test_pyodide_agrees_with_cpython(site, page_path, run_request):
    html = (site / page_path / "index.html").read_text(encoding="utf-8")
    page = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("article"))
    if not page_path.startswith("manual/"):
        # Each example, snippet and cell has a Run button, so the loop below misses none.
        listings = page.select("code:has(> .gp), .gn-source code, .gn-cell > .highlight")
        assert [
            each for each in listings if not each.find_parent(attrs={"data-python": True})
        ] == []

    chains = {}
    for index, element in enumerate(page.select("[data-python]")):
        block, is_snippet = create_block(index, element), "gn-snippet" in element["class"]
        chain = chains.setdefault((block["path"], block["scope"]), [])
        chain.append(block)
        paths = json.loads(element.get("data-files", "[]"))
        events = run_request({"blocks": chain, "isSnippet": is_snippet}, paths)
        text = join_events(events, "text", "text")
        assert join_events(events, "crash", "text") == ""
        if any(event["type"] == "download" for event in events):
            assert "plotly" in "".join(each["source"] for each in chain), "see EXTRA_STDLIB_PATH"
        if block["expects_error"]:
            for example in parse_examples(element):
                assert (example.exc_msg or "").split("...")[0] in join_events(
                    events, "error", "text"
                )
            continue
        assert join_events(events, "error", "text") == "", block["source"]
        if is_snippet:
            figure = element.find_parent("figure")
            assert_same_figures(join_events(events, "snippet", "html"), figure)
        elif block["path"]:
            expected = "".join(each.get_text() for each in element.select(".gn-output pre"))
            assert text.split() == expected.split(), block["source"]
            assert_same_figures(join_events(events, "figure", "html"), element)
        else:
            expected = "".join(example.want for example in parse_examples(element))
            is_equal = doctest.OutputChecker().check_output(expected, text, DOCTEST_FLAGS)
            assert is_equal, f"{block['source']}\nPyodide:\n{text}\nCPython:\n{expected}"


@pytest.mark.parametrize(
    "expression",
    [
        "np.arange(100_000).sum()",
        "np.array([50_000]) ** 2",
        "np.arange(3) * 3_000_000_000",
        "np.prod(range(1, 15))",
        "np.cumsum([2 * 10**9] * 2)",
        "np.dot([60_000], [60_000])",
        "(np.argsort(np.linspace(0, 1, 500)) ** 4).sum()",
        "np.ones(2, int) * 10**10",
        "np.array([1], dtype=np.int32).itemsize",
        "np.sum([0.5, 0.25])",
        "np.random.default_rng(1).integers(1, 7, 3)",
    ],
)
def test_integers_are_as_wide_as_in_cpython(run_request, expression):
    block = {"source": f"import numpy as np\n{expression}", "index": 0}
    events = run_request({"blocks": [block], "isSnippet": False}, [])
    assert join_events(events, "text", "text") == f"{eval(expression, {'np': np})!r}\n"
