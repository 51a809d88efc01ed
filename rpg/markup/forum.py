"""A document as the parts of a forum post."""

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rpg.markup import document as nodes
from rpg.markup.columns import PHONE_COLUMNS, aligned, holds_numbers
from rpg.markup.dialects import SPOILERS, Dialect
from rpg.markup.discord_prose import Line, converted
from rpg.markup.document import Block, Document, Inline, Own, bold, plain
from rpg.markup.inline import Run, lines_in, runs_in, write
from rpg.markup.literal import in_code, safe_url, visible
from rpg.markup.parts import Group, Packer, Piece, cut_line, too_short
from rpg.markup.prose import GAP, prose
from rpg.markup.text import lines_of

# SMF and others set the cells of a table with no space between them.
CELL_PADDING = "\xa0\xa0"


def render(document: Document, dialect: Dialect) -> list[str]:
    """The post, in as many numbered parts as the forum's limits call for."""
    footer = "\n".join(write(line, dialect) for line in lines_in(document.footer, dialect))
    room = (dialect.limit or sys.maxsize) - dialect.size(footer and GAP + footer)
    post = Writer(dialect, room).blocks(document.blocks)
    if dialect.size(post.source) <= room and post.images <= (dialect.image_limit or post.images):
        return [_stacked(post.source, footer)]
    # There cannot be more parts than characters, which bounds the width of a part's number.
    most = len(post.source)
    room -= dialect.size(_number(most, most, dialect) + GAP)
    parts = Packer(room, dialect).pack(Writer(dialect, room).blocks(document.blocks))
    return [
        _stacked(_number(number, len(parts), dialect), part, footer)
        for number, part in enumerate(parts, start=1)
    ]


def _number(number: int, total: int, dialect: Dialect) -> str:
    return write(runs_in(bold(Own(f"{number}/{total}")), dialect), dialect) if total > 1 else ""


def _stacked(*sources: str) -> str:
    return GAP.join(filter(None, sources))


