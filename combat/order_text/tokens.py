"""Cutting a line into words, numbers, cells, quoted names and punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from combat.order_text.vocabulary import language
from combat.rules import grid
from rpg.core.text import LOOK_ALIKES, fold
from rpg.markup.literal import JOINER

Kind = Literal["word", "number", "times", "quoted", "id", "stop", "comma", "sign"]

LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
INSIDE = r"(?:\\.|[^\\\n{}]){{0,1100}}+"
# Each opening mark, and those that close it.
MARKS = {"“": "”", "«": "»", "„": "”“", '"': '"'}
# A straight mark closes a curly one only where no curly one does.
QUOTED = "|".join(
    f"{opening}{INSIDE.format(opening + closing)}[{closing}]"
    for opening, closing in (*MARKS.items(), ("“", '”"'), ("„", '”“"'))
)
SUFFIX = language("hu").endings["hyphenated"]
TOKEN = re.compile(
    rf"""(?P<bullet>^[ \t]*+\d{{1,2}}[.)](?!\d))
    | (?: (?P<id>\#(?:{QUOTED})) | (?P<quoted>{QUOTED})
        | (?P<times>[×*][ ]?[0-9]{{1,7}}(?!\d) | [0-9]{{1,7}}[ ]?×(?![ ]?\d) | [0-9]{{1,7}}[xх](?!\w))
        | (?P<decimal>\d++[.,]\d++ | (?<![\w-])[-−]\d++)
        | (?P<number>[0-9]{{1,7}}(?!\d))
        | (?P<word>{LETTER}++(?:['’]{LETTER}++)*+\d*+ | \d++ | °)
      ) (?: (?:-(?!(?-i:N)\b) | (?<=\d)(?=r[aeoóöő]|ig|sz)) (?P<suffix>{SUFFIX})(?!\w))?
    | (?P<stop>[;.!\n…•|]) | (?P<comma>[,+&])
    | (?P<gap>[^\S\n]++ | -+> | =+> | [#№](?=[ ]?\d) | [-‐‑–—:()\[\]>→⇒⟶➔➜_*'‘’])
    | (?P<sign>.)""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
KINDS: tuple[Kind, ...] = ("id", "quoted", "times", "number", "word", "stop", "comma")
ESCAPABLE = r'[\\"“”„«»\]n]'


@dataclass(frozen=True)
class Token:
    """`key` is its folded text, or all that is between its quotation marks. `end` includes the suffix."""

    kind: Kind
    text: str
    key: str
    suffix: str
    start: int
    end: int

    @property
    def cell(self) -> str | None:
        latin = self.text.upper().translate(LOOK_ALIKES)
        return latin if self.kind == "word" and grid.is_cell(latin) else None


def visible(text: str) -> str:
    """Without the word joiners and the like that forums and their guards put in."""
    lines = re.sub("\r\n?|[\u2028\u2029]", "\n", text)
    return "".join(c for c in lines if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def tokens_of(text: str) -> Iterator[Token]:
    for match in (one for one in TOKEN.finditer(text) if not (one["gap"] or one["bullet"])):
        kind: Kind = next((kind for kind in KINDS if match[kind]), "sign")
        typed = match[0] if kind == "sign" else match[kind]
        yield Token(kind, typed, _key(kind, typed), fold(match["suffix"] or ""), *match.span())


def _key(kind: Kind, typed: str) -> str:
    if kind in ("quoted", "id"):
        inside = typed.removeprefix("#")[1:-1]
        return re.sub(rf"\\({ESCAPABLE})", lambda escape: "\n" if escape[1] == "n" else escape[1], inside)
    if kind == "times":
        return re.sub(r"\D", "", typed)
    return fold(typed).replace("’", "'") if kind == "word" else typed


def quote(text: str, marks: str) -> str:
    """The reverse of reading a quoted token. Other marks are taken if the text holds these."""
    text = visible(text)
    free = (mark for mark in (marks[0], *MARKS) if set(text).isdisjoint(mark + MARKS[mark]))
    opening = next(free, marks[0])
    special = rf"[{opening}{MARKS[opening]}]|\\(?={ESCAPABLE}|\n|\Z)"
    inside = re.sub(special, r"\\\g<0>", text).replace("\n", "\\n").replace("[", f"[{JOINER}")
    return f"{opening}{inside}{MARKS[opening][0]}"
