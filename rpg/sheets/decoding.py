"""From a file's bytes to its text."""

import codecs
import re

from rpg.core.refusals import Refusal

# UTF-32 comes first, because its mark begins with UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
SAMPLE = 100_000
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
WORD = re.compile(rb"[A-Za-z\xc0-\xff]+")


def decode(content: bytes) -> str:
    """The text, with line feeds for line ends."""
    marked = next((name for mark, name in MARKS.items() if content.startswith(mark)), None)
    encoding = marked or _unmarked(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(encoding, "replace")
        _check_is_text(content[:SAMPLE].decode(encoding, "replace"))
        raise Refusal(
            "Row %(row)s has a letter in another encoding. Save the file as UTF-8.",
            row=before.count("\n") + 1,
        ) from None
    # Old DOS programs end a file with Ctrl-Z.
    text = text.rstrip("\x1a\x00").lstrip("\ufeff")
    _check_is_text(text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check_is_text(text: str) -> None:
    if control := CONTROLS.search(text):
        if len(CONTROLS.findall(text[:SAMPLE])) * 50 > len(text[:SAMPLE]):
            raise Refusal("This is neither text nor an XLSX workbook. Save it as CSV or XLSX.")
        row = text.count("\n", 0, control.start()) + 1
        raise Refusal("Row %(row)s has an unprintable character. Save the file as CSV or XLSX.", row=row)


def _unmarked(content: bytes) -> str:
    sample = content[:SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) // 20, 10 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    text = content.decode("utf-8", "replace")
    broken = text.count("\ufffd") - content.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    # Mostly sound UTF-8 is UTF-8 with a fault, which a Windows code page would turn into nonsense.
    return "utf-8" if sound >= broken else _code_page(content)


def _code_page(content: bytes) -> str:
    """A Russian word has no Latin letters, and a Hungarian one nearly always has."""
    lean = 0
    for word in WORD.findall(content):
        if not word.isascii():
            high = sum(byte > 0x7F for byte in word)
            lean += high if high == len(word) > 1 else -high
    return "cp1251" if lean > 0 else "cp1250"
