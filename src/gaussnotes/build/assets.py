"""Files that are published only if some page, or the theme, needs them."""

import shutil
from importlib import resources
from pathlib import Path

from gaussnotes.build.files import PACKAGE
from gaussnotes.build.wheel import get_wheel_name, write_wheel
from gaussnotes.playground.publishing import has_runnable_code, link_or_copy, publish_python

ASSETS_URI = "assets/gaussnotes"
#: What math and figures need under a theme that is not ours.
CONTENT_STYLESHEET = f"{ASSETS_URI}/content.css"
CONTENT_SCRIPTS = (f"{ASSETS_URI}/content.js", f"{ASSETS_URI}/figures.js")


def publish_content_assets(site_directory: Path) -> None:
    source, target = PACKAGE / "theme" / ASSETS_URI, site_directory / ASSETS_URI
    ignored = shutil.ignore_patterns("*.html", "katex.css", "site.css", "theme.js")
    shutil.copytree(source, target, ignore=ignored, dirs_exist_ok=True)


def add_content_assets(html: str, site_root: str) -> str:
    """For a site builder that lets no extension add to the page's head."""
    scripts = (f'<script type="module" src="{site_root}{uri}"></script>' for uri in CONTENT_SCRIPTS)
    return f'{html}<link rel="stylesheet" href="{site_root}{CONTENT_STYLESHEET}">{"".join(scripts)}'


def publish_assets(html: str, root: Path, site_directory: Path, *, with_wheel: bool = True) -> None:
    """Write the files that `html` refers to."""
    if is_runnable := has_runnable_code(html):
        publish_python(html, root, site_directory)
    # A reader's own code may draw any kind of chart.
    if is_runnable or 'data-plotly="full"' in html:
        target = site_directory / "assets" / "gaussnotes" / "plotly-full.js"
        link_or_copy(Path(str(resources.files("plotly")), "package_data/plotly.min.js"), target)
    # A downloaded lab installs the wheel.
    needs_wheel = with_wheel and ('gn-install"' in html or 'class="gn-download' in html)
    if needs_wheel and not (site_directory / get_wheel_name()).exists():
        write_wheel(site_directory)
