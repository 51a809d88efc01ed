"""The Balance page: trials in slices, tried stats, tuning and watching."""

from dataclasses import replace
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Creature
from combat.play import moves
from combat.rules.rulings import SetNumber
from combat.rules.state import Board
from combat.services import setup
from combat.trials import tuning
from combat.trials.running import simulate
from combat.trials.tally import Ending, Tally
from combat.views.balance import figures, page, slices, watching
from tests.combat.factories import StackFactory, hero
from tests.combat.fights.arena import Arena
from tests.conftest import signed_in
from tests.copies import added_once
from tests.factories import GM

HTMX = {"HX-Request": "true"}
RUNS = 4
RESTARTED = "The fight has changed, so the trials have started again"


@pytest.fixture(autouse=True)
def one_round_a_request(monkeypatch):
    monkeypatch.setattr(slices, "SECONDS", 0)
    monkeypatch.setattr(page, "trials_for", lambda _: RUNS)


@pytest.fixture
def gm(campaign):
    return signed_in(campaign.owner)


@added_once
def crypt(campaign, *, begin):
    hero(campaign, "Lisa", stats={"technique": 70, "strength": 90, "agility": 10}, hp=400)
    places = {"Lisa": ("E5", "N"), "Strong Skeleton": ("E4", "S", {"name": "Bones"})}
    return Arena(campaign, places, begin=begin)


@pytest.fixture(params=[False, True], ids=["in preparation", "running"])
def fight(request, campaign):
    return crypt(campaign, begin=request.param)


def go_on(gm, reply, **options):
    data = {"carried": reply.context["carried"]}
    return gm.post(reply.context["more_url"], data, **{"headers": HTMX, **options})


def finished(gm, reply):
    while reply.context["carried"]:
        reply = go_on(gm, reply)
    return reply


def trying(fight, text, route="balance"):
    return f"{fight.url(route)}?try={fight.ids['Bones']}.{text}"


def bones(reply):
    return next(one for one in reply.context["tried"].fight.fighters if one.name == "Bones")


def test_the_fight_leads_to_its_balance(gm, fight):
    assert f'href="{fight.url("balance")}"' in gm.get(fight.url()).text


def test_slices_add_up_to_the_trials_played_at_once(gm, fight):
    first = gm.get(fight.url("balance"))
    tried = first.context["tried"]
    assert first.context["tally"].runs <= 1
    assert finished(gm, first).context["tally"] == simulate(tried.rulebook, tried.fight, RUNS)


def test_the_figures_stay_while_the_gm_looks_at_something_else(gm, fight):
    tally = finished(gm, gm.get(fight.url("balance"))).context["tally"]
    assert gm.get(trying(fight, "hp.900")).context["tally"].runs == 0
    for query in ({}, {"attacks": "Heroes"}, {"f": fight.ids["Lisa"]}):
        assert gm.get(fight.url("balance"), query).context["tally"] == tally


def test_another_process_goes_on_from_what_the_page_carries(gm, fight):
    reply = gm.get(fight.url("balance"))
    while reply.context["trials"].tally.runs < 2:
        reply = go_on(gm, reply)
    slices._furthest.cache_clear()
    assert go_on(gm, reply).context["trials"].tally.runs >= 2


def test_figures_wait_for_the_first_few_trials(gm, fight, monkeypatch):
    monkeypatch.setattr(page, "trials_for", lambda _: 400)
    reply = gm.get(fight.url("balance"))
    while (runs := reply.context["trials"].tally.runs) < page.FIRST_RUNS:
        assert f"Trial fights: {runs} of 400" in reply.text
        assert "±" not in reply.text
        reply = go_on(gm, reply)
    assert "±" in reply.text


def test_a_running_fight_says_where_its_trials_start(gm, fight):
    assert ("from round 1" in gm.get(fight.url("balance")).text) == bool(fight.scene.state)


