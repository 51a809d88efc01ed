"""The document tree: what a log entry or a post says, before it is HTML or BBCode.

A bare `str` anywhere in the tree is a user's text, and every renderer keeps it literal. The product's
own wording goes through `say`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Tone = Literal["good", "bad", "muted"]


@dataclass(frozen=True)
class Own:
    """The product's own words, which hold no tag and no smiley and so need no guard."""

    text: str


@dataclass(frozen=True)
class Styled:
    style: Literal["bold", "italic", "underline"] | Tone
    content: "Inline"


@dataclass(frozen=True)
class Link:
    url: str
    content: "Inline"


Inline: TypeAlias = str | Own | Styled | Link | tuple["Inline", ...]


@dataclass(frozen=True)
class Heading:
    """A post's title stands a level above its other headings, where the forum has levels."""

    content: Inline
    is_title: bool = False


@dataclass(frozen=True)
class Lines:
    """A paragraph: lines that stand together."""

    lines: tuple[Inline, ...]


@dataclass(frozen=True)
class Bullets:
    items: tuple[Inline, ...]


@dataclass(frozen=True)
class Table:
    """`head` may be empty. Where a forum has no tables, this becomes aligned columns that fit a phone."""

    head: tuple[Inline, ...]
    rows: tuple[tuple[Inline, ...], ...]


@dataclass(frozen=True)
class Code:
    """Fixed-width lines, such as the text map."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class Picture:
    url: str
    description: str


@dataclass(frozen=True)
class Prose:
    """What a GM wrote. Typed BBCode passes through to a forum, and is plain text in HTML."""

    text: str


@dataclass(frozen=True)
class Spoiler:
    """Folded away, but no secret. The title goes into a tag's attribute, so it is never a user's text."""

    title: Own
    blocks: tuple["Block", ...]


Block: TypeAlias = Heading | Lines | Bullets | Table | Code | Picture | Prose | Spoiler


@dataclass(frozen=True)
class Document:
    """`footer` ends the post, and each of its parts if it has to be split."""

    blocks: tuple[Block, ...]
    footer: Inline = ()


def say(wording: str, /, **blanks: Inline | int) -> Inline:
    """Fill the `%(name)s` blanks of the product's (translated) wording."""
    pieces: list[Inline] = []
    for position, piece in enumerate(re.split(r"%\((\w+)\)[sd]", str(wording))):
        if position % 2:
            value = blanks[piece]
            pieces.append(Own(str(value).replace("-", "−")) if isinstance(value, int) else value)
        elif piece:
            pieces.append(Own(piece.replace("%%", "%")))
    return tuple(pieces)


def joined(items: Iterable[Inline], separator: str = ", ") -> Inline:
    pieces = [piece for item in items for piece in (Own(separator), item)]
    return tuple(pieces[1:])


def bold(content: Inline) -> Inline:
    return Styled("bold", content)


def plain(content: Inline) -> str:
    """The words alone, unescaped."""
    match content:
        case str():
            return content
        case Own():
            return content.text
        case Styled() | Link():
            return plain(content.content)
        case tuple():
            return "".join(map(plain, content))
