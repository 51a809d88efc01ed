import pytest

from rpg.core.refusals import Refusal
from thievery.ratings import read_caste, read_rating


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        ("0", 0),
        (" 6 ", 6),
        ("3,0", 3),
        ("Very  Good", 4),
        ("very-bad", 0),
        ("KITUNO", 5),
        ("kitûnõ", 5),
        ("nagyon jó (4)", 4),
        ("3 - jó", 3),
        ("jó-3", 3),
        ("Очень плохо", 0),
        ("легендарная [6]", 6),
    ],
)
def test_a_rating_is_read_as_people_write_it(text, rating):
    assert read_rating(text) == rating


@pytest.mark.parametrize("text", ["", "7", "-1", "−1", "2.5", "30", "nagyon", "not good", "?"])
def test_anything_else_is_no_rating(text):
    with pytest.raises(Refusal, match="is not a rating"):
        read_rating(text)


@pytest.mark.parametrize("text", ["jó (5)", "good / rossz", "2-3"])
def test_a_contradiction_is_refused(text):
    with pytest.raises(Refusal, match="two different ratings"):
        read_rating(text)


def test_a_citizen_is_known_in_any_language_and_other_castes_stay_as_written():
    assert {read_caste(word) for word in ("Citizen", " POLGAR ", "горожанин")} == {"citizen"}
    assert read_caste(" Vándor  mágus") == "Vándor mágus"