def test_nothing_but_keeping_writes_or_locks(gm, fight):
    with CaptureQueriesContext(connection) as queries:
        finished(gm, gm.get(trying(fight, "hp.5")))
        go_on(gm, gm.get(fight.url("balance"), {"f": fight.ids["Bones"], "tune": "hard"}))
        gm.post(fight.url("balance"), {"carried": "altered"})
        assert gm.get(fight.url("trial"), {"round": 2}).status_code == 200
    assert {query["sql"].lstrip("(").split()[0] for query in queries} == {"SELECT"}
    assert not [query for query in queries if "FOR UPDATE" in query["sql"] or "FOR NO KEY" in query["sql"]]


@pytest.mark.parametrize(
    "spoil", [lambda text: text[:-2], lambda text: "x" + text, lambda _: "", lambda _: "é:\0"]
)
def test_altered_progress_starts_again(gm, campaign, spoil):
    fight = crypt(campaign, begin=False)
    carried = gm.get(fight.url("balance")).context["carried"]
    reply = gm.post(fight.url("balance"), {"carried": spoil(carried)}, headers=HTMX)
    assert "The progress of the trials could not be read" in reply.text
    assert reply.headers["HX-Retarget"] == "#main"


def test_progress_and_a_watched_trial_go_stale_when_the_fight_changes(gm, campaign):
    fight = crypt(campaign, begin=True)
    first = gm.get(fight.url("balance"))
    assert RESTARTED not in go_on(gm, first).text
    fight.make(moves.Rule((SetNumber(fight.ids["Bones"], "armour", 3),), reason=""))
    assert RESTARTED in go_on(gm, first).text
    assert RESTARTED in gm.get(fight.url("trial"), dict(first.context["typical"]), follow=True).text


def test_kept_stats_are_the_tried_ones_and_leave_the_library_alone(gm, fight, campaign):
    library, entries = list(Creature.objects.values()), fight.scene.entries.count()
    changes = "hp.77.armour.3.strength.61.count.12"
    tried = bones(gm.get(trying(fight, changes)))
    assert bones(gm.get(fight.url("balance"))).sheet.armour != 3

    reply = gm.post(trying(fight, changes, "keep-stats"), {"revision": fight.now["revision"]}, follow=True)

    assert reply.context["changes"] == []
    for one in (tried, bones(reply)):
        assert (one.hp, one.sheet.hp, one.sheet.armour, one.loadout.strength, one.count) == (
            77,
            77,
            3,
            61,
            12,
        )
    assert list(Creature.objects.values()) == library
    assert [one.kind for one in fight.scene.entries.all()[entries:]] == (["ruling"] if entries else [])


def test_kept_stats_begin_the_fight_unless_they_are_reset(gm, campaign):
    fight = crypt(campaign, begin=False)
    saved = bones(gm.get(fight.url("balance"))).sheet
    query = f"?try={fight.ids['Bones']}.hp.77&try={fight.ids['Lisa']}.hp.555"
    fight.post(gm, "keep-stats", query=query)
    fight.post(gm, "keep-stats", query=f"?f={fight.ids['Bones']}", reset="")
    setup.begin(**fight.now, actor=GM, boss_side="")
    assert (fight["Bones"].sheet, fight["Lisa"].hp) == (saved, 555)


@pytest.mark.parametrize("side", ["Heroes", ""])
@pytest.mark.parametrize("stats", ["hp.77", "hp.150"], ids=["with stats", "alone"])
def test_the_boss_side_is_kept_with_the_changes(gm, campaign, side, stats):
    fight = crypt(campaign, begin=False)
    query = f"?boss={side}&try={fight.ids['Bones']}.{stats}"
    tried = gm.get(fight.url("balance") + query)
    assert "Keep the changes" in tried.text
    assert gm.get(tried.context["discard_url"]).context["tried"].fight.boss_side == "Foes"

    fight.post(gm, "keep-stats", query=query)
    setup.place_fighter(**fight.now, fighter_id=fight.ids["Lisa"], cell="A1", facing=None)

    again = gm.get(fight.url("balance"))
    assert again.context["tried"].fight.boss_side == side
    assert "Keep the changes" not in again.text
    assert gm.get(fight.url()).context["begin_form"].initial["boss_side"] == side


