"""What several test modules use."""

import os

import pytest

GET_RESOURCE_SIZES = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .map(({ name, encodedBodySize }) => [name, encodedBodySize])"""


def report_missing_browser(message):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(message)


def disable_offscreen_skipping(page):
    page.add_style_tag(content="article > * { content-visibility: visible !important }")
