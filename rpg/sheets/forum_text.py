"""Text from a forum as rows: BBCode, Markdown, or what a browser copies from the page."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from rpg.core import limits
from rpg.core.refusals import Refusal
from rpg.markup.bbcode import tag_pattern
from rpg.sheets.cells import Row, check_rows, row_of, within_limits

TAGS = (
    "b|i|u|s|color|colour|size|font|center|left|right|justify|align|indent|url|quote|spoiler|details|hide"
    r"|code|pre|list|ul|ol|li|\*|hr|br|h[1-6]|heading|sub|sup|glow|shadow|highlight|tt|table|thead|tbody|tr|td|th"
)
# One pass, so that what a literal tag protects is never taken for a tag itself.
FORUM_MARKUP = re.compile(
    r"\[(?P<wrapper>nobbc|noparse|plain)\](?P<literal>.{0,200}?)\[/(?P=wrapper)\]"
    r"|\[img[^\[\]\n]{0,200}\][^\[\n]{0,2000}\[/img\]"
    rf"|{tag_pattern(TAGS)}",
    re.IGNORECASE,
)
TABLE_ROW = re.compile(r"\[tr\b(?:(?!\[tr\b).)*?\[/tr\]", re.IGNORECASE | re.DOTALL)
MARKDOWN = re.compile(r"^#{1,6} |^\| ?:?--|^```", re.MULTILINE)
MARKDOWN_MARK = re.compile(r"\\([!-/:-@\[-`{-~])|\A#{1,6} |\*\*|```\w*")
RULE = re.compile(r"[\s|:+=_*~─━—–-]*")
BULLET = re.compile(r"\A(?: *(?:[•·▪►◆➤»]|[-*–—] (?= *[^\W\d])))+")
LIST_ITEM = re.compile(r" *(?:[•·▪►◆➤»]|[-*–—+] ?[\w\"«„“]|\d{1,2}[.)] \S)")
ENTITY = re.compile(r"&(?:nbsp|amp|quot|lt|gt|#\d{2,5});")
# A browser may put each cell of a row on a line of its own, after a pipe.
LONE_CELL = re.compile(r"\|[^|]*\|?")
# A stand-in for the line breaks that tags make, so that rows keep the numbers of the lines as pasted.
BREAK = "\x01"
# And for the line breaks inside a table's row.
JOINED = "\x02"
# And for where bold type, or a spoiler's title, starts.
BOLD, CAPTION = "\x03", "\x04"
STARTS_BOLD = re.compile(rf"[\W\dIVX]{{0,12}}?(?:{BOLD}|\*\*)|#{{1,6}} ")
BREAKING = ("tr", "table", "*", "li", "br", "hr", "quote", "spoiler", "code", "list")


def forum_rows(text: str) -> list[Row]:
    if len(text) > limits.PASTE:
        check_rows(text.count("\n"))
        raise Refusal("This text has no row of headings, and is too long for pasted profiles.")
    is_markdown = bool(MARKDOWN.search(text))
    text = TABLE_ROW.sub(lambda row: re.sub(r"[\t|]", " ", row[0]).replace("\n", JOINED), text)
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), FORUM_MARKUP.sub(_plain, text))
    return within_limits(_rows(_joined(_lines(text)), is_markdown=is_markdown))


def _plain(markup: re.Match[str]) -> str:
    tag = (markup["name"] or "").lower()
    if tag in ("td", "th"):
        return "\t" if markup["closes"] else ""
    if tag in ("*", "li") and not markup["closes"]:
        return f"{BREAK}•"
    if re.fullmatch(r"b|h\d|heading", tag) and not markup["closes"]:
        return BOLD
    if tag in ("spoiler", "details") and (
        title := (markup["attributes"] or "").partition("=")[2].strip("\"' ")
    ):
        return f"{BREAK}{CAPTION}{title}{BREAK}"
    return BREAK if tag in BREAKING else markup["literal"] or ""


def _lines(text: str) -> Iterator[tuple[int, str]]:
    number = 1
    for line in text.split("\n"):
        for piece in line.split(BREAK):
            text = piece.replace(JOINED, " ").replace("\xa0", " ")
            if (plain := text.replace(BOLD, "").strip(" ")).strip():
                # The mark goes last, where it is in the way of nothing that looks at a line's start.
                yield number, plain + BOLD * bool(STARTS_BOLD.match(text))
            number += piece.count(JOINED)
        number += 1


def _joined(lines: Iterator[tuple[int, str]]) -> list[tuple[int, str]]:
    joined: list[tuple[int, str]] = []
    for number, line in lines:
        before = joined[-1][1].rstrip(BOLD) if joined else "|"
        if before == "•" and not line.rstrip(BOLD).endswith(":"):
            joined[-1] = number, f"•{line.removeprefix('•')}"
        elif (
            LONE_CELL.fullmatch(line.rstrip(BOLD)) and not before.startswith("|") and not before.endswith("|")
        ):
            joined[-1] = joined[-1][0], f"{before} {line}"
        else:
            joined.append((number, line))
    return joined


def _rows(lines: list[tuple[int, str]], *, is_markdown: bool) -> Iterator[Row]:
    # Whether the table's rows open with a pipe. If they do not, a leading pipe follows an empty cell.
    fenced: bool | None = None
    for number, marked in lines:
        line = marked.rstrip(BOLD).removeprefix(CAPTION)
        fenced = None if "|" not in line else line.startswith("|") if fenced is None else fenced
        if RULE.fullmatch(line) and re.search(r"\S\S|\|", line):
            continue
        texts = _cells(BULLET.sub("", line.removeprefix("|") if fenced else line), is_markdown=is_markdown)
        texts = [MARKDOWN_MARK.sub(r"\1", text) if is_markdown else _unstarred(text) for text in texts]
        bulleted, bold, caption = (
            bool(LIST_ITEM.match(line)),
            marked.endswith(BOLD),
            marked.startswith(CAPTION),
        )
        cells = row_of(texts, number)
        yield [replace(cell, pasted=True, bulleted=bulleted, bold=bold, caption=caption) for cell in cells]


def _unstarred(text: str) -> str:
    return re.sub(r"\*\*(?=\w)([^*]+)\*\*", r"\1", text)


def _cells(line: str, *, is_markdown: bool) -> list[str]:
    if "\t" in line.strip() and "|" not in line:
        return line.split("\t")
    cells = re.split(r"(?<!\\)\|" if is_markdown else r"\|", line)
    return cells if len(cells) > 1 else re.split(" {2,}", line.strip())
