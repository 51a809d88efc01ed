from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.forms.actions import ACTION_TYPES
from combat.play.moves import Rule
from combat.rules.effect_kinds import Damage
from combat.rules.orders import Cast, Defend, Improvise, Intercept, Shoot, Step, Strike, Turn
from combat.rules.rulings import SetStatus
from combat.services import orders
from rpg.services.drafts import save_notes


def test_a_fighter_a_cell_and_a_target_make_an_order(arena, gm):
    lisa, bones = arena.ids["Lisa"], arena.ids["Bones"]
    assert arena.post(gm, "tap", cell="E6").context["selected"].fighter.id == lisa
    arena.post(gm, "tap", f=lisa, cell="D5")
    page = arena.post(gm, "tap", f=lisa, cell="E4")
    assert arena.order_of("Lisa") == (Turn("NW"), Step(), Strike(bones), Strike(bones), Defend())
    (card,) = (offer.card for offer in page.context["offers"] if offer.is_chosen)
    assert (card.odds, card.damage) == ("100%", "54–69 ×2")
    assert "AP left: 1" in page.text


def test_a_new_target_keeps_the_arrow_and_the_stance(arena, gm):
    arena.order("Bowman", Defend(), Shoot(arena.ids["Lisa"], arrow="blunt"))
    arena.post(gm, "tap", f=arena.ids["Bowman"], cell="E4")
    assert arena.order_of("Bowman") == (Defend(), Shoot(arena.ids["Bones"], arrow="blunt"))


def test_a_warning_names_the_rule_and_does_not_block(arena, gm):
    page = arena.post(
        gm, "action", arena.ids["Bowman"], type="shoot", target=arena.ids["Bones"], arrow="needle"
    )
    assert "Will fail" in page.text
    assert arena.order_of("Bowman") == (Shoot(arena.ids["Bones"], arrow="needle"),)


@pytest.mark.parametrize("action_type", ACTION_TYPES)
def test_every_action_can_be_ordered_by_its_form(arena, gm, action_type):
    lisa = arena.ids["Lisa"]
    form = gm.get(arena.url(), {"f": lisa, "add": action_type}).context["action_form"]
    typed = {"text": "a roar", "target": arena.ids["Bones"], "ap": "1", "mana": "0", "portions": "1"}
    data = {
        name: field.choices[0][0]
        for name, field in form.fields.items()
        if field.required and name not in typed
    }
    arena.post(gm, "action", lisa, type=action_type, **typed, **data)
    assert [action.type for action in arena.order_of("Lisa")] == [action_type]
    assert gm.get(arena.url(), {"f": lisa, "edit": 0}).context["editing"] == 0


def test_a_bad_cell_is_refused_and_kept(arena, gm):
    page = arena.post(gm, "action", arena.ids["Lisa"], type="cast", spell="Fireball", cell="z99")
    assert page.status_code == 422
    assert "Name a cell from A1 to J8." in page.text
    assert 'value="z99"' in page.text
    arena.post(gm, "action", arena.ids["Lisa"], type="cast", spell="Fireball", cell=" е 4")
    assert arena.order_of("Lisa") == (Cast("Fireball", cell="E4"),)


def test_the_fifty_first_action_is_refused(arena, gm):
    arena.order("Lisa", *[Step()] * 50)
    assert "at most 50 actions" in arena.post(gm, "action", arena.ids["Lisa"], type="step").text
    assert len(arena.order_of("Lisa")) == 50


def test_the_page_offers_an_intercept_to_whoever_is_walked_into(arena, gm):
    arena.order("Bones", Strike(arena.ids["Lisa"]), Defend())
    arena.order("Lisa", Step())
    assert "Lisa walks into the zone of Bones." in gm.get(arena.url()).text
    arena.post(gm, "order", arena.ids["Bones"], do=f"intercept:{arena.ids['Lisa']}")
    assert arena.order_of("Bones") == (Intercept(arena.ids["Lisa"]), Defend())


def test_the_last_order_and_a_standing_one_each_take_one_request(arena, gm):
    arena.order("Bowman", Defend())
    arena.post(gm, "order", arena.ids["Bowman"], do="keep")
    arena.play(Lisa=[Turn("E")], Bowman=[])
    assert arena.desk.orders == {}
    arena.post(gm, "order", arena.ids["Lisa"], do="repeat")
    arena.post(gm, "order", arena.ids["Bowman"], do="standing")
    assert (arena.order_of("Lisa"), arena.order_of("Bowman")) == ((Turn("E"),), (Defend(),))


def test_a_pasted_post_is_shown_first_and_kept_with_the_order(arena, gm):
    post = "[quote][u]defend[/u][/quote]She leaps. [u]E5; strike Bones; whistle a tune[/u]"
    page = arena.post(gm, "paste", arena.ids["Lisa"], text=post)
    assert [bool(phrase.problem) for phrase in page.context["reading"].phrases] == [False, False, True]
    assert arena.order_of("Lisa") is None

    page = arena.post(gm, "paste", arena.ids["Lisa"], text=post, confirm="")
    assert arena.order_of("Lisa") == (Step(), Strike(arena.ids["Bones"]))
    assert "Not read: “whistle a tune”" in page.text
    rolled = arena.play()
    assert "She leaps." not in rolled.public + rolled.sealed + rolled.private
    assert "She leaps." in gm.get(arena.url("correct", rolled.number)).text


