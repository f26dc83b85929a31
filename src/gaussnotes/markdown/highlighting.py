"""The HTML of Python code."""

import re

lazy from pygments import highlight
lazy from pygments.formatters.html import HtmlFormatter
lazy from pygments.lexers.python import PythonLexer

#: A plain name or white space has the colour of the code around it, so it needs no element.
UNSTYLED_TOKEN = re.compile(r'<span class="[nw]">([^<]*)</span>')


def highlight_python(source: str) -> str:
    """Highlighted code, in the markup that the theme styles."""
    formatter = HtmlFormatter(wrapcode=True)  # type: ignore[no-untyped-call]
    html = highlight(source, PythonLexer(), formatter)  # type: ignore[no-untyped-call]
    return UNSTYLED_TOKEN.sub(r"\1", html)
