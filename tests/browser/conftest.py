"""The built site, served under a sub-path to real Chromium.

GAUSSNOTES_SITE names a site that is already built, and CHROMIUM a browser that is not on PATH.
"""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.page_helpers import report_missing_browser
from tests.browser.server import SUB_PATH, serve_directory

ROOT = Path(__file__).parents[2]
TIMEOUT_MS = 30_000
expect.set_options(timeout=TIMEOUT_MS)
PAGE_PATHS = sorted(
    f"{path.relative_to(ROOT / 'docs').with_suffix('').as_posix()}/".removesuffix("index/")
    for path in (ROOT / "docs").rglob("*")
    if path.suffix in (".md", ".py", ".ipynb")
)


@pytest.fixture(scope="session")
def serve():
    """`serve(directory)` serves any built site until the session ends, and returns its URL."""
    with ExitStack() as servers:
        yield lambda directory: servers.enter_context(serve_directory(directory))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The directory of the built course, shared by all workers."""
    if built_site := os.environ.get("GAUSSNOTES_SITE"):
        return Path(built_site)
    base_directory = tmp_path_factory.getbasetemp()
    # Each pytest-xdist worker has a subdirectory of one directory for the whole run.
    run_directory = base_directory.parent if "PYTEST_XDIST_WORKER" in os.environ else base_directory
    site_directory, build_directory = run_directory / "site", run_directory / "site-in-progress"
    with FileLock(run_directory / "site.lock"):
        if not site_directory.exists():
            subprocess.run(
                [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", build_directory],
                cwd=ROOT,
                env={**os.environ, "SITE_URL": f"http://127.0.0.1{SUB_PATH}"},
                check=True,
            )
            build_directory.rename(site_directory)
    return site_directory


@pytest.fixture(scope="session")
def site_url(serve, site):
    return serve(site)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find_executable(playwright):
            report_missing_browser(chromium.MISSING_MESSAGE)
        yield chromium.launch(playwright)


@pytest.fixture
def new_page(browser, site_url):
    """`new_page("phone", color_scheme="dark")` opens a page whose `goto` takes "likelihood/".

    `goto` waits for the deferred layout, so that assertions see the whole page.
    The test fails if a script throws, a file is missing or a request goes to another host.
    """
    contexts, errors = [], []

    def record_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            errors.append(f"request to another host: {request.url}")

    def record_response(response):
        if response.status >= 400 and not response.request.is_navigation_request():
            errors.append(f"{response.status} for {response.url}")

    def open_page(device="desktop", **options):
        options = {"base_url": site_url, **chromium.DEVICES[device], **options}
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("request", record_request)
        context.on("response", record_response)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(f"{page.url}: {error}"))
        navigate = page.goto

        def navigate_and_wait(*arguments, **keywords):
            response = navigate(*arguments, **keywords)
            page.wait_for_selector(
                "html:not([data-layout=first-paint], [data-layout=batches])", state="attached"
            )
            return response

        page.goto = navigate_and_wait
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def desktop(new_page):
    return new_page("desktop")


@pytest.fixture
def phone(new_page):
    return new_page("phone")


@pytest.fixture(params=PAGE_PATHS, ids=lambda page_path: page_path.rstrip("/") or "home")
def page_path(request):
    """Runs a test once for each page."""
    return request.param


@pytest.fixture(scope="session")
def page_paths():
    return PAGE_PATHS
