"""One test for each private interface of MkDocs, its plugins and Zensical that adapters/ uses."""

import threading
from pathlib import Path

import markdown
import pytest
from mkdocs.config import load_config
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import get_files
from mkdocs.structure.pages import Page
from zensical.config import parse_config
from zensical.markdown.render import render

from gaussnotes.adapters.mkdocs.plugin import LabFile
from gaussnotes.adapters.mkdocs.render_cache import PAGE_ATTRIBUTES
from gaussnotes.adapters.mkdocs.theme_files import skip_hidden_theme_files
from gaussnotes.adapters.mkdocs.watching import POLLING_INTERVAL_SECONDS, Watcher
from gaussnotes.adapters.settings import add_extension_settings
from gaussnotes.build.settings import Include, Settings

TIMEOUT_SECONDS = 60


class Spy(markdown.Extension):
    """Collects the Markdown instance of each conversion."""

    def __init__(self):
        self.instances = []

    def extendMarkdown(self, md):
        self.instances.append(md)


@pytest.fixture
def render_page(tmp_path):
    """Renders one page with plain MkDocs and mkdocstrings."""

    def run(text, configure=lambda config: None):
        (tmp_path / "docs").mkdir()
        (tmp_path / "docs/index.md").write_text(text)
        (tmp_path / "mkdocs.yml").write_text("site_name: A\nplugins: [mkdocstrings]\n")
        config, spy = load_config(str(tmp_path / "mkdocs.yml")), Spy()
        config.markdown_extensions.append(spy)
        config = config.plugins.on_config(config)
        configure(config)
        files = get_files(config)
        page = Page(None, files.get_file_from_path("index.md"), config)
        page.read_source(config)
        config.plugins.on_page_markdown(page.markdown, page=page, config=config, files=files)
        before = dict(vars(page))
        page.render(config, files)
        changed = {name for name, value in vars(page).items() if value is not before.get(name)}
        return config, spy.instances, changed

    return run


def test_the_relpath_processor_has_the_file_and_the_config(render_page):
    config, [md], _ = render_page("# A")
    assert md.treeprocessors["relpath"].config is config
    assert md.treeprocessors["relpath"].file.src_uri == "index.md"


def test_render_sets_only_the_attributes_that_are_cached(render_page):
    assert render_page("# A")[2] == {*PAGE_ATTRIBUTES, "links_to_anchors"}


def test_only_a_docstring_has_the_mkdocstrings_ids_processor(render_page):
    _, [page, *docstrings], _ = render_page("::: gaussnotes.diagnostics")
    assert "mkdocstrings_ids" not in page.treeprocessors
    assert {"mkdocstrings_ids" in md.treeprocessors for md in docstrings} == {True}


def test_mkdocstrings_registers_objects_through_the_autorefs_instance(render_page):
    names = []

    def configure(config):
        config.plugins["autorefs"].register_anchor = lambda page, name, *_, **__: names.append(name)

    render_page("::: gaussnotes.diagnostics", configure)
    assert "gaussnotes.diagnostics.Diagnostic" in names


def test_the_extensions_settings_can_be_read(tmp_path):
    (tmp_path / "part.md").write_text("A\nB")
    options = {"pymdownx.snippets": {"base_path": str(tmp_path)}, "toc": {"slugify": max}}
    extensions = ["gaussnotes", "pymdownx.blocks.tab", *options]
    md = markdown.Markdown(extensions=extensions, extension_configs=options)
    settings = add_extension_settings(Settings(), md)
    assert (settings.foreign_blocks, settings.slugify) == ({"tab"}, max)
    expected = "B", [Include(tmp_path / "part.md", ["A", "B"])]
    assert settings.expand_includes('--8<-- "part.md:2"') == expected


def test_includes_are_expanded_before_our_preprocessor_and_fences_after():
    md = markdown.Markdown(extensions=["pymdownx.superfences", "gaussnotes", "pymdownx.snippets"])
    names = ["snippet", "gaussnotes", "normalize_whitespace", "fenced_code_block"]
    assert sorted(names, key=md.preprocessors.get_index_for_name) == names


def test_autorefs_registers_a_pages_anchors_for_its_current_page(render_page):
    config, _, _ = render_page("# A")
    assert config.plugins["autorefs"].current_page.file.src_uri == "index.md"


def test_a_file_subclass_can_be_a_page():
    assert LabFile("lab.py", "docs", "site", True).dest_uri == "lab/index.html"


def test_want_rebuild_starts_a_build(tmp_path):
    has_built = threading.Event()
    server = LiveReloadServer(has_built.set, "127.0.0.1", 0, str(tmp_path))
    server._want_rebuild = True
    thread = threading.Thread(target=server._build_loop)
    thread.start()
    try:
        assert has_built.wait(TIMEOUT_SECONDS)
    finally:
        server.shutdown()
        thread.join()


def test_mkdocs_publishes_the_same_theme_files_without_the_hidden_ones(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text("site_name: Site\ntheme: {name: gaussnotes}\n")
    config = load_config(str(tmp_path / "mkdocs.yml"))

    def list_published_files():
        files = get_files(config)
        files.add_files_from_theme(config.theme.get_env(), config)
        return [file.abs_src_path for file in files]

    expected = list_published_files()
    skip_hidden_theme_files(config)
    assert list_published_files() == expected != []
    icon, env = ".icons/material/menu.svg", config.theme.get_env()
    assert icon not in env.list_templates()
    assert "<svg" in env.get_template(icon).render()


def test_each_polling_emitter_has_its_own_interval(tmp_path):
    server = LiveReloadServer(print, "127.0.0.1", 0, str(tmp_path))
    for name in ("docs", "other"):
        (tmp_path / name).mkdir()
        server.watch(str(tmp_path / name))
    Watcher(server, tmp_path / "docs")
    server.server_close()
    intervals = {Path(each.watch.path).name: each.timeout for each in server.observer.emitters}
    assert (intervals["docs"], intervals["other"]) == (POLLING_INTERVAL_SECONDS, 0.5)


def test_zensicals_rendering_context_has_the_page_and_the_directories(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text("site_name: A\nsite_url: https://example.org/\n")
    config, spy = parse_config(str(tmp_path / "mkdocs.yml")), Spy()
    config["markdown_extensions"].append(spy)
    render("# A", "a.md", "a/")
    context = spy.instances[0].preprocessors["rendering_context"]
    assert (context.page.path, context.page.url) == ("a.md", "a/")
    assert "name" in context.config["theme"]
    assert Path(context.config["root_dir"]) == tmp_path
    expected = {"docs_dir": "docs", "site_dir": "site", "site_url": "https://example.org/"}
    assert {name: context.config[name] for name in expected} == expected
