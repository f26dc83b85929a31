"""Reusing the menu's markup, which would otherwise take time in the square of the page count."""

from jinja2 import Environment
from mkdocs.structure import StructureItem


def reuse_menu_entries(env: Environment) -> None:
    """Gives partials/nav.html a cached renderer for the entries that the current page is not in."""
    # A page is not hashable. Keeping each entry prevents the reuse of its ID.
    rendered: dict[tuple[int, bool, str], tuple[StructureItem, str]] = {}

    def render_inactive_entry(entry: StructureItem, is_part: bool, base_url: str) -> str:
        if (key := (id(entry), is_part, base_url)) not in rendered:
            template = env.get_template("partials/menu-entry.html")
            # Without a page, the `url` filter depends only on `base_url`.
            html = template.render(entry=entry, is_part=is_part, base_url=base_url, page=None)
            rendered[key] = entry, html
        return rendered[key][1]

    env.globals["render_inactive_entry"] = render_inactive_entry
