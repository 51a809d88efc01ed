import pytest

from rpg.markup.document import (
    Bullets,
    Code,
    Heading,
    Lines,
    Link,
    Own,
    Picture,
    Prose,
    Spoiler,
    Styled,
    Table,
    bold,
    plain,
)
from rpg.markup.html import render_html
from rpg.markup.text import lines_of

SCORES = Table((Own("Name"), Own("HP")), (("<a>", Own("5")),))


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (Heading("<i>"), "<h4>&lt;i&gt;</h4>"),
        (
            Lines((bold("a&b"), Styled("bad", "c"))),
            '<p><strong>a&amp;b</strong><br><span class="bad">c</span></p>',
        ),
        (Bullets(("<", Own(">"))), "<ul><li>&lt;</li><li>&gt;</li></ul>"),
        (Code(("a  <", "b")), '<pre tabindex="0">a  &lt;\nb</pre>'),
        (Picture("/map.png", '"Map"'), '<img src="/map.png" alt="&quot;Map&quot;" loading="lazy">'),
        (Prose("[b]<b>\r\na\n\nb"), '<p class="prose">[b]&lt;b&gt;<br>a</p><p class="prose">b</p>'),
        (Lines((Link('https://f.hu/?a&b"', "x"),)), '<p><a href="https://f.hu/?a&amp;b%22">x</a></p>'),
        (Lines((Link("javascript:alert(1)", "x"),)), "<p>x</p>"),
        (Spoiler(Own("Sums"), (Bullets(()), Prose(" "), Table((), ()))), ""),
        (
            SCORES,
            '<div class="scroll" tabindex="0"><table>'
            '<thead><tr><th scope="col">Name</th><th scope="col" class="number">HP</th></tr></thead>'
            '<tbody><tr><td>&lt;a&gt;</td><td class="number">5</td></tr></tbody></table></div>',
        ),
    ],
)
def test_a_block(block, expected):
    assert render_html([block]) == expected


def test_spoilers_can_be_shown_open():
    blocks = [Spoiler(Own("Sums"), (Lines(("a",)),))]
    assert render_html(blocks) == "<details><summary>Sums</summary><p>a</p></details>"
    assert (
        render_html(blocks, open_spoilers=True) == "<details open><summary>Sums</summary><p>a</p></details>"
    )


def test_a_document_flattens_to_lines():
    blocks = [Heading("Round"), Prose("a\n\nb"), Spoiler(Own("Sums"), (SCORES, Bullets(("c",))))]
    assert list(map(plain, lines_of(blocks))) == ["Round", "a", "b", "Sums", "<a> · HP 5", "c"]
