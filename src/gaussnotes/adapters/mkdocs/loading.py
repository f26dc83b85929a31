"""Creating a `Project` from mkdocs.yml."""

import logging
import os
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

from markdown import Markdown
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError, MkDocsException
from mkdocs.structure.files import get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page

from gaussnotes.adapters.settings import add_extension_settings
from gaussnotes.build.project import Project, find_config
from gaussnotes.build.settings import Settings
from gaussnotes.diagnostics import Diagnostic, DiagnosticError

#: Plugins that leave the Markdown and the list of files alone.
PASSIVE_PLUGINS = {"gaussnotes", "search", "material/search", "mkdocstrings", "autorefs"}


def has_unknown_code(config: MkDocsConfig) -> bool:
    """Whether the site has templates or plugins of its own, whose inputs and needs are unknown."""
    return bool(config.theme.custom_dir or config.plugins.keys() - PASSIVE_PLUGINS)


def create_project(config: MkDocsConfig) -> Project:
    separators = (
        each.config.get("post_excerpt_separator")
        for each in config.plugins.values()
        if hasattr(each, "config")
    )
    levels = config.validation.links.items()
    settings = Settings(
        docs_directory=config.docs_dir,
        site_url=config.site_url or "",
        published_comments=frozenset(filter(None, separators)),
        ignored_link_errors=frozenset(name for name, level in levels if level < logging.WARNING),
    )
    # An extension with a `!relative` path exists only within a page, and includes are then found
    # when that page is converted.
    with suppress(ConfigurationError):
        md = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)  # type: ignore[no-untyped-call]
        settings = add_extension_settings(settings, md)
    return Project(Path(config.config_file_path).parent, settings)


def load_project(root: Path) -> Project:
    """The project as a build would see it, with the edits of its plugins and hooks."""
    if not (config_path := find_config(root)):
        return Project(root)
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    try:
        with chdir(root):
            config = load_config(str(config_path))
            if "gaussnotes" in config.plugins and config.plugins.keys() - PASSIVE_PLUGINS:
                return _read_pages(config)
            return create_project(config)
    except MkDocsException as error:
        raise DiagnosticError([Diagnostic(config_path, None, error.message)]) from None


def _read_pages(config: MkDocsConfig) -> Project:
    """The events of a build, up to each page's conversion."""
    plugins = config.plugins
    plugin: Any = plugins["gaussnotes"]
    plugins.on_startup(command="build", dirty=False)
    plugin.is_dry_run = True
    try:
        config = plugins.on_config(config)
        plugins.on_pre_build(config=config)
        files = get_files(config)
        files.add_files_from_theme(config.theme.get_env(), config)
        set_exclusions(files := plugins.on_files(files, config=config), config)
        plugins.on_nav(get_navigation(files, config), config=config, files=files)
        for file in files.documentation_pages():
            page = plugins.on_pre_page(
                file.page or Page(None, file, config), config=config, files=files
            )
            page.read_source(config)
            plugins.on_page_markdown(page.markdown or "", page=page, config=config, files=files)
    finally:
        plugins.on_shutdown()
    project: Project = plugin.project
    return project