def test_a_kept_boss_side_that_has_gone_gives_way_to_the_usual_one(gm, campaign):
    fight = crypt(campaign, begin=False)
    fight.post(gm, "keep-stats", query="?boss=Heroes")
    setup.save_fighters(**fight.now, fighters=[replace(setup.setup_of(fight.scene).fighters[0], side="Us")])
    assert gm.get(fight.url()).context["begin_form"].initial["boss_side"] == "Foes"


def test_count_is_offered_for_stacks_only_even_for_one_of_one(gm, campaign):
    hero(campaign, "Lisa")
    StackFactory(campaign=campaign, name="Straggler", count=1)
    places = {"Lisa": ("A1", "N"), "Dragon": ("C1", "S"), "Town guard": ("F1", "S"), "Straggler": ("G1", "S")}
    fight = Arena(campaign, places, begin=False)
    forms = {name: gm.get(fight.url("balance"), {"f": fight.ids[name]}).context["form"] for name in places}
    assert [name for name, form in forms.items() if "count" in form.fields] == ["Town guard", "Straggler"]


@pytest.mark.parametrize("name", ["Dragon", "Old Smoke"])
def test_less_strength_leaves_a_creature_its_icon(gm, campaign, name):
    hero(campaign, "Lisa")
    StackFactory(campaign=campaign, name="Old Smoke", creature=Creature.objects.get(name="Dragon"))
    fight = Arena(campaign, {"Lisa": ("A1", "N"), name: ("C1", "S")})
    query = f"?try={fight.ids[name]}.strength.5"
    assert gm.get(fight.url("balance") + query).context["selected"].icon == "skull"
    fight.post(gm, "keep-stats", query=query)
    assert fight[name].loadout.strength == 5
    assert "wand" not in gm.get(fight.url("balance")).context["selected"].icon


def test_a_refused_ruling_says_why_and_leaves_the_changes_tried(gm, campaign):
    fight = crypt(campaign, begin=True)
    before = fight.now["revision"]
    fight.roll()
    for revision in (before, fight.now["revision"]):
        reply = gm.post(trying(fight, "armour.3", "keep-stats"), {"revision": revision}, follow=True)
        assert [one.level_tag for one in reply.context["messages"]] == ["warning"]
        assert bones(reply).sheet.armour == 3 != fight["Bones"].sheet.armour


def test_a_stepper_and_a_bad_number(gm, fight):
    form = gm.get(fight.url("balance")).context["form"]
    sent = {**form.initial, "f": fight.ids["Bones"]}
    stepped = gm.get(fight.url("try-stats"), {**sent, "up": "hp"}, follow=True)
    assert bones(stepped).sheet.hp == sent["hp"] + 10
    refused = gm.get(fight.url("try-stats"), {**sent, "hp": "0"})
    assert (refused.status_code, list(refused.context["form"].errors)) == (422, ["hp"])


@pytest.mark.parametrize("route", ["balance", "try-stats", "trial"])
def test_nonsense_in_an_address_is_left_out(gm, fight, route):
    query = dict.fromkeys(["f", "attacks", "page", "boss", "tune", "run", "round"], "<é>")
    query["try"] = ["nobody.hp.5", ""]
    reply = gm.get(fight.url(route), query, follow=True)
    assert reply.status_code == 200
    assert "<é>" not in reply.text
    assert not reply.context.get("changes")


@pytest.mark.parametrize(
    "text", ["hp.0", "hp.-5", "hp", "luck.3", "armour.²", "armour." + "9" * 5000], ids=range(6)
)
def test_unreadable_stats_in_an_address_are_refused(gm, campaign, text):
    fight = crypt(campaign, begin=False)
    kept = fight.post(gm, "keep-stats", query=f"?try={fight.ids['Bones']}.{text}")
    for reply in (gm.get(trying(fight, text)), kept):
        assert "The stats in this link cannot be read" in reply.text


