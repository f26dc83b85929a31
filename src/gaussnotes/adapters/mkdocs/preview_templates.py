"""Reusing a page's rendered template from one build of a preview to the next."""

from typing import Any

from jinja2 import Environment, Template
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation

from gaussnotes.adapters.mkdocs.loading import has_unknown_code
from gaussnotes.adapters.mkdocs.render_cache import compute_options_digest
from gaussnotes.adapters.mkdocs.theming import has_own_theme
from gaussnotes.build.files import PACKAGE, list_files

#: The inputs and the output of the latest rendering, by the page's URI.
_rendered: dict[str, tuple[object, str]] = {}


def reuse_rendered_pages(env: Environment, config: MkDocsConfig, nav: Navigation) -> None:
    if has_unknown_code(config) or not has_own_theme(config):
        return
    site_digest = compute_options_digest(
        dict(config),
        str(nav),
        [page.meta for page in nav.pages],
        [(file, file.stat().st_mtime_ns) for file in list_files(PACKAGE / "theme")],
    )

    class ReusingTemplate(Template):
        def render(self, *arguments: Any, **variables: Any) -> str:
            if not (page := dict(*arguments, **variables).get("page")):
                return super().render(*arguments, **variables)
            inputs = site_digest, page.content, page.url, page.title, repr(page.meta), str(page.toc)
            previous_inputs, html = _rendered.get(page.file.src_uri, (None, ""))
            if inputs != previous_inputs:
                html = super().render(*arguments, **variables)
            _rendered[page.file.src_uri] = inputs, html
            return html

    env.template_class = ReusingTemplate
