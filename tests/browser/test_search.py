"""What a student's search finds first, and where a result leads."""

import re

import pytest
from playwright.sync_api import expect

DEFINING_SECTIONS = {
    "normal-distribution/#probability-is-area": ["random variable", "density", "histogram"],
    "normal-distribution/#the-bell-curve": ["sigma", "Sigma", "mu", "σ", "µ", "bell curve"],
    "normal-distribution/#mean-and-variance": ["variance", "standard deviation", "SD", "mean"],
    "normal-distribution/#the-z-score": ["z score", "zscore", "z-scores", "phi", "cdf"],
    "normal-distribution/#the-empirical-rule": ["empirical rule"],
    "normal-distribution/#quantiles": ["quantile", "median", "alpha"],
    "normal-distribution/#the-central-limit-theorem": ["central limit theorem", "CLT"],
    "likelihood/#the-idea": ["likelihood", "MLE", "maximum likelihood"],
    "likelihood/#take-the-logarithm": ["log likelihood"],
    "frequentist-and-bayesian/#data-and-parameters": ["theta"],
    "frequentist-and-bayesian/#the-bayesian-answer": ["prior", "posterior"],
    "frequentist-and-bayesian/#bayes-rule": ["Bayes rule", "Bayes’s theorem", "evidence"],
    "frequentist-and-bayesian/#the-peak-of-the-posterior": ["MAP", "regularization"],
    "frequentist-and-bayesian/#two-kinds-of-interval": ["credible interval"],
    "multivariate-gaussian/#how-two-variables-go-together": ["covariance", "correlation", "rho"],
    "multivariate-gaussian/#a-little-matrix-algebra": ["covariance matrix", "determinant"],
    "multivariate-gaussian/#how-unusual-is-a-point": ["Mahalanobis", "mahal"],
    "multivariate-gaussian/#the-density-in-two-dimensions": ["joint density", "Δ"],
    "bias-and-variability/#two-ways-to-be-wrong": ["bias", "standard error", "estimators"],
    "bias-and-variability/#bessels-correction": ["Bessel", "degrees of freedom"],
    "bias-and-variability/#mean-squared-error": ["MSE", "bias variance trade off"],
    "confidence-intervals/#most-intervals-catch-the-truth": ["margin of error"],
    "confidence-intervals/#when-the-standard-deviation-is-known": ["confidence interval"],
    "confidence-intervals/#when-the-standard-deviation-is-unknown": ["t distribution", "nu"],
    "hypothesis-tests/#two-hypotheses": ["null hypothesis"],
    "hypothesis-tests/#the-p-value": ["p value", "p-values", "What is a p-value?", "one-tailed"],
    "hypothesis-tests/#making-a-decision": ["significance level", "critical value"],
    "hypothesis-tests/#when-the-standard-deviation-is-unknown": ["t-test"],
    "errors-and-power/#false-alarms-and-misses": ["power", "beta", "type 2 error"],
    "errors-and-power/#the-type-ii-error": ["effect size", "delta"],
    "speed-of-light/#newcombs-two-wild-values": ["outlier"],
}
OTHER_PAGES = {
    "api/hypothesis/#gaussnotes.hypothesis.t_test": ["t_test"],
    "api/normal/#gaussnotes.normal.cdf": ["normal.cdf"],
    "manual/deploying/#deploying": ["deploying"],
    "reference/notation/#notation": ["notation"],
}
FIRST_LOCATIONS = {
    query: location
    for location, queries in (DEFINING_SECTIONS | OTHER_PAGES).items()
    for query in queries
}


def search(page, query):
    """Returns the locator of the results' links."""
    page.get_by_role("textbox", name="Search").fill(query)
    expect(page.locator(".md-search [role=status]")).to_contain_text("matching")
    return page.locator(".md-search-result__link")


def get_first_location(page, query):
    url = search(page, query).evaluate_all("(links) => links[0]?.href ?? '/course/'")
    return re.sub(r"\?[^#]*", "", url.partition("/course/")[2])