def test_a_players_post_reads_back_as_the_same_order(arena, client, gm):
    order = (Turn("NW"), Step(), Cast("Firebolt", arena.ids["Bones"]), Improvise("a roar: 8)", 1, 5))
    arena.order("Lisa", *order)
    post = client.get(arena.url(door=arena.door_of("Lisa"))).context["own_post"]
    assert "Firebolt — " in post
    arena.post(gm, "order", arena.ids["Lisa"], do="clear")
    arena.post(gm, "paste", arena.ids["Lisa"], text=post, confirm="")
    assert arena.order_of("Lisa") == order


def test_the_gm_gives_an_ability_its_effects_and_a_player_cannot_reuse_them(arena, gm, client):
    lisa, bones = arena.ids["Lisa"], arena.ids["Bones"]
    arena.order("Lisa", Improvise("a roar", target=bones))
    effects = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 0, "0-type": "damage", "0-damage_amount": "25"}
    arena.post(gm, "effects", lisa, 0, **{f"effects-{name}": value for name, value in effects.items()})
    assert arena.order_of("Lisa")[0].effects == (Damage(25),)
    arena.play()
    assert arena["Bones"].hp == 125

    arena.post(client, "order", lisa, door=arena.door_of("Lisa"), do="repeat")
    assert arena.order_of("Lisa") == (Improvise("a roar", target=bones),)


@pytest.mark.parametrize("other", ["Bowman", "Bones"])
def test_a_link_orders_only_its_own_character(arena, client, other):
    door = arena.door_of("Lisa")
    assert arena.post(client, "action", arena.ids[other], door=door, type="defend").status_code == 422
    assert arena.post(client, "order", arena.ids[other], door=door, do="keep").status_code == 422
    assert arena.desk.drafts == {}
    arena.post(client, "action", arena.ids["Lisa"], door=door, type="defend")
    assert arena.order_of("Lisa") == (Defend(),)


def test_a_roll_that_is_sent_twice_shows_what_happened(arena, gm):
    orders.lock_orders(**arena.now)
    revision = arena.now["revision"]
    first, second = (arena.post(gm, "roll", revision=revision) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 409)
    assert "had already moved on" in second.text
    assert first.context["posts"][0].parts == second.context["posts"][0].parts


def test_the_page_makes_as_many_queries_in_round_six_as_in_round_two(arena, gm):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            gm.get(arena.url())
        return len(captured)

    arena.play(Lisa=[Defend()])
    early = queries()
    for _ in range(4):
        arena.play(Lisa=[Defend()], Bowman=[Defend()])
    assert queries() == early <= 16


def test_removing_an_action_from_an_order_that_has_since_changed_removes_nothing(arena, gm):
    arena.order("Lisa", Defend())
    stamp = gm.get(arena.url(), {"f": arena.ids["Lisa"]}).context["stamp"]
    arena.order("Lisa", Step(), Defend())
    page = arena.post(gm, "order", arena.ids["Lisa"], do="remove:0", stamp=stamp)
    assert (page.status_code, arena.order_of("Lisa")) == (409, (Step(), Defend()))
    arena.post(gm, "order", arena.ids["Lisa"], do="remove:0", stamp=page.context["stamp"])
    assert arena.order_of("Lisa") == (Defend(),)


def test_the_page_warns_of_a_cast_that_is_about_to_be_lost(arena, gm):
    raising = Cast("Raise skeletons", cell="D6")
    arena.play(Lisa=[raising])
    assert "or it is lost" in gm.get(arena.url()).text
    arena.order("Lisa", raising)
    assert "or it is lost" not in gm.get(arena.url()).text


def test_a_late_player_has_a_reminder_and_a_standing_order_on_the_fights_page(arena, gm):
    arena.order("Bowman", Defend())
    arena.post(gm, "order", arena.ids["Bowman"], do="keep")
    arena.play()
    save_notes(scene=arena.scene, notes="", deadline=datetime(2020, 1, 1, tzinfo=UTC))
    page = gm.get(arena.url())
    assert "[b]Bowman[/b]: An order for round 2" in page.context["reminder"]
    assert 'value="standing"' in page.text


def test_opening_a_forms_address_explains_itself(arena, gm):
    page = gm.get(arena.url("lock"))
    assert page.status_code == 405
    assert "only receives a form" in page.text


def test_a_reminder_does_not_name_a_fighter_who_is_invisible(arena, gm):
    arena.make(Rule((SetStatus(arena.ids["Lisa"], "invisible"),), ""))
    save_notes(scene=arena.scene, notes="", deadline=datetime(2020, 1, 1, tzinfo=UTC))
    reminder = gm.get(arena.url()).context["reminder"]
    assert "Bowman" in reminder
    assert "Lisa" not in reminder
