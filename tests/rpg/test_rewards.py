"""One step gives gold, goods, stats and rest to several characters."""

import html
import re

import pytest
from django.urls import reverse

from combat.models import CombatSheet, Loadout, Stack
from rpg.core import limits
from rpg.core.goods import GOLD, NOBODY, Good
from rpg.core.rewards import IN_TURN, split
from rpg.models import CampaignStat, Character
from rpg.services.edits import save_rows
from rpg.services.inventory import goods_of
from rpg.text import history
from tests.combat.factories import StackFactory, hero
from tests.copies import added_once
from tests.factories import GM, CampaignFactory, CharacterFactory, give
from tests.rpg.pages import fields_of
from tests.rpg.test_party import tiles
from tests.thievery.factories import person


@pytest.fixture
@added_once
def party(campaign):
    return [hero(campaign, name, weapon="Sword", mp=40) for name in ("Ann", "Bob", "Cid")]


def address(campaign, query=""):
    return reverse("reward", args=[campaign.gm_door]) + query


def filled(gm, characters, query="", **typed):
    fields = fields_of(gm.get(address(characters[0].campaign, query)))
    del fields["csrfmiddlewaretoken"]
    return (
        fields | {"who": [one.pk for one in characters]} | {k.replace("_", "-"): v for k, v in typed.items()}
    )


def send(gm, characters, query="", **typed):
    data = filled(gm, characters, query, **typed)
    return gm.post(address(characters[0].campaign, query), data, follow=True)


def held(characters, good=GOLD):
    return [goods.get(good, 0) for goods in goods_of(str(one.pk) for one in characters).values()]


def post_in(response):
    return html.unescape(re.search(r'class="source".*?>(.*?)</textarea>', response.text, re.DOTALL)[1])


def ticked(response):
    ids = re.findall(r'name="who" value="([^"]+)"[^>]* checked', response.text)
    return list(Character.objects.filter(pk__in=ids).values_list("name", flat=True))


@pytest.mark.parametrize(
    ("gold", "remainder_to", "shares"),
    [(11, IN_TURN, [4, 4, 3]), (11, NOBODY, [3, 3, 3]), (11, "c", [3, 3, 5]), (1, IN_TURN, [1, 0, 0])],
)
def test_where_the_remainder_goes(gold, remainder_to, shares):
    assert list(split(gold, "abc", remainder_to).values()) == shares


def test_everything_at_once_is_one_entry_and_one_post(campaign, gm, party):
    ann, bob, _cid = party
    give(ann, {GOLD: 864_000})
    CombatSheet.objects.filter(character=ann).update(hp_left=7, mp_left=0)
    StackFactory(campaign=campaign, name="Wolves", leader=bob, count_left=4, hp_left=3)
    entries = campaign.entries.count()

    reply = send(
        gm,
        party,
        gold="1 000",
        reason="The crypt",
        rest="on",
        refill="on",
        good_0="arrow::serrated",
        amount_0="5",
        name_1="Crown",
        taker_1=bob.pk,
        loadout_strength="2",
        combatsheet_hp="10",
    )

    assert campaign.entries.count() == entries + 1
    assert held(party) == [864_334, 333, 333]
    assert (held(party, Good("arrow", "serrated")), held(party, Good("item", "Crown"))) == (
        [5] * 3,
        [0, 1, 0],
    )
    assert list(Loadout.objects.values_list("strength", flat=True)) == [32] * 6
    assert [(sheet.hp_now, sheet.mp_now) for sheet in CombatSheet.objects.all()] == [(110, 40)] * 3
    assert Stack.objects.values_list("count_left", "hp_left").get(name="Wolves") == (None, None)
    post = post_in(reply)
    assert "[b]Bob[/b]: Gold × 333, Serrated arrow × 5, Crown × 1, Strength +2, Life +10" in post
    assert "Ann · Sword: Strength 30 → 32" in post
    assert "Ann: Life 100 → 110, HP left 7 → all, MP left 0 → all, Strength 30 → 32" in post
    entry = campaign.entries.last()
    assert post.endswith(entry.checkpoint)
    assert "864334" not in post + entry.public + entry.sealed
    assert "Wolves" in entry.sealed
    assert "Wolves" not in entry.public
    assert reply.request["PATH_INFO"] in gm.get(reverse("log", args=[campaign.gm_door])).text


