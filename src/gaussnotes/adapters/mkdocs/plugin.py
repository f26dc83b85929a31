"""The MkDocs plugin: it reports diagnostics, publishes the labs and keeps a preview current."""

import gc
import logging
import re
import sys
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
lazy from jinja2 import Environment
lazy from mkdocs.livereload import LiveReloadServer

from gaussnotes.adapters.mkdocs import search, theming
from gaussnotes.adapters.mkdocs.backup import SiteBackup
from gaussnotes.adapters.mkdocs.inline_css import CssInliner
from gaussnotes.adapters.mkdocs.loading import create_project
from gaussnotes.adapters.mkdocs.menu import reuse_menu_entries
from gaussnotes.adapters.mkdocs.preview_templates import reuse_rendered_pages
from gaussnotes.adapters.mkdocs.render_cache import RenderCache, TemplateCache
from gaussnotes.adapters.mkdocs.theme_files import skip_hidden_theme_files
from gaussnotes.adapters.mkdocs.watching import Watcher
from gaussnotes.build.assets import publish_assets, publish_content_assets
from gaussnotes.build.cache import compute_digest
from gaussnotes.build.composition import compose_page
from gaussnotes.build.document import Document
from gaussnotes.build.download import create_download
from gaussnotes.build.project import Project
from gaussnotes.build.worker import GC_THRESHOLD
from gaussnotes.diagnostics import Diagnostic
from gaussnotes.lint import reporting
from gaussnotes.lint.docstrings import find_autodoc_lines, submit_docstrings
from gaussnotes.lint.runner import check_document, check_library, submit_jobs, submit_library
from gaussnotes.markdown import katex

log = logging.getLogger("mkdocs.plugins.gaussnotes")
#: Priorities beyond the range that MkDocs recommends to other plugins.
FIRST, LAST = 1000, -1000
REFERENCE_CSS = "assets/_mkdocstrings.css"
DOWNLOAD = '<p><a class="gn-download md-button" href="{}" download>Download this notebook</a></p>'


class LabFile(File):
    def is_documentation_page(self) -> bool:
        return True


class GaussnotesConfig(Config):  # type: ignore[no-untyped-call]
    """The plugin has no options, so MkDocs reports any that is given."""


