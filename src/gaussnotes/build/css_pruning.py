"""Selects the rules of a stylesheet that can match a page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

lazy import tinycss2

CLASS_ATTRIBUTE = re.compile(r' class="([^"]*)"')
#: Attributes whose values no script changes.
STATIC_ATTRIBUTES = ("dir", "role", "data-md-color-primary", "data-md-color-accent")
STATIC_ATTRIBUTE = re.compile(rf' ({"|".join(STATIC_ATTRIBUTES)})="([^"]*)"')
#: Elements that no script creates.
STATIC_TAGS = ("abbr", "blockquote", "h3", "h4", "h5", "h6", "hr", "iframe", "kbd", "ol", "video")
STATIC_TAG = re.compile(rf"<(?i:{'|'.join(STATIC_TAGS)})\b")
#: Material's classes that the theme's scripts add.
RUNTIME_CLASSES = frozenset({"js", "md-nav__link--active", "md-button"})
#: An icon, or a colour for diagrams.
OPTIONAL_PROPERTY = re.compile(
    r"""(--[\w-]+):url\((?:"[^"]*"|'[^']*')\);?|(--md-mermaid-[\w-]+):[^;}]*;?"""
)
FONT_FACE = re.compile(r"@font-face\{[^}]*font-family:([^;}]+)[^}]*\}")
VARIABLE_REFERENCE = re.compile(r"var\((--[\w-]+)")


@dataclass(frozen=True)
class Rule:
    #: Each selector, with the features that a page needs for it to match.
    selectors: list[tuple[str, frozenset[str]]]
    #: The declarations, or the rules of a conditional group.
    body: str | list[Rule]


def parse_rules(css: Any) -> list[Rule]:
    rules = []
    for node in tinycss2.parse_rule_list(css, skip_comments=True, skip_whitespace=True):
        if node.content is None:  # @charset
            continue
        body: str | list[Rule] = tinycss2.serialize(node.content)
        if node.type == "qualified-rule":
            selectors = list(_parse_selectors(node.prelude))
        else:
            selectors = [(f"@{node.at_keyword}{tinycss2.serialize(node.prelude)}", frozenset())]
            if node.at_keyword in ("media", "supports"):
                body = parse_rules(node.content)
        rules.append(Rule(selectors, body))
    return rules


def _parse_selectors(prelude: list[Any]) -> Iterator[tuple[str, frozenset[str]]]:
    """The arguments of `:not()` and `:is()` are not examined, so they never drop a rule."""
    tokens: list[Any] = []
    required: set[str] = set()
    terminated: list[Any] = [*prelude, ","]
    for token in terminated:
        if token == ",":
            yield tinycss2.serialize(tokens), frozenset(required)
            tokens, required = [], set()
            continue
        if token.type == "ident" and tokens[-1:] == ["."]:
            required.add(token.value)
        elif token.type == "ident" and token.value in STATIC_TAGS and tokens[-1:] != [":"]:
            required.add(f"<{token.value}")
        elif token.type == "[] block":
            condition = tinycss2.serialize(token.content).replace('"', "")
            if "=" in condition and condition.partition("=")[0] in STATIC_ATTRIBUTES:
                required.add(condition)
        tokens.append(token)


def find_features(html: str) -> frozenset[str]:
    """A page's classes, and its static `attribute=value` pairs and `<tag` prefixes."""
    classes = " ".join(set(CLASS_ATTRIBUTE.findall(html))).split()
    attributes = map("=".join, STATIC_ATTRIBUTE.findall(html))
    return RUNTIME_CLASSES.union(classes, attributes, map(str.lower, STATIC_TAG.findall(html)))


def list_required_features(rules: Iterable[Rule]) -> Iterator[str]:
    for rule in rules:
        for _, required in rule.selectors:
            yield from required
        if not isinstance(rule.body, str):
            yield from list_required_features(rule.body)


def select_rules(rules: Iterable[Rule], features: frozenset[str]) -> str:
    """The CSS of those `rules` that can match a page with these `features`."""
    blocks = []
    for rule in rules:
        selectors = ",".join(text for text, required in rule.selectors if required <= features)
        body = rule.body if isinstance(rule.body, str) else select_rules(rule.body, features)
        if selectors and body:
            blocks.append(f"{selectors}{{{body}}}")
    return "".join(blocks)


def remove_unused_properties(css: str, other_css: str) -> str:
    """Material defines each optional property, whether or not a rule refers to it."""
    used = set(VARIABLE_REFERENCE.findall(css + other_css))
    return OPTIONAL_PROPERTY.sub(lambda match: match[0] if used & {*match.groups()} else "", css)


def remove_unused_fonts(css: str, other_css: str) -> str:
    """KaTeX declares every face of every font, whether or not a rule refers to its family."""
    rules = FONT_FACE.sub("", css) + other_css
    return FONT_FACE.sub(lambda match: match[0] if match[1] in rules else "", css)
