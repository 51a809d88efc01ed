"""A forum post as sentences, less its quotes, with what is underlined and what is spoken."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from combat.order_text.terms import Glossary, Term
from combat.order_text.tokens import QUOTED, Token, visible
from combat.order_text.vocabulary import languages_of
from rpg.core.refusals import Refusal
from rpg.markup.bbcode import tag_pattern
from rpg.markup.discord import as_bbcode
from rpg.markup.literal import JOINER

TAG = re.compile(tag_pattern(r"[a-z]++[0-9]?+|\*"), re.IGNORECASE)
# Any other word in brackets is a tag only if the post also closes it: "[defend]" is part of the order.
USUAL = {"b", "i", "u", "quote", "img", "color", "size", "font", "url", "center", "spoiler", "code"}
BREAKS = {"*", "br", "hr", "li", "list", "p", "tr", "td"}
STRUCK, SILENT = {"s", "del"}, ("quote", "img")
MOST_QUOTATIONS = 1000
SPEECH = re.compile(
    rf"""(?P<quoted>{QUOTED}) | (?: ^[ ]*[—–] | (?<=[.!?:…][ ])[—–] | ^[ ]*-(?=.*[,.!?…][ ]-[ ]) )
    [ ]? [^\W\d] .*? (?:(?<=[,.!?…])[ ][—–-](?=[ ]) | \n | \Z)""",
    re.VERBOSE | re.MULTILINE,
)


class Post:
    """Where nothing is underlined, every word is marked. A list of orders has no full stop."""

    def __init__(self, post: str, glossary: Glossary) -> None:
        own = [(visible(text), marked) for text, marked in own_text(post)]
        self.glossary, self.text = glossary, "".join(text for text, _ in own) + "\n"
        if len(re.findall(QUOTED, self.text)) > MOST_QUOTATIONS:
            raise Refusal("A post can have at most %(most)s quotations.", most=MOST_QUOTATIONS)
        self.is_underlined = bool(underlined := "".join(text for text, marked in own if marked).strip())
        self.is_list = not re.search(r"[^\W\d][.!…]", underlined if ";" in underlined else self.text)
        self.marks = [marked or not self.is_underlined for text, marked in own for _ in text]
        self.spoken, parted = set[int](), list(re.sub(r"(?<=\?) ", "\n", self.text))
        for speech in SPEECH.finditer(self.text):
            if not speech["quoted"] or glossary.is_speech(self.text, *speech.span()):
                parted[speech.start()] = parted[speech.end() - 1] = "\n"
                self.spoken.update(range(*speech.span()))
        sentences = list(glossary.sentences("".join(parted)))
        self.marked = [tokens for tokens in sentences if any(map(self.is_marked, tokens))]
        self.around = [tokens for tokens in sentences if not any(map(self.is_marked, tokens))]
        votes = Counter("".join(languages_of(token.key)) for tokens in sentences for token in tokens)
        self.latin = "hu" if votes["hu"] + len(re.findall("[áéőűö]", self.text)) > votes["en"] else "en"

    def is_marked(self, word: Token | Term) -> bool:
        return any(self.marks[word.start : word.end])

    def terms(self, tokens: Sequence[Token], *, wordy: bool = True) -> list[Term]:
        return list(self.glossary.terms(self.text, tokens, wordy=wordy))


def own_text(post: str) -> Iterator[tuple[str, bool]]:
    """Each piece of the writer's own text, and whether it is underlined. An unclosed tag runs to the end."""
    post = as_bbcode(f"[{JOINER}".join(map(visible, post.split(f"[{JOINER}"))), kept=QUOTED)
    # "[I strike]" is no tag.
    tags = [tag for tag in TAG.finditer(post) if not tag["words"]]
    known = USUAL | BREAKS | {tag["name"].lower() for tag in tags if tag["closes"] or tag["attributes"]}
    depth, position = Counter[str](), 0
    for tag in (*(tag for tag in tags if tag["name"].lower() in known), None):
        text = post[position : tag.start() if tag else None]
        if text and not any(depth[name] for name in (*SILENT, *STRUCK)):
            yield text, depth["u"] > 0
        if tag:
            name, position = tag["name"].lower(), tag.end()
            # What a quote leaves open ends with it.
            if name == "quote" or not depth["quote"]:
                depth[name] = max(0, depth[name] + (-1 if tag["closes"] else 1))
            if name in BREAKS or name == "quote":
                yield "\n", False
