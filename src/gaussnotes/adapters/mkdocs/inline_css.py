"""Inlines the theme's stylesheets, so that a page's first paint waits for no other request."""

import functools
import posixpath
import re

from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from gaussnotes.build import css_pruning
from gaussnotes.build.cache import Cache, compute_digest

#: Written by the theme's main.html.
INLINE_REGION = re.compile(r"<!--inline-->(.*?)<!--/inline-->", re.DOTALL)
STYLESHEET_LINK = re.compile(r'<link rel="stylesheet" href="([^"]+)">')
RELATIVE_URL = re.compile(r"""url\(["']?(?=[\w./-]+["']?\))""")
#: Material's and KaTeX's stylesheets, most of whose rules are for markup that a page lacks. Ours
#: stay whole, because scripts create much of the markup that they style.
PRUNED_PREFIXES = ("assets/stylesheets/", "assets/gaussnotes/katex.css")


class CssInliner:
    def __init__(self, cache: Cache, files: Files) -> None:
        self.cache, self.files = cache, files
        self._read = functools.cache(self._read_stylesheet)
        self._parse = functools.cache(self._parse_stylesheet)
        self._prune = functools.cache(self._prune_stylesheet)
        self._get_digest = functools.cache(lambda uri: compute_digest(self._read(uri)))

    def inline_stylesheets(self, html: str, page: Page) -> str:
        region = INLINE_REGION.search(html, endpos=html.find("</head>"))
        if not region:
            return html
        directory = posixpath.dirname(page.file.dest_uri)
        uris = {
            href: posixpath.normpath(posixpath.join(directory, href))
            for href in STYLESHEET_LINK.findall(html, endpos=html.find("</head>"))
        }
        render = functools.partial(self._render_styles, region[1], uris)
        digests = [*map(self._get_digest, uris.values())]
        styles = self.cache.derive(f"styles {page.file.src_uri}", html, render, digests)
        return f"{html[: region.start()]}{styles}{html[region.end() :]}"

    def _render_styles(self, links: str, uris: dict[str, str], html: str) -> str:
        features = css_pruning.find_features(html)
        whole_uris = tuple(uri for uri in uris.values() if not uri.startswith(PRUNED_PREFIXES))

        def render_style(link: re.Match[str]) -> str:
            uri = uris[link[1]]
            if uri in whole_uris:
                css = self._read(uri)
            else:
                css = self._prune(uri, features & self._parse(uri)[1], whole_uris)
            css = RELATIVE_URL.sub(rf"\g<0>{posixpath.dirname(link[1])}/", css)
            return f'<style data-href="{link[1]}">{css}</style>'

        return STYLESHEET_LINK.sub(render_style, links)

    def _prune_stylesheet(self, uri: str, features: frozenset[str], others: tuple[str, ...]) -> str:
        other_css = "".join(map(self._read, others))
        css = css_pruning.select_rules(self._parse(uri)[0], features)
        css = css_pruning.remove_unused_properties(css, other_css)
        return css_pruning.remove_unused_fonts(css, other_css)

    def _parse_stylesheet(self, uri: str) -> tuple[list[css_pruning.Rule], frozenset[str]]:
        """Its rules, and the features that they test for."""
        rules = self.cache.derive(f"css {uri}", self._read(uri), css_pruning.parse_rules)
        return rules, frozenset(css_pruning.list_required_features(rules))

    def _read_stylesheet(self, uri: str) -> str:
        file = self.files.get_file_from_path(uri)
        return file.content_string if file else ""
