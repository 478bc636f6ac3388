"""Markdown into HTML that can run no script and load nothing."""

import re
from functools import cache
from typing import Any

LONGEST = 30_000  # characters; more is shown as plain text
_SAFE_LINK = re.compile(r"(https?://|mailto:|/(?![/\\])|#)", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*_\[\]<>#~&!]")


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    parser: Any = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # A reference can be used again and again, which would make a short text very long.
    parser.enable("strikethrough").disable(["image", "reference"])
    parser.validateLink = lambda address: bool(_SAFE_LINK.match(address))
    return parser


def rendered(text: str) -> str:
    if len(text) > LONGEST:
        return ""
    parser = _parser()
    tokens = parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # The entry's title is h2.
            token.tag = "h3"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noopener noreferrer")
    return str(parser.renderer.render(tokens, parser.options, {}))


def escaped(text: str) -> str:
    """For a name in a text that Muster drafts."""
    return _MARKUP.sub(r"\\\g<0>", text)


def unescaped(text: str) -> str:
    return re.sub(rf"\\({_MARKUP.pattern})", r"\1", text)
