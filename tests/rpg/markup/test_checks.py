"""Other tests lean on `tests.markup_checks`, so it must be able to fail."""

import pytest

from rpg.markup.dialects import DIALECTS
from tests.markup_checks import assert_clean, smiley_traps


@pytest.mark.parametrize(
    ("forum", "part", "fault"),
    [
        ("phpbb", "[table][/table]", "has no"),
        ("smf", "[table][tr][th]a[/th][/tr][/table]", "has no"),
        ("discourse", "[color=red]a[/color]", "has no"),
        ("phpbb", "[b]a", "left open"),
        ("discourse", "```text\na", "left open"),
        ("phpbb", "[b][i]a[/b][/i]", "closes nothing"),
        ("smf", "[nobbc]a[/nobbc][i]x[/nobbc]", "closes nothing"),
        ("phpbb", "[b][b]a[/b][/b]", "nested in itself"),
        ("phpbb", "[color=red][quote]a[/quote][/color]", "inside a colour"),
        ("phpbb", "[*]a", "outside a list"),
        ("smf", "[table]\n[tr][/tr][/table]", "between table tags"),
        pytest.param("mybb", "ж" * 33_000, "over the limit", id="bytes"),
        pytest.param("xenforo", "\n" * 5_001, "over the limit", id="line breaks"),
        ("mybb", "[img]a[/img]" * 11, "too many"),
    ],
)
def test_a_fault_is_found(forum, part, fault):
    with pytest.raises(AssertionError, match=fault):
        assert_clean(part, DIALECTS[forum])


@pytest.mark.parametrize(
    "text", ["(8)", "(3 + 8)", "[0]", "[x]", "[+]", "HP:D", "HP:(5)", "[b]HP[/b]:P", "(c)", "???", "a;)"]
)
def test_a_trap_is_found(text):
    assert smiley_traps(text)


def test_safe_wording_has_no_traps():
    assert smiley_traps("[b]HP:[/b] 2d10: 3, 8; by 18:30 [url=https://f.hu/]log[/url] [code](8)[/code]") == []