def test_a_fight_with_one_side_says_so(gm, campaign):
    hero(campaign, "Lisa")
    alone = Arena(campaign, {"Lisa": ("E5", "N")}, begin=False)
    for route in ("balance", "try-stats", "trial"):
        assert "at least two sides" in gm.get(alone.url(route)).text


def test_it_warns_of_a_fighter_that_cannot_be_hit(gm, fight):
    warning = "<b>Lisa.</b> Cannot be hit from the front"
    assert warning not in gm.get(fight.url("balance")).text
    assert warning in gm.get(trying(fight, "technique.0")).text


def test_tuning_ends_in_tried_changes_and_keeps_the_others(gm, campaign, monkeypatch):
    monkeypatch.setattr(tuning, "TOLERANCE", Fraction(1, 2))
    monkeypatch.setattr(tuning, "trials_for", lambda _: 0)
    monkeypatch.setattr(slices, "SECONDS", 0.2)
    fight = crypt(campaign, begin=True)
    reply = gm.get(f"{trying(fight, 'count.11.hp.900')}&f={fight.ids['Bones']}&tune=easy")
    while "tuning" in reply.context:
        reply = go_on(gm, reply)
    assert bones(reply).count == 11
    assert bones(reply).sheet.hp < 900
    assert f"Bones: Life 900\xa0→\xa0{bones(reply).sheet.hp}" in reply.text
    assert "tune=" not in reply.headers["HX-Replace-Url"]


def test_the_watched_trial_is_the_typical_one_and_is_marked(gm, fight):
    done = finished(gm, gm.get(fight.url("balance")))
    tally = done.context["tally"]
    ending = next(one for one in tally.endings if one.first == tally.typical)
    last = gm.get(fight.url("trial"), {**dict(done.context["typical"]), "round": 999})
    assert (last.context["number"], last.context["has_next"]) == (ending.rounds, False)
    assert f"Winner: {ending.winner}." in last.text
    assert "None of it has happened" in last.text


def test_a_far_round_is_reached_in_bounded_steps(gm, fight, monkeypatch):
    monkeypatch.setattr(slices, "SECONDS_A_TAP", 0)
    watching._played.cache_clear()
    address = f"{trying(fight, 'hp.900', 'trial')}&round=30"
    assert [gm.get(address).context["number"] for _ in range(2)] == [1, 2]


def test_a_hundred_fighters_get_fewer_trials_and_a_page_of_attackers(gm, campaign, monkeypatch):
    monkeypatch.setattr(page, "trials_for", tuning.trials_for)
    fight = crypt(campaign, begin=False)
    pair = setup.setup_of(fight.scene)
    crowd = [
        replace(
            one,
            id=f"{one.id}-{n}",
            name=f"{one.name} {n}",
            owner="",
            template="",
            cell=f"{'ABCDEFGHIJ'[n % 10]}{n // 10 + row}",
        )
        for one, row in zip(pair.fighters, (1, 8), strict=True)
        for n in range(50)
    ]
    setup.store_setup(fight.scene, replace(pair, board=Board(12, 12), fighters=tuple(crowd)))
    reply = gm.get(fight.url("balance"), {"page": 10})
    assert (reply.context["trials"].wanted, reply.context["tally"].runs) == (40, 0)
    assert "Attackers 46–50 of 50" in reply.text
    assert go_on(gm, reply).context["trials"].under_way.round == 3


def test_lengths_share_columns_when_there_are_many():
    tally = Tally(tuple(Ending("A", rounds, 1, rounds) for rounds in range(1, 31)))
    found = figures.columns(tally)
    assert [(one.first, one.last, one.share) for one in found[::9]] == [(1, 3, 10), (28, 30, 10)]
    assert [one.first for one in found if one.is_median] == [13]


@pytest.mark.parametrize(("wins", "shown"), [(0, 0), (1, 1), (200, 50), (399, 99), (400, 100)])
def test_a_share_is_never_rounded_to_certain(wins, shown):
    assert figures.whole_percent(Fraction(wins, 400)) == shown
