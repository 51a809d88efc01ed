"""What every forum post must satisfy, checked without the renderer's help."""

import re

SPOILER_TAGS = {
    "none": "quote",
    "plain": "spoiler",
    "titled": "spoiler",
    "quoted": "spoiler",
    "details": "details",
}
TAG = re.compile(r"\[(/?)([a-z]+|\*)(?:=[^\]\n]*)?\]", re.IGNORECASE)
TRAPS = re.compile(
    r"8-?\)"
    r"|\[[0xXoO+#@]\]"
    r"|(?i:\((?:c|r|tm)\))"
    r"|\?\?\?"
    # A colon or semicolon with no space after it, unless it is in a clock time or before a tag.
    r"|(?<!\d)[:;](?![\s\u2060\[]|\Z)\S|(?<=\d)[:;](?![\s\u2060\[\d]|\Z)\S"
)


def tags_of(dialect):
    if dialect.markup == "text":
        return set()
    tags = {"b", "i", "u", SPOILER_TAGS[dialect.spoiler]}
    if dialect.markup == "bbcode":
        tags |= {"color", "quote", "code", "list", "url", "img", "li" if dialect.key == "smf" else "*"}
        if dialect.tables:
            tags |= {"table", "tr", "td"} | ({"th"} if dialect.head_cells else set())
    return tags | ({dialect.wrapper.lower()} if dialect.wrapper else set())


def assert_clean(part, dialect):
    """Within the limits, with only the dialect's tags, all balanced and none inside itself."""
    sent = part.replace("\n", "\r\n")
    size = len(sent.encode()) if dialect.counts_bytes else len(sent)
    assert dialect.limit is None or size <= dialect.limit, f"{size} is over the limit of {dialect.limit}"
    images = part.lower().count("[img]")
    assert dialect.image_limit is None or images <= dialect.image_limit, f"{images} images are too many"
    if dialect.markup == "markdown":
        part = re.sub(r"(?ms)^```\w*\n.*?^```$", "", part)
        assert not re.search("(?m)^```", part), "a fence is left open"
        part = re.sub(r"\]\([^\s()]+\)", " ", re.sub(r"\\.", "_", part))
    if dialect.markup != "text":
        _assert_balanced(part, dialect)


def _assert_balanced(part, dialect):
    allowed, inside, position = tags_of(dialect), [], 0
    for tag in TAG.finditer(part):
        closes, name = tag[1], tag[2].lower()
        between, position = part[position : tag.start()], tag.end()
        innermost = inside[-1] if inside else None
        if innermost in ("code", dialect.wrapper.lower()) and not (closes and name == innermost):
            continue
        assert name in allowed, f"{dialect.key} has no {tag[0]}"
        assert innermost not in ("table", "tr") or not between, f"{between!r} stands between table tags"
        if closes:
            assert name == innermost, f"{tag[0]} closes nothing"
            inside.pop()
        elif name in ("*", "li") and innermost != "list":
            raise AssertionError(f"{tag[0]} is outside a list")
        elif name != "*":
            assert name not in inside, f"{tag[0]} is nested in itself"
            assert name != "quote" or "color" not in inside, "a quote is inside a colour"
            inside.append(name)
    assert not inside, f"{inside} is left open"


def smiley_traps(text):
    """Whatever a forum could turn into a smiley or a list, outside code, wrappers and addresses."""
    text = re.sub(r"(?is)\[(code|nobbc|plain|noparse)\].*?\[/\1\]|```text\n.*?\n```", " ", text)
    text = re.sub(r"\]\(\S+?\)|https?://[^\s\]\[]+|\\.", " ", text)
    return TRAPS.findall(text)
