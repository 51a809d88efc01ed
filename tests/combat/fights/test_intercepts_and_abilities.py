from dataclasses import replace

import pytest

from combat.forms.order_text import read_order
from combat.models import CombatSheet, Creature
from combat.play import moves
from combat.play.drafts import DraftOrder
from combat.rules.effect_kinds import Damage, Note
from combat.rules.orders import Cast, Defend, Improvise, Intercept, Step, Strike
from combat.rules.outcomes import Attacked
from combat.rules.sheet import Ability
from combat.services import orders, setup
from rpg.core.refusals import Refusal
from tests.combat.library.pages import Page, accepted, last_entry

SMITE = Ability("Holy smite", 2, 5, (Damage(77), Note("the altar cracks")))


def ref(arena, name, player=None):
    return orders.OrderRef(**arena.now, viewer=arena[player or name].owner, fighter_id=arena.ids[name])


def teach(arena, **lists):
    arena.make(moves.Refresh({arena.ids["Lisa"]: replace(arena["Lisa"].sheet, **lists)}))


def test_the_choice_to_intercept_applies_as_orders_lock_and_unlocking_takes_it_back(arena):
    bones = arena.ids["Bones"]
    orders.set_auto_intercept(ref=ref(arena, "Lisa"), on=True)
    arena.order("Lisa", Strike(bones), Defend())
    arena.order("Bones", Step())
    orders.lock_orders(**arena.now)
    assert arena.order_of("Lisa") == (Intercept(bones), Defend())
    orders.unlock_orders(**arena.now)
    assert arena.order_of("Lisa") == (Strike(bones), Defend())
    arena.roll()
    struck = [one for one in arena.desk.state.pending.report.outcomes() if isinstance(one, Attacked)]
    assert [(one.fighter, one.kind) for one in struck] == [(arena.ids["Lisa"], "intercept")]
    assert arena.desk.auto_intercepts(arena.ids["Lisa"])


def test_only_its_commander_makes_that_choice_and_may_take_it_back(arena):
    with pytest.raises(Refusal, match="cannot give"):
        orders.set_auto_intercept(ref=ref(arena, "Lisa", "Bowman"), on=True)
    for on in (True, False):
        orders.set_auto_intercept(ref=ref(arena, "Lisa"), on=on)
    arena.order("Bones", Step())
    orders.lock_orders(**arena.now)
    assert arena.order_of("Lisa") is None


def test_a_players_saved_ability_has_its_effects_and_a_made_up_one_none(arena, client):
    teach(arena, abilities=(SMITE,))
    bones, wish = arena.ids["Bones"], Improvise("Wish")
    orders.give_order(ref=ref(arena, "Lisa"), draft=DraftOrder((Improvise("Holy smite", 2, 5, bones), wish)))
    assert "altar" not in client.get(arena.url(door=arena.door_of("Lisa")) + f"?f={arena.ids['Lisa']}").text
    assert arena.order_of("Lisa")[1] == wish
    arena.play()
    assert arena["Bones"].hp == 150 - 77
    assert not any("altar" in entry.public for entry in arena.campaign.entries.all())


@pytest.mark.parametrize(
    "line", ["Holy smite at Bones", 'ability "holy smite" at Bones', "cast Holy smite at Bones"]
)
def test_a_post_orders_a_saved_ability_by_its_name(arena, line):
    teach(arena, abilities=(SMITE,))
    read = read_order(line, arena.desk.planning(arena["Lisa"].owner), arena.ids["Lisa"])
    assert read.order == (Improvise("Holy smite", 2, 5, arena.ids["Bones"]),)


def test_a_shortened_name_means_the_spell_that_the_fighter_knows(arena):
    teach(arena, spells=("Fireball",), abilities=(Ability("Strike"), Ability("Bones of the earth")))

    def read(line):
        return read_order(line, arena.desk.planning(None), arena.ids["Lisa"]).order

    assert read("cast Fireb at Bones") == (Cast("Fireball", arena.ids["Bones"]),)
    assert read("cast Firebolt at Bones") == (Cast("Firebolt", arena.ids["Bones"]),)
    assert read("strike Bones")[-1] == Strike(arena.ids["Bones"])


def test_an_ability_made_up_in_a_fight_is_saved_for_it_and_for_later(arena, gm):
    arena.order("Bones", Improvise("Rattle", 2))
    page = Page(gm, arena.url("effects", arena.ids["Bones"], 0))
    accepted(page.save(keep=True, effects__0__type="damage", effects__0__damage_amount="4"))
    rattle = Ability("Rattle", 2, 0, (Damage(4),))
    assert (
        arena["Bones"].sheet.abilities
        == Creature.objects.get(name="Strong Skeleton").saved_abilities
        == (rattle,)
    )
    assert arena.order_of("Bones")[0].effects == rattle.effects
    assert not any("Rattle" in entry.public for entry in arena.campaign.entries.all())


def test_refreshing_sheets_brings_in_a_new_list_and_tells_it_to_the_gm_alone(arena, gm):
    CombatSheet.objects.filter(character__name="Lisa").update(spells='["Haste"]')
    assert list(setup.changed_sheets(arena.campaign, arena.desk.fight)) == [arena.ids["Lisa"]]
    arena.post(gm, "refresh", fighters=[arena.ids["Lisa"]])
    assert arena["Lisa"].sheet.spells == ("Haste",)
    assert "Haste" in last_entry(arena.campaign, secrets=True)
    assert "Haste" not in last_entry(arena.campaign)


def test_no_intercept_is_offered_to_one_who_intercepts_automatically(arena, gm):
    arena.order("Bones", Step())
    for on in (True, False):
        orders.set_auto_intercept(ref=ref(arena, "Lisa"), on=on)
        for door in (None, arena.door_of("Lisa")):
            page = gm.get(arena.url(door=door)).text
            assert "Bones walks into the zone of Lisa." in page
            assert ('value="intercept:' in page) is not on


@pytest.mark.parametrize(("walk", "kind"), [([Step()], Strike), ([], Intercept)])
def test_a_repeated_intercept_is_a_strike_once_the_enemy_is_adjacent(arena, gm, walk, kind):
    lisa, bones = arena.ids["Lisa"], arena.ids["Bones"]
    arena.play(Lisa=[Intercept(bones), Defend()], Bones=walk)
    assert kind.__name__ in gm.get(arena.url(), {"f": lisa}).context["selected"].last_order
    arena.post(gm, "order", lisa, do="repeat")
    assert arena.order_of("Lisa") == (kind(bones), Defend())