class GaussnotesPlugin(BasePlugin[GaussnotesConfig]):  # type: ignore[no-untyped-call]
    """Jobs start for each page as it is on disk; errors are reported after other plugins' edits."""

    project: Project
    is_preview = is_dirty = False
    #: Set by `gaussnotes check`, which needs only each page's Markdown.
    is_dry_run = False
    backup: SiteBackup | None = None
    watcher: Watcher | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_preview, self.is_dirty, self.is_dry_run = command == "serve", dirty, False
        gc.set_threshold(GC_THRESHOLD)
        if self.is_preview:
            # Python trusts bytecode to the second, and writing it would trigger another build.
            sys.dont_write_bytecode = True

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        self.watcher = Watcher(server, self.project.docs)

    @event_priority(FIRST)
    def on_config(self, config: MkDocsConfig) -> None:
        if not (self.is_preview or self.is_dirty or self.is_dry_run):
            name = f"previous-site-{compute_digest(config.site_dir)[:12]}"
            directory = Path(config.config_file_path).parent / ".cache" / name
            self.backup = SiteBackup(Path(config.site_dir), directory, is_strict=config.strict)
        if "gaussnotes" not in config.markdown_extensions:
            config.markdown_extensions.append("gaussnotes")
        theming.configure_theme(config)
        skip_hidden_theme_files(config)
        self.has_own_theme = theming.has_own_theme(config)

    @event_priority(LAST)
    def on_pre_build(self, **_: Any) -> None:
        if self.backup:
            self.backup.save()

    @event_priority(FIRST)
    def _add_labs(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self.project = create_project(config)
        # mkdocs-jupyter's own plugin renders every notebook, if the site has it.
        for path in [] if "mkdocs-jupyter" in config.plugins else self.project.pages:
            if path.suffix != ".md" and (file := files.src_uris.get(self.project.get_uri(path))):
                files.remove(file)
                location = file.src_uri, file.src_dir, file.dest_dir
                files.append(LabFile(*location, file.use_directory_urls, inclusion=file.inclusion))
        return files

    @event_priority(LAST)
    def _start_jobs(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        project = self.project
        project.urls = {file.src_uri: file.url for file in files}
        self.render_cache = RenderCache(project, config, files)
        #: Each page that has been read, with the digest of its composition.
        self.pages: list[tuple[Page, str]] = []
        if not self.is_dry_run:
            submit_library(project)
            paths = (
                self._get_path(file)
                for file in files.documentation_pages()
                if self.is_own_page(file)
            )
            # In the order of conversion, so that this process works while the workers do.
            for path in filter(Path.is_file, paths):
                submit_jobs(project, project.get_document(path))
        self.library_errors = [] if self.is_dry_run else check_library(project)
        return files

    on_files = CombinedEvent(_add_labs, _start_jobs)

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.nav = nav
        self.project.diagnostics += theming.replace_title_math(nav.items, config)

    def is_own_page(self, file: File) -> bool:
        """False for a notebook that another plugin renders."""
        return isinstance(file, LabFile) or not file.src_uri.endswith((".py", ".ipynb"))

    def _get_path(self, file: File) -> Path:
        return self.project.docs / file.src_uri

    def _get_document(self, page: Page) -> Document:
        return self.project.get_document(self._get_path(page.file))

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        if not (self.is_own_page(page.file) and self._get_path(page.file).is_file()):
            return None
        source = self._get_document(page).source
        return source.markdown if isinstance(page.file, LabFile) or source.diagnostics else None

    @event_priority(LAST)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        if not self.is_own_page(page.file):
            return markdown
        project = self.project
        document = project.update_document(self._get_path(page.file), markdown)
        project.diagnostics += theming.replace_meta_math(page, document.path)
        if self.is_dry_run:
            return markdown
        if self.library_errors:
            return self.render_cache.begin_page(page, "", None)
        if document.is_edited:
            submit_jobs(project, document)
        self.pages.append((page, digest := compose_page(project, document).compute_digest()))
        # mkdocstrings or an include would end the build at an error that is yet to be reported.
        jobs = list(submit_docstrings(project, document))
        if document.source.diagnostics or any(job.get_diagnostics() for job in jobs):
            return self.render_cache.begin_page(page, "", None)
        for job in jobs:
            katex.rendered.update(job.get_result())
        # The cache's version covers only our own docstrings.
        packages = {line[1].partition(".")[0] for line in find_autodoc_lines(document.scan)}
        return self.render_cache.begin_page(
            page, markdown, None if packages - {"gaussnotes"} else digest
        )

    @event_priority(FIRST)
    def _finish_conversion(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        if not self.is_own_page(page.file):
            return html
        html = self.render_cache.end_page(page, self._get_document(page).dependencies)
        if isinstance(page.file, LabFile) and page.markdown:
            # MkDocs takes a title only from a first element, but a badge or code may come first.
            if heading := next((item for item in page.toc if item.level == 1), None):
                page.meta.setdefault("title", heading.title)
            name = f"{page.file.name}.ipynb"
            notebook = create_download(self.project, self._get_document(page))
            uri = Path(page.file.dest_uri).with_name(name).as_posix()
            (path := Path(config.site_dir, uri)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(notebook, encoding="utf-8", newline="\n")
            title, end_tag, rest = html.partition("</h1>")
            html = title + end_tag + DOWNLOAD.format(escape(quote(name))) + rest
        publish_assets(html, self.project.root, Path(config.site_dir), with_wheel=not self.watcher)
        return html

    @event_priority(LAST)
    def _index_page(self, html: str, /, *, page: Page, config: MkDocsConfig, **_: Any) -> None:
        """Fills the cache for `write_index` while the workers are still busy."""
        if self.has_own_theme:
            search.get_sections(self.project.cache, page, html)

    on_page_content = CombinedEvent(_finish_conversion, _index_page)

    @event_priority(FIRST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self.diagnostics = self.library_errors or self._check_pages()
        if self.watcher:
            self.watcher.watch_inputs(self.project)
        for diagnostic in self.diagnostics:
            log.error("%s", diagnostic)
        reporting.print_annotations(self.diagnostics)
        if self.diagnostics and not self.is_preview:
            raise Abort(f"Aborted with {reporting.format_count(len(self.diagnostics), 'error')}.")
        if any(document.is_edited for document in self.project.documents.values()):
            self._convert_outdated_pages(config, files)
        self.css_inliner = CssInliner(self.project.cache, files)
        if self.has_own_theme:
            search.write_index(self.project.cache, self.nav, files, Path(config.site_dir))
        else:
            publish_content_assets(Path(config.site_dir))
        self.stylesheets = list(config.extra_css)
        reuse_menu_entries(env)
        env.bytecode_cache = TemplateCache(self.project.cache)
        if self.is_preview:
            reuse_rendered_pages(env, config, self.nav)

    def _check_pages(self) -> list[Diagnostic]:
        diagnostics = [*self.project.diagnostics]
        for page, _ in self.pages:
            self._get_document(page).anchors.update(page.present_anchor_ids or ())
        for page, _ in self.pages:
            diagnostics += check_document(self.project, self._get_document(page), allow_drafts=True)
        return reporting.sort_diagnostics(diagnostics)

    def _convert_outdated_pages(self, config: MkDocsConfig, files: Files) -> None:
        """A page may show a formula or a number from a later page, which a plugin then edited."""
        for page, digest in self.pages:
            composition = compose_page(self.project, self._get_document(page))
            if page.markdown and digest != composition.compute_digest():
                self.render_cache.begin_page(page, page.markdown, None)
                page.render(config, files)
                page.content = config.plugins.on_page_content(
                    page.content or "", page=page, config=config, files=files
                )

    def on_template_context(self, context: Any, /, **_: Any) -> None:
        # The sitemap and its archive carry the date of the build, which is not reproducible.
        for file in context["pages"]:
            file.page.update_date = "2000-01-01"

    def on_post_template(self, output_content: str, /, **_: Any) -> str:
        return re.sub(r"\s*<lastmod>.*?</lastmod>", "", output_content)

    @event_priority(50)
    def _strip_markup_for_search(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, **_: Any
    ) -> None:
        self.content = page.content or ""
        if any(name.endswith("search") for name in config.plugins):
            page.content = search.words(self.content)

    @event_priority(-50)
    def _restore_page_content(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, **_: Any
    ) -> None:
        page.content = reporting.render_banner(self.diagnostics) + self.content
        # mkdocstrings would make every chapter wait for its stylesheet.
        is_reference = 'class="doc ' in self.content or not self.has_own_theme
        config.extra_css = [css for css in self.stylesheets if is_reference or css != REFERENCE_CSS]

    on_page_context = CombinedEvent(_strip_markup_for_search, _restore_page_content)

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self.css_inliner.inline_stylesheets(theming.add_scripts(output, page), page)

    @event_priority(LAST)
    def on_post_build(self, **_: Any) -> None:
        self._finish_build(has_failed=False)

    def on_build_error(self, **_: Any) -> None:
        self._finish_build(has_failed=True)

    def on_shutdown(self) -> None:
        self._finish_build(has_failed=True)  # Only an interrupted build is unfinished by now.
        gc.freeze()  # Python would collect the whole build before it exits.

    def _finish_build(self, *, has_failed: bool) -> None:
        if hasattr(self, "project") and has_failed:
            self.project.scheduler.cancel()
        if self.backup:
            self.backup.finish(has_failed=has_failed)
            self.backup = None