def test_the_post_says_what_nobody_got(gm, party):
    post = post_in(send(gm, party, gold="11", remainder=NOBODY))
    assert held(party) == [3, 3, 3]
    assert "Shared out: Gold × 9\nLeft over: Gold × 2" in post


def test_a_rating_stops_at_legendary(campaign, gm):
    thieves = [
        person(campaign, name, thievery=rating) for name, rating in (("Ace", 6), ("Cub", 1), ("Fox", 5))
    ]
    send(gm, thieves, theftsheet_thievery="2")
    shares = history.public_event(campaign.entries.last()).shares
    assert [[gain.by for gain in share.gains] for share in shares] == [[], [2], [1]]
    assert [one.theft_sheet.thievery for one in campaign.characters.all()] == [6, 3, 6]


def test_the_campaigns_own_stats_rise_and_show_on_the_party_page(campaign, gm, party):
    stats = [CampaignStat(campaign=campaign, name=name) for name in ("Experience", "Smithing")]
    stats[1].words = "1 apprentice"
    save_rows(actor=GM, rows=stats)
    experience, smithing = (f"stat-{stat.pk}" for stat in stats)
    send(gm, party[:1], **{experience: "50"})

    post = post_in(
        send(gm, [party[0], hero(campaign, "Envoy", hidden=True)], **{experience: 25, smithing: 1})
    )

    assert "[b]Ann[/b]: Experience +25, Smithing +1\n[*][b]Envoy[/b]\n" in post
    assert "Ann: Experience 50 → 75, Smithing 0 → apprentice (1)[/quote]" in post.replace(
        "\N{WORD JOINER}", ""
    )
    shown = tiles(gm.get(reverse("characters", args=[campaign.gm_door])))
    assert "Experience 75 Smithing apprentice" in shown[0]
    assert "Experience 25 Smithing apprentice" in shown[3]


def test_hidden_sheets_and_hidden_characters_are_sealed(campaign, gm):
    ann, envoy = hero(campaign, "Ann"), hero(campaign, "Envoy", hp=55_200, hidden=True)
    count = CharacterFactory(campaign=campaign, name="Masked", hidden=True)

    post = post_in(send(gm, [ann, envoy, count], gold="300", combatsheet_hp="11"))

    assert "[*][b]Ann[/b]: Gold × 100, Life +11\n[*][b]Envoy[/b]: Gold × 100\n[/list]" in post
    entry = campaign.entries.last()
    for secret in ("Masked", ":55211", '"gold":300'):
        assert (secret in entry.sealed, secret in entry.public) == (True, False)
    assert str(count.pk) not in entry.public
    assert held([count]) == [100]


def test_a_reward_for_hidden_characters_alone_tells_players_nothing(campaign, gm):
    count = CharacterFactory(campaign=campaign, name="Masked", hidden=True)
    send(gm, [count], gold="300", reason="For the poison", rest="on")
    entry = campaign.entries.last()
    assert history.tell(entry, history.public_event(entry)).blocks == ()


def test_a_stale_page_gives_nothing_until_it_is_sent_again(campaign, gm, party):
    first, second = filled(gm, party, gold="30"), filled(gm, party[1:], gold="30")
    gm.post(address(campaign), first)

    resent, stale = gm.post(address(campaign), first), gm.post(address(campaign), second)

    assert (resent.status_code, stale.status_code, held(party)) == (422, 422, [10, 10, 10])
    assert f"Bob was rewarded in entry #{campaign.entries.last().number}" in stale.text
    assert ticked(stale) == ["Bob", "Cid"]
    gm.post(address(campaign), fields_of(stale) | {"who": second["who"]})
    assert held(party) == [10, 25, 25]


