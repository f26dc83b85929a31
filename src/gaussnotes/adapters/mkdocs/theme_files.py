"""Listing a theme's files without Material's 14,000 icons, which MkDocs lists only to discard."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from mkdocs.config.defaults import MkDocsConfig

from gaussnotes.adapters.mkdocs.loading import has_unknown_code
from gaussnotes.build.files import list_files


class _VisibleFileLoader(FileSystemLoader):
    """It still loads a hidden file by its name."""

    def list_templates(self) -> list[str]:
        roots = map(Path, self.searchpath)
        return sorted({f.relative_to(root).as_posix() for root in roots for f in list_files(root)})


def skip_hidden_theme_files(config: MkDocsConfig) -> None:
    theme = config.theme
    if has_unknown_code(config):
        return

    def get_env() -> Environment:
        env = type(theme).get_env(theme)
        env.loader = _VisibleFileLoader(theme.dirs)
        return env

    # MkDocs lists the files before any event receives the environment.
    vars(theme)["get_env"] = get_env