def test_the_section_that_defines_a_term_comes_first(desktop):
    desktop.goto("reference/data/")
    actual = {query: get_first_location(desktop, query) for query in FIRST_LOCATIONS}
    assert actual == FIRST_LOCATIONS


def test_a_later_chapter_wins_only_the_terms_that_it_introduces(desktop):
    def add_chapter(route):
        index = route.fetch().json()
        section = {
            "location": "priors/#ridge",
            "title": "The prior, the variance and σ again",
            "path": ["The course", "Overfitting and priors"],
            "text": "prior variance σ λ Fréchet–Hoeffding bound " * 20,
            "terms": ["prior", "variance", "σ", "λ", "Fréchet–Hoeffding bound"],
        }
        route.fulfill(json={"items": [*index["items"], section]})

    desktop.route("**/search.json", add_chapter)
    desktop.goto("reference/data/")
    for query in ["prior", "variance", "sigma"]:
        assert get_first_location(desktop, query) == FIRST_LOCATIONS[query]
    for query in ["frechet hoeffding", "Fréchet–Hoeffding"]:
        assert get_first_location(desktop, query) == "priors/#ridge"


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_hit_in_a_solution_opens_it(new_page, site_url, device):
    page = new_page(device)
    page.goto("reference/data/")
    if device == "phone":
        page.get_by_role("button", name="Search", exact=True).tap()
    results = search(page, "permutation")
    expect(results.first).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("innerWidth") == page.viewport_size["width"]
    results.and_(page.locator("[href*='/speed-of-light/']")).first.click()
    expect(page.locator("details[open] .gn-search-hit")).to_contain_text("permutation")
    page.wait_for_selector("html[data-layout=done]")
    expect(page.locator(".gn-search-hit")).to_be_in_viewport(ratio=0.9)
    expect(page).to_have_url(f"{site_url}speed-of-light/#exercises")


def test_a_hit_on_the_same_page_is_reached_by_keyboard_without_a_reload(desktop):
    desktop.goto("errors-and-power/")
    desktop.evaluate("window.isSameDocument = true")
    desktop.keyboard.press("/")
    expect(desktop.get_by_role("textbox", name="Search")).to_be_focused()
    results = search(desktop, "effect size")
    desktop.keyboard.press("ArrowDown")
    expect(results.first).to_be_focused()
    desktop.keyboard.press("Enter")
    expect(desktop.locator(".gn-search-hit strong")).to_have_text("effect size")
    expect(desktop.locator(".gn-search-hit")).to_be_in_viewport()
    expect(results.first).to_be_hidden()
    assert desktop.evaluate("isSameDocument")


def test_results_are_plain_text_and_all_can_be_reached(desktop):
    desktop.goto("reference/data/")
    for query in ["<img src=x>", "(", "a[b", "\\sigma", "x̄", "*", "日本語", "word " * 500]:
        desktop.get_by_role("textbox", name="Search").fill(query)
    assert search(desktop, "qqqq").count() == 0
    results = search(desktop, "Mahalanobis distance squared")
    assert not re.search(r"\\[a-z]+|katex|&\w+;", " ".join(results.all_text_contents()))
    first_count = search(desktop, "mean").count()
    results.last.scroll_into_view_if_needed()
    expect(results.nth(first_count)).to_be_attached()


def test_the_index_loads_on_first_use_and_again_after_a_failure(desktop):
    requested_urls = []
    desktop.on("request", lambda request: requested_urls.append(request.url))
    desktop.goto("reference/data/", wait_until="networkidle")
    assert not [url for url in requested_urls if "search" in url]
    desktop.route("**/search.json", lambda route: route.abort(), times=1)
    desktop.keyboard.press("/")
    expect(desktop.locator(".md-search [role=status]")).to_contain_text("didn’t load")
    assert search(desktop, "prior").count()