def test_other_changes_meanwhile_are_kept(campaign, gm, party):
    form = filled(gm, party[:1], gold="30", loadout_speed="1")
    send(gm, party[1:], gold="2")
    give(party[0], {GOLD: 5})
    Loadout.objects.update(speed=20)
    gm.post(address(campaign), form)
    assert held(party) == [35, 1, 1]
    assert [row.speed for row in party[0].loadouts.all()] == [21, 21]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"gold": "", "rest": "on", "loadout_speed": ""}, "would change nothing"),
        ({"who": []}, "Tick at least one"),
        ({"gold": "-5"}, "at least 0"),
        ({"gold": "1,000"}, "can be read two ways"),
        ({"amount_0": "2"}, "An item needs a name"),
        ({"theftsheet_search": "1"}, "None of these characters has a sheet with"),
        ({"good_0": "gold::", "amount_0": limits.AMOUNT}, "Nobody can hold more than"),
        ({"seen": ""}, "This page was incomplete"),
    ],
)
def test_a_refusal_names_its_cause_and_gives_nothing(campaign, gm, party, typed, cause):
    entries = campaign.entries.count()
    reply = send(gm, party, **{"gold": "30", "loadout_speed": "1", "reason": "The crypt", **typed})
    assert (reply.status_code, campaign.entries.count(), held(party)) == (422, entries, [0, 0, 0])
    assert set(Loadout.objects.values_list("speed", flat=True)) == {10}
    assert cause in reply.text
    assert fields_of(reply)["reason"] == "The crypt"


@pytest.mark.parametrize("field", ["remainder", "taker_0"])
def test_nothing_goes_to_someone_who_is_not_ticked(gm, party, field):
    reply = send(gm, party[:2], gold="5", name_0="Crown", **{field: party[2].pk})
    assert "This character is not ticked" in reply.text


def test_the_archived_and_other_campaigns_characters_get_nothing(campaign, gm, party):
    gone = CharacterFactory(campaign=campaign, archived=True)
    for other in (gone, CharacterFactory(campaign=CampaignFactory())):
        assert send(gm, [*party, other], gold="40").status_code == 422
        assert held([*party, other]) == [0] * 4


def test_asking_for_more_goods_gives_nothing_and_keeps_what_was_typed(gm, party):
    fields = fields_of(send(gm, party, gold="30", name_1="Crown", more=""))
    assert (fields["gold"], fields["name-1"], fields["name-2"], held(party)) == ("30", "Crown", "", [0, 0, 0])


def test_who_is_ticked_at_first(campaign, gm, party):
    abbot = CharacterFactory(campaign=campaign, name="Abbot", npc=True)
    assert ticked(gm.get(address(campaign))) == ["Ann", "Bob", "Cid"]
    assert ticked(gm.get(address(campaign), {"who": [abbot.pk, party[1].pk, "x"]})) == ["Abbot", "Bob"]


def test_too_many_are_refused(campaign, gm):
    crowd = Character.objects.bulk_create(
        Character(campaign=campaign, name=str(number)) for number in range(limits.REWARDED + 1)
    )
    assert "at most 50 characters" in gm.get(address(campaign), follow=True).text
    sent = {"who": [one.pk for one in crowd], "gold": 51, "seen": 1}
    assert "at most 50 characters" in gm.post(address(campaign, f"?who={crowd[0].pk}"), sent).text
    assert not any(held(crowd))


def test_no_item_is_named_like_the_money(campaign, gm, party):
    campaign.money = "Crowns"
    save_rows(actor=GM, rows=[campaign])
    reply = send(gm, party, name_0="crowns", amount_0="50")
    assert "“crowns” is this campaign's money" in html.unescape(reply.text)
    assert held(party, Good("item", "crowns")) == [0, 0, 0]


def test_the_post_does_not_claim_that_there_are_stacks(gm, party):
    assert "Any stacks that they lead" in post_in(send(gm, party, gold="3", refill="on"))
