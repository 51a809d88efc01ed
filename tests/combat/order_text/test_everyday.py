"""What players leave unsaid or say in passing."""

import pytest

from combat.rules.orders import Defend, Drink, Step, Strike
from tests.combat.order_text.crypt import fighter, order_of, read, why_not


@pytest.mark.parametrize(
    ("name", "line"),
    [("Ая", "кусаю Аю"), ("Ая", "удар по Ае"), ("Оля", "бью Олю"), ("Кай", "бью Кая"), ("Пёс", "бью пса")],
)
def test_short_names_inflect(name, line):
    assert order_of(line, "ru", fighter("short", name, "E7")) == [Strike("short")]


def test_a_short_name_takes_no_everyday_word():
    assert order_of("удар по скелетам", "ru", fighter("short", "Пи", "E7")) == [Strike("bones")]


@pytest.mark.parametrize("line", ["прикрываюсь щитом", "прикрывается своим щитом", "закрываюсь щитом"])
def test_taking_cover_is_defending(line):
    assert order_of(line, "ru") == [Defend()]


def test_a_blow_goes_to_the_enemy_just_approached():
    assert order_of("подбегает к скелетам и наносит удар", "ru") == [Step()] * 3 + [Strike("bones")]
    assert order_of("approach the skeletons, hit the dragon")[-1] == Strike("wyrm")


@pytest.mark.parametrize("line", ["approach Tuck and strike", "approach the skeletons; turn left; strike"])
def test_no_other_target_is_supposed(line):
    assert why_not(line) == "Name the target."


@pytest.mark.parametrize("line", ["выпиваю красное зелье", "выпиваю синее зелье"])
def test_a_potion_named_by_its_colour_is_flagged_with_those_in_the_bag(line):
    reason = why_not(line, "ru", supplies={"potion.Зелье лечения": 1, "potion.Яд": 2})
    assert reason == "Name the potion: Зелье лечения / Яд."


def test_a_poison_is_the_last_guess_at_a_potion_that_is_not_named():
    reading = read("she drinks the red stuff", supplies={"potion.venom": 1, "potion.Gyógyital": 1})
    assert [reading.order, *reading.others] == [(Drink("Gyógyital"),), (Drink("venom"),)]
