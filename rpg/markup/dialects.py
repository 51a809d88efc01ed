"""What each forum engine understands."""

from dataclasses import dataclass, replace
from typing import Literal

# The least that a settings form should accept: a footer and a link must leave room for words.
SHORTEST_LIMIT = 1_000


@dataclass(frozen=True)
class SpoilerSyntax:
    """`opening` has a `{title}` blank. Where it is a quote, the title is the first line instead."""

    key: str
    tag: str
    opening: str

    @property
    def closing(self) -> str:
        return f"[/{self.tag}]"

    @property
    def example(self) -> str:
        return f"{self.opening.format(title='…')}…{self.closing}"


SPOILERS = {
    syntax.key: syntax
    for syntax in (
        SpoilerSyntax("none", "quote", "[quote]"),
        SpoilerSyntax("plain", "spoiler", "[spoiler]"),
        SpoilerSyntax("titled", "SPOILER", "[SPOILER={title}]"),
        SpoilerSyntax("quoted", "spoiler", '[spoiler="{title}"]'),
        SpoilerSyntax("details", "details", '[details="{title}"]'),
    )
}


@dataclass(frozen=True)
class Dialect:
    key: str
    name: str
    known_by: Literal["run", "docs", "unverified"]
    limit: int | None
    counts_bytes: bool = False
    image_limit: int | None = None
    markup: Literal["bbcode", "markdown", "text"] = "bbcode"
    tables: bool = False
    head_cells: bool = False
    spoiler: str = "none"
    literal: Literal["joiner", "wrapper", "backslash", "none"] = "joiner"
    wrapper: str = ""
    reads_html: bool = False
    closes_list_items: bool = False
    colour: bool = True
    keeps_emoji: bool = True

    def with_switches(
        self, tables: bool | None = None, spoiler: str | None = None, limit: int | None = None
    ) -> "Dialect":
        """This engine as one forum has set it up. `None` keeps the engine's default."""
        limited = replace(self, limit=limit or self.limit)
        if self.markup == "text":
            return limited
        return replace(
            limited,
            tables=self.tables if tables is None else tables,
            spoiler=SPOILERS[spoiler or self.spoiler].key,
        )

    def size(self, source: str) -> int:
        """How much of the limit `source` takes. Browsers send each line break as CR LF."""
        return (len(source.encode()) if self.counts_bytes else len(source)) + source.count("\n")


DIALECTS = {
    dialect.key: dialect
    for dialect in (
        Dialect("phpbb", "phpBB", "run", 60_000),
        Dialect("mybb", "MyBB", "run", 65_535, counts_bytes=True, image_limit=10, keeps_emoji=False),
        Dialect(
            "smf",
            "SMF",
            "run",
            20_000,
            tables=True,
            literal="wrapper",
            wrapper="nobbc",
            closes_list_items=True,
        ),
        Dialect("punbb", "PunBB", "run", 65_535, counts_bytes=True),
        Dialect(
            "xenforo",
            "XenForo",
            "docs",
            10_000,
            tables=True,
            head_cells=True,
            spoiler="titled",
            literal="wrapper",
            wrapper="PLAIN",
        ),
        Dialect("vbulletin", "vBulletin", "docs", 10_000, literal="wrapper", wrapper="noparse"),
        Dialect(
            "forumotion", "Forumotion", "unverified", 10_000, tables=True, spoiler="quoted", reads_html=True
        ),
        Dialect("mybb-ru", "mybb.ru", "unverified", 10_000, tables=True, spoiler="quoted"),
        Dialect(
            "discourse",
            "Discourse",
            "docs",
            32_000,
            markup="markdown",
            tables=True,
            spoiler="details",
            literal="backslash",
            colour=False,
        ),
        Dialect("text", "Plain text", "run", None, markup="text", literal="none", colour=False),
    )
}
