"""A GM's prose. Its BBCode passes through, but none of its tags affects the rest of the post."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rpg.markup.bbcode import tag_pattern
from rpg.markup.dialects import Dialect
from rpg.markup.literal import JOINER, kept_in_code
from rpg.markup.parts import Group, Piece, too_short

# Inside these, nothing is a tag but their own end.
VERBATIM = {"code", "icode", "php", "html", "nobbc", "noparse", "plain"}
# Any other word in brackets, such as [sic] or [hr], counts as a tag only if the prose also closes it.
PAIRED = VERBATIM | {
    *("b", "i", "u", "s", "strike", "sub", "sup", "color", "size", "font", "highlight", "pre", "tt"),
    *("quote", "spoiler", "ispoiler", "details", "hide", "url", "email", "img", "video", "youtube", "media"),
    *("list", "li", "table", "tr", "td", "th", "left", "center", "right", "justify", "align", "indent"),
}
# PunBB refuses a post in which a block begins inside one of these, and SMF shows its closing tag.
INLINE = {"b", "i", "u", "s", "strike", "sub", "sup", "color", "size", "font", "highlight", "tt", "url"}
# Blocks that hold text directly. In the others, the tags from outside stay closed.
TEXT_BLOCKS = {"quote", "spoiler", "details", "hide", "left", "center", "right", "justify", "align", "indent"}
BLOCKS = TEXT_BLOCKS | {"code", "php", "html", "pre", "list", "table"}
TAG = tag_pattern(r"[a-z]\w{0,20}", strict=True)
PIECE = re.compile(
    r"(?P<fence>^ {0,3}(?P<bars>`{3,}|~{3,})[^`\n\[]{0,30}$)"
    rf"|{TAG}"
    r"|(?P<unfinished>\[(?=(?:quote|url|img|color|size|font|spoiler|details|code|list)=))"
    r"|(?P<item>\[\*\] *)"
    r"|(?P<gap>\n(?: *\n)+)"
    r"|[^\[\s]{1,40} ?|.|\n",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
CODE = re.compile(r"(\[code\])(.*?)(?=\[/code\]|\Z)", re.IGNORECASE | re.DOTALL)
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
DEEPEST = 20
GAP = "\n\n"


@dataclass(frozen=True)
class Span:
    """A tag or a Markdown fence that is open."""

    name: str
    opening: str
    closing: str

    @property
    def verbatim(self) -> bool:
        return self.name in VERBATIM or not self.name.isidentifier()


@dataclass(frozen=True)
class Word:
    """A stretch of source, and the spans that are open after it."""

    source: str
    spans: tuple[Span, ...]
    image: bool = False


def prose(text: str, dialect: Dialect, room: int) -> Group:
    text = CONTROLS.sub("", re.sub(r"\r\n?", "\n", text)).strip("\n").rstrip()
    text = dialect.respelt(text)
    if dialect.markup == "bbcode":
        text = CODE.sub(lambda code: code[1] + kept_in_code(code[2]), text)
    if dialect.markup == "markdown" or dialect.reads_html:
        # An HTML comment that never ends would hide the rest of the post.
        ended, end, rest = text.rpartition("-->")
        text = ended + end + rest.replace("<!--", f"<{JOINER}!--")
    paragraphs: list[list[Word]] = [[]]
    for word in Reader(text, dialect, room).words():
        if word.source == GAP and not word.spans:
            paragraphs.append([])
        else:
            paragraphs[-1].append(word)
    return Group([piece for words in paragraphs for piece in _pieces(words, dialect, room)], GAP)


class Reader:
    """Follows the tags through the prose, and mends those that do not pair up."""

    def __init__(self, text: str, dialect: Dialect, room: int) -> None:
        self.text = text
        self.dialect = dialect
        self.room = room
        self.paired = PAIRED | set(re.findall(r"\[/(\w+)\]", text.lower()))
        self.spans: tuple[Span, ...] = ()
        self.closed_early: Counter[str] = Counter()
        self.doubled: Counter[str] = Counter()
        # Inline tags that were closed for the edge of a block, and open again at the next word.
        self.waiting: list[Span] = []
        self.carried: set[Span] = set()
        self.begins_line = True

    def words(self) -> Iterator[Word]:
        for token in PIECE.finditer(self.text):
            if self.dialect.markup != "text" and not (self.spans and self.spans[-1].verbatim):
                yield from self._around_blocks(token)
            before = len(self.spans)
            source = token[0] if self.dialect.markup == "text" else self._read(token)
            image = len(self.spans) > before and self.spans[-1].name == "img"
            if token["gap"] and not self.spans:
                yield Word(GAP, ())
            elif len(self.spans) == before and self.dialect.size(source) > self.room // 4:
                words = {character: Word(character, self.spans) for character in set(source)}
                yield from (words[character] for character in source)
            else:
                yield Word(source, self.spans, image)
            self.begins_line = source.endswith("\n") if source else self.begins_line

    def _around_blocks(self, token: re.Match[str]) -> Iterator[Word]:
        """Closes the inline tags before a block begins or ends, and opens them again before a word."""
        name = (token["name"] or "").lower()
        if name in BLOCKS and (not token["closes"] or any(span.name == name for span in self.spans)):
            while self.spans and self.spans[-1].name in INLINE:
                span = self.spans[-1]
                if token["closes"] and span not in self.carried:
                    self.closed_early[span.name] += 1
                else:
                    self.waiting.insert(0, span)
                    self.carried.add(span)
                self.spans = self.spans[:-1]
                yield Word(span.closing, self.spans)
        elif self.waiting and token[0].strip() and not token["closes"] and self._takes_text():
            waiting, self.waiting = self.waiting, []
            yield from (Word(self._open(span, span.opening), self.spans) for span in waiting)

    def _takes_text(self) -> bool:
        return all(span.name in TEXT_BLOCKS for span in self.spans)

    def _read(self, token: re.Match[str]) -> str:
        source, name = token[0], (token["name"] or "").lower()
        opens, closes = ("", name) if token["closes"] else (name, "")
        if self.spans and self.spans[-1].verbatim:
            inside = self.spans[-1].name
            if closes == inside or (token["fence"] and source.strip() == token["bars"] and inside in source):
                self.spans = self.spans[:-1]
            return source
        if token["fence"] and self.dialect.markup == "markdown":
            return self._open(Span(token["bars"], f"{source}\n", f"\n{token['bars']}"), source)
        if not self.dialect.lists and (token["item"] or name in ("list", "li")):
            bullet = "• " if token["item"] or opens == "li" else ""
            return bullet if self.begins_line or not (bullet or closes == "list") else f"\n{bullet}"
        if opens in ("b", "i", "u", "s") and any(span.name == opens for span in (*self.spans, *self.waiting)):
            self.doubled[opens] += 1
            return ""
        if opens in self.paired:
            # Discourse wants the ends of its block tags on lines of their own.
            block = self.dialect.markup == "markdown" and opens in ("quote", "details", "code")
            edge = "\n" if block else ""
            return self._open(Span(opens, source + edge, f"{edge}[/{token['name']}]"), source)
        if closes:
            return self._close(closes, source)
        return _as_text(source) if token["unfinished"] else source

    def _open(self, span: Span, source: str) -> str:
        spans = (*self.spans, span)
        if len(spans) > DEEPEST or self.dialect.size(_openings(spans) + _closings(spans)) > self.room // 2:
            return _as_text(source)
        self.spans = spans
        return source

    def _close(self, name: str, source: str) -> str:
        if self.doubled[name]:
            self.doubled[name] -= 1
            return ""
        for depth in reversed(range(len(self.spans))):
            if self.spans[depth].name == name:
                self.carried.discard(self.spans[depth])
                self.spans, inner = self.spans[:depth], self.spans[depth + 1 :]
                self.closed_early.update(span.name for span in inner)
                return _closings(inner) + source
        if ended := [span for span in self.waiting if span.name == name]:
            self.waiting.remove(ended[-1])
            self.carried.discard(ended[-1])
            return ""
        if self.closed_early[name]:
            self.closed_early[name] -= 1
            return ""
        return _as_text(source)


def _as_text(source: str) -> str:
    return re.sub(r"[\[`~]", rf"\g<0>{JOINER}", source)


def _openings(spans: tuple[Span, ...]) -> str:
    return "".join(span.opening for span in spans)


def _closings(spans: tuple[Span, ...]) -> str:
    return "".join(span.closing for span in reversed(spans))


def _pieces(words: list[Word], dialect: Dialect, room: int) -> Iterator[Piece]:
    """A paragraph, whole if it fits. Tags that are open at a cut are closed, and opened again after it."""
    sources: list[str] = []
    spans: tuple[Span, ...] = ()
    used = images = closing = 0
    for word in words:
        if word.spans is not spans:
            closing = dialect.size(_closings(word.spans))
        size = dialect.size(word.source)
        needed = size + closing
        if used + needed > room or (word.image and images == dialect.image_limit):
            yield Piece("".join(sources) + _closings(spans), images)
            sources, used, images = [_openings(spans)], dialect.size(_openings(spans)), 0
            if used + needed > room:
                raise too_short(dialect)
        sources.append(word.source)
        used += size
        images += word.image
        spans = word.spans
    if source := "".join(sources):
        yield Piece(source + _closings(spans), images)
