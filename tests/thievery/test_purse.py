"""A victim fixes what they carry, and the GM sees it."""

from rpg.core.goods import GOLD
from rpg.services.scenes import call_off
from tests.factories import GM, give
from tests.thievery.factories import carried, person, play, theft_of
from tests.thievery.visitor import Visitor
from thievery.rules.moves import Approach, Lift


def spend(visitor, character, reason):
    character.refresh_from_db()
    typed = {"goods-amount": "7000", "goods-seen": character.revision, "goods-reason": reason}
    return visitor.post("purse", take="", **typed).status_code


def test_a_player_needs_a_reason_and_the_gm_does_not(gm, campaign, vince, ilka):
    theft = theft_of(vince, ilka)
    assert spend(Visitor.player(ilka, theft), ilka, " ") == 422
    assert carried(ilka)[GOLD] == 7347
    assert spend(Visitor(gm, campaign.gm_door, theft), ilka, "") == 302


def test_only_the_gm_sees_what_changed_during_the_theft(gm, campaign, vince, ilka, loaded_dice):
    theft = theft_of(vince, ilka)
    desk = Visitor(gm, campaign.gm_door, theft)
    assert "since the theft began" not in desk.reads()

    spend(Visitor.player(ilka, theft), ilka, "A horse")
    play(theft, Approach(), Lift(GOLD))
    call_off(scene=theft, revision=theft.revision, actor=GM, reason="Left")
    give(ilka, {GOLD: 5})

    page = desk.reads()
    assert "Gold: 7347 → 347" in page
    assert page.count("Gold: ") == 1
    assert "Ilka: A horse" in page
    assert not any("7347 →" in Visitor.player(each, theft).reads() for each in (vince, ilka))


def test_a_second_theft_does_not_reopen_the_purse(campaign, vince, ilka):
    theft_of(vince, ilka, Approach())
    second = theft_of(person(campaign, "Friend"), ilka)
    assert spend(Visitor.player(ilka, second), ilka, "A horse") == 422
    assert carried(ilka)[GOLD] == 7347