@dataclass(frozen=True)
class Writer:
    """Writes blocks as groups of pieces, none of which is larger than `room`."""

    dialect: Dialect
    room: int
    folded: bool = False

    def __post_init__(self) -> None:
        if self.room < 1:
            raise too_short(self.dialect)

    def blocks(self, blocks: Iterable[Block]) -> Group:
        """Each heading is grouped with the block under it, to stay in the same part."""
        members: list[Group] = []
        headings: list[Group] = []
        for block in blocks:
            group = self.block(block)
            if not any(member.source for member in group.members):
                continue
            if isinstance(block, nodes.Heading):
                headings.append(group)
            else:
                members.append(Group([*headings, group], GAP if self.markdown else "\n"))
                headings = []
        return Group(members + headings, GAP)

    def block(self, block: Block) -> Group:
        match block:
            case nodes.Heading(content) if self.markdown or (self.discord and not self.folded):
                return self.items([content], "## " if block.is_title else "### ", "")
            case nodes.Heading(content):
                return self.lines([bold(content)])
            case nodes.Lines(lines):
                return self.lines(lines)
            case nodes.Bullets(items):
                return self.bullets(items)
            case nodes.Table():
                return self.table(block)
            case nodes.Code(lines):
                return self.code(lines)
            case nodes.Picture():
                return self.picture(block)
            case nodes.Prose(text) if self.discord:
                return self.converted_prose(text)
            case nodes.Prose(text):
                return prose(text, self.dialect, self.room)
            case nodes.Spoiler():
                return self.spoiler(block)

    @property
    def markdown(self) -> bool:
        return self.dialect.markup == "markdown"

    @property
    def discord(self) -> bool:
        return self.dialect.markup == "discord"

    def within(self, *frame: str) -> "Writer":
        return replace(self, room=self.room - self.dialect.size("".join(frame)))

    def inline(self, content: Inline) -> str:
        return write(runs_in(content, self.dialect), self.dialect)

    def cut(self, runs: Sequence[Run]) -> Iterable[str]:
        """An address that would fill a part is dropped, so that the words around it still fit."""
        longest = self.room * 3 // 4
        runs = [
            Run(run.text, run.own, tuple(tag for tag in run.tags if len(tag.value) < longest))
            if run.tags
            else run
            for run in runs
        ]
        return cut_line(runs, lambda stretch: write(stretch, self.dialect), self.room, self.dialect)

    def lines(self, lines: Iterable[Inline]) -> Group:
        each = (runs for line in lines for runs in lines_in(line, self.dialect))
        return Group([Piece(source) for runs in each for source in self.cut(runs)])

    def items(self, items: Iterable[Inline], before: str, after: str) -> Group:
        inner = self.within(before, after)
        sources = (source for item in items for source in inner.cut(runs_in(item, self.dialect)))
        return Group([Piece(before + source + after) for source in sources if source])

    def bullets(self, items: Iterable[Inline]) -> Group:
        if not self.dialect.lists or (self.discord and self.folded):
            return self.items(items, "• ", "")
        if self.dialect.markup != "bbcode":
            return self.items(items, "- ", "")
        opening, closing = "[list]\n", "\n[/list]"
        marks = ("[li]", "[/li]") if self.dialect.closes_list_items else ("[*]", "")
        return replace(self.within(opening, closing).items(items, *marks), opening=opening, closing=closing)

    @property
    def code_frame(self) -> tuple[str, str]:
        if self.dialect.is_markdown:
            return "```text\n", "\n```"
        return ("[code]", "[/code]") if self.dialect.markup == "bbcode" else ("", "")

    def code(self, lines: Iterable[str]) -> Group:
        def spell(runs: Sequence[Run]) -> str:
            return in_code("".join(run.text for run in runs), self.dialect)

        room = self.within(*self.code_frame).room
        each = ([Run(text, False, ())] for line in lines for text in visible(line).split("\n"))
        pieces = [Piece(source) for runs in each for source in cut_line(runs, spell, room, self.dialect)]
        return Group(pieces, "\n", *self.code_frame)

    def converted_prose(self, text: str) -> Group:
        def written(line: Line | Block) -> Group:
            if not isinstance(line, Line):
                return self.block(line)
            before = "> " if line.quoted else ""
            return Group([Piece(before + source) for source in self.within(before).cut(line.runs)])

        return Group([written(line) for line in converted(text)])

    def picture(self, picture: nodes.Picture) -> Group:
        address = safe_url(picture.url)
        if not address or self.dialect.markup == "text":
            return self.lines([(picture.description, Own(f" <{address}>" if address else ""))])
        alt = self.inline(picture.description.replace("|", " ")[: self.room // 20])
        # Discord shows the picture that a bare address leads to.
        spellings = {"markdown": f"![{alt}]({address})", "discord": address}
        source = spellings.get(self.dialect.markup, f"[img]{address}[/img]")
        fits = self.dialect.size(source) <= self.room
        return Group([Piece(source, images=1)]) if fits else self.lines([picture.description])

    def spoiler(self, spoiler: nodes.Spoiler) -> Group:
        if self.folded or self.dialect.markup == "text":
            content = self.blocks(spoiler.blocks)
            title_line = [self.block(nodes.Heading(spoiler.title))] if content.members else []
            return Group([*title_line, content], GAP if self.markdown else "\n")
        opening, closing = self.spoiler_frame(spoiler.title)
        inner = replace(self.within(opening, closing), folded=True)
        return replace(inner.blocks(spoiler.blocks), opening=opening, closing=closing)

    def spoiler_frame(self, title: Own) -> tuple[str, str]:
        if self.discord:
            return f"{self.inline(bold(title))}\n||", "||"
        syntax = SPOILERS[self.dialect.spoiler]
        edge = "\n" if self.markdown else ""
        words = " ".join(re.sub(r'["\[\]]', "", self.dialect.respelt(visible(title.text))).split())
        opening = syntax.opening.format(title=words) + edge
        if "{title}" not in syntax.opening:
            opening += f"{self.inline(bold(title))}\n{edge}"
        return opening, edge * 2 + syntax.closing

    def table(self, table: nodes.Table) -> Group:
        """Each part repeats the head. Should a single row be too long for that, rows become plain lines."""
        count = max(map(len, (table.head, *table.rows)))
        rows = [(*row, *[""] * (count - len(row))) for row in (table.head, *table.rows)]
        if not table.rows or not count:
            return self.lines(lines_of([table]))
        if not self.dialect.tables:
            opening, sources, closing = self.padded_rows(rows, headed=bool(table.head))
        elif self.markdown:
            opening, sources, closing = self.markdown_rows(rows)
        else:
            opening, sources, closing = self.tagged_rows(rows, headed=bool(table.head))
        room = self.room - self.dialect.size(opening + closing)
        pieces = []
        for source in sources:
            if self.dialect.size(source) > room:
                return self.lines(lines_of([table]))
            pieces.append(Piece(source))
        return Group(pieces, "" if self.dialect.tables and not self.markdown else "\n", opening, closing)

    def padded_rows(
        self, rows: Sequence[Sequence[Inline]], *, headed: bool
    ) -> tuple[str, Iterable[str], str]:
        cells = [[visible(plain(cell)).replace("\n", " ") for cell in row] for row in rows[not headed :]]
        padded = aligned(cells, headed=headed, within=PHONE_COLUMNS)
        sources = ("\n".join(in_code(line, self.dialect) for line in row.split("\n")) for row in padded)
        head = next(sources) if headed else ""
        opening, closing = self.code_frame
        return f"{opening}{head}\n" if head else opening, sources, closing

    def markdown_rows(self, rows: Sequence[Sequence[Inline]]) -> tuple[str, Iterable[str], str]:
        head, *body = (f"| {' | '.join(map(self.inline, row))} |" for row in rows)
        columns = zip(*(map(plain, row) for row in rows[1:]), strict=True)
        rule = " | ".join("--:" if holds_numbers(column) else "---" for column in columns)
        return f"{head}\n| {rule} |\n", body, ""

    def tagged_rows(
        self, rows: Sequence[Sequence[Inline]], *, headed: bool
    ) -> tuple[str, Iterable[str], str]:
        def tagged(row: Iterable[Inline], tag: str) -> str:
            *inner, last = map(self.inline, row)
            padded = (cell + CELL_PADDING if cell and not self.dialect.pads_cells else cell for cell in inner)
            cells = "".join(f"[{tag}]{cell}[/{tag}]" for cell in (*padded, last))
            return f"[tr]{cells}[/tr]"

        head = tagged(rows[0], "th") if self.dialect.head_cells else tagged(map(bold, rows[0]), "td")
        return f"[table]{head if headed else ''}", (tagged(row, "td") for row in rows[1:]), "[/table]"
