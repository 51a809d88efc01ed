"""Secrets are planted, and then everything that a reader or a player can fetch is searched for them."""

import re
from dataclasses import replace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from combat.library.rulebook import rulebook_of
from combat.models import CombatSheet, Creature
from combat.play import moves
from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Note
from combat.rules.orders import Cast, Improvise, Step, Strike
from combat.rules.rulings import SetNumber
from combat.services import orders, rounds
from rpg.core.goods import GOLD, Good
from rpg.core.wishes import GiftWish, GoodsWish, PurchaseWish
from rpg.custom_rolls.definition import Amount, Band, Definition, Dice, Stat
from rpg.models import Avatar, Notification, Scene
from rpg.services import corrections
from rpg.services.avatars import set_portrait
from rpg.services.channels import set_channel
from rpg.services.drafts import save_notes
from rpg.services.edits import save_rows
from rpg.services.proposals import propose, trade_or_propose
from rpg.services.rewards import Reward, give_reward
from rpg.services.scenes import advance
from rpg.services.sending import queue_reminders
from rpg.services.stats import raised_stats
from rpg.services.trades import make_trade
from rpg.systems import Raisable
from tests.access.world import crawl
from tests.combat.factories import TableRowFactory, hero
from tests.conftest import signed_in
from tests.custom_rolls.rolling import add_roll, make_roll
from tests.factories import GM, CharacterFactory, give, picture

# Each number has a word boundary beside it in the search, so that it cannot turn up inside a hash.
SECRETS = {
    "another's proposal": "private-plea",
    "the boss's HP": r"\b9137\b",
    "the boss's armour, set by a ruling": r"\b7717\b",
    "an invisible fighter": "Lurker",
    "a ruling on someone unseen": "whispered-reason",
    "a hidden curse, apart from its cell's own button": r'(?<!value=")(?<!label=")\bC3\b|map-hidden-curse',
    "a purse": r"\b864213\b",
    "another's item": "Moonlit-locket",
    "the GM's notes": "butler-did-it",
    "a note in a spell": "note-in-a-spell",
    "a secret roll's purpose": "unheard-footsteps",
    "a secret roll's dice": r"\b1?d977\b|sides=977\b|\b604211\b",
    "a hidden spell": "Doomcall",
    "a hidden character": "Masked-count",
    "a chat handle": "handle-of-a-player",
    "a hidden witness": "Veiled-onlooker",
    "a hidden sheet": r"\b55211\b",
    "a campaign stat on a hidden sheet": r"\b73519\b",
    "a hidden sheet's total in a custom roll": r"\b5521[2-7]\b",
    "an outcome of the GM's table that did not come up": "unrolled-surprise",
    "a fight in preparation": "Ambush",
    "a monster's order": "monstrous-plan",
    "a fight's balance": r"/balance/|Who can hurt whom|Trial fight",
    "the GM's page for a pasted thread": r"/thread/|Paste the thread",
    "a temperament": r"(?i)temperament|hunts the weakest",
}
# Not even the GM gets this back.
CHAT_TOKEN = "token-of-the-chat"
# A hidden sheet, an invisible fighter, a creature in no fight and a hidden character.
SECRET_PORTRAITS = ("Костяной дракон", "Lurker", "Town guard", "Masked-count")


def plant(world):
    campaign, fight, ids = world.campaign, world.fight, world.ids
    victim = world.theft.victim
    give(victim, {GOLD: 864200 - victim.holdings.get(kind="gold").amount, Good("item", "Moonlit-locket"): 1})
    hero(campaign, "Envoy", hp=55200, hidden=True)
    set_channel(campaign=campaign, address=f"discord://1/{CHAT_TOKEN}")
    fight.campaign = campaign
    envoy = campaign.characters.get(name="Envoy")
    save_rows(actor=GM, rows=raised_stats(characters=[envoy], amounts={world.stat: 73519}))
    world.witness("Veiled-onlooker", hidden=True)
    for row in (campaign, world.hero):
        row.notes = "butler-did-it"
    world.hero.handle = "handle-of-a-player"
    save_rows(
        actor=GM,
        rows=[
            campaign,
            world.hero,
            CharacterFactory.build(campaign=campaign, name="Masked-count", hidden=True),
        ],
    )
    plant_reward(world)
    trade_in_secret(world)
    roll_in_secret(world)
    propose(character=victim, wish=GoodsWish(GOLD, 1), reason="private-plea")
    save_notes(scene=fight, notes="butler-did-it", deadline=None)
    TableRowFactory(campaign=campaign, table="spells", key="Doomcall", value=Spell(power=1, hidden=True))
    TableRowFactory(
        campaign=campaign, table="spells", key="Omen", value=Spell(effects=(Note("note-in-a-spell"),))
    )
    mage = orders.state_of(fight).fight.fighter(ids["Мирра"])
    for move in (
        moves.Refresh({mage.id: replace(mage.sheet, spells=(*mage.sheet.spells, "Omen"))}),
        moves.Amend(rulebook_of(campaign)),
        moves.Rule((SetNumber(ids["Костяной дракон"], "armour", 7717),), "whispered-reason"),
        moves.Rule((SetNumber(ids["Lurker"], "hp", 50),), "whispered-reason"),
    ):
        advance(**now(world), actor=GM, move=move)
    world.order("Lurker", Step(), Step(), Strike(ids["Борислав"]))
    world.order("Мирра", Cast("Omen", ids["Мирра"]))


def trade_in_secret(world):
    """The secret purse stands before or after each of these, and a hidden character takes part."""
    victim, count = world.theft.victim, world.campaign.characters.get(name="Masked-count")
    arrow = PurchaseWish(Good("arrow", "serrated"), 1, 5)
    give(count, {GOLD: 20})
    for character, trade in (
        (victim, arrow),
        (count, arrow),
        (count, GiftWish(GOLD, 5, str(victim.pk), "From the Masked-count")),
        (count, GiftWish(GOLD, 5, str(world.hero.pk), "From the Masked-count")),
    ):
        make_trade(actor=GM, character=character, trade=trade)
    trade_or_propose(
        actor=GM, character=victim, trade=GiftWish(Good("item", "Moonlit-locket"), 1, str(world.hero.pk))
    )


def roll_in_secret(world):
    """A hidden sheet and a hidden character each roll against the hero, on a table of the GM's."""
    campaign, bands = world.campaign, (Band("unrolled-surprise", most=-10), Band("Holds", least=-9))
    for name, stats in (("Envoy", (Stat("combat.hp", "HP"),)), ("Masked-count", ())):
        test = Definition(f"Test {len(stats)}", Dice(bonus=Amount(stats=stats)), bands, opponent=Dice())
        make_roll(add_roll(campaign, test), campaign.characters.get(name=name), world.hero)


def plant_reward(world):
    """It leaves the purse at 864213 and the hidden sheet at 55211."""
    campaign = world.campaign
    everyone = [world.theft.victim, *campaign.characters.filter(name__in=("Envoy", "Masked-count"))]
    reward = Reward(everyone, gold=39, raises={Raisable(CombatSheet, "hp"): 11}, rest=True)
    give_reward(campaign=campaign, actor=GM, reward=reward, seen=0)


def plant_portraits(campaign):
    """The ids of the secret portraits and of the ghoul's, by name."""
    everyone = [*campaign.characters.all(), *Creature.objects.filter(campaign=campaign)]
    chosen = [one for one in everyone if one.name in (*SECRET_PORTRAITS, "Упырь")]
    for one in chosen:
        set_portrait(subject=one, content=picture())
    return {one.name: str(Avatar.objects.get(subject=one.pk).pk) for one in chosen}


def portraits_in(pages, portraits):
    return {name for name, key in portraits.items() if any(key in text for text in pages.values())}


def now(world):
    return {"scene": world.fight, "revision": world.fight.revision}


def roll(world):
    orders.lock_orders(**now(world))
    rounds.roll_round(**now(world), actor=GM)


def ordering(world):
    world.order("Скелеты", Improvise("monstrous-plan"))


def rolled(world):
    ordering(world)
    roll(world)


def rerolled_and_published(world):
    roll(world)
    corrections.reroll(**now(world), actor=GM, number=world.fight.entries.last().number, reason="a cat")
    rounds.publish_results(**now(world), actor=GM)


def found_in(pages, secrets):
    """No secret spans lines, so a line that many pages share is searched on the first of them."""
    found, searched = set(), set()
    for address, page in pages.items():
        lines = set(page.split("\n")) - searched
        searched |= lines
        # A group of four digits can turn up in an id by chance.
        text = re.sub(r"\w{8}(-\w{4}){3}-\w{12}", "", "\n".join(lines))
        found |= {(name, address) for name, pattern in secrets.items() if re.search(pattern, text)}
    return found


@pytest.mark.parametrize("stage", [ordering, rolled, rerolled_and_published])
def test_no_secret_reaches_a_reader_or_a_player(world, stage):
    plant(world)
    witness_door = world.door_of(world.witness())
    portraits = plant_portraits(world.campaign)
    stage(world)
    campaign = world.campaign
    hero_door, thief_door = world.door_of(world.hero), world.door_of(world.theft.thief)
    secrets = SECRETS | {
        "an invisible fighter's id": world.ids["Lurker"],
        "the chat's token": CHAT_TOKEN,
        "another player's link": world.door_of(world.theft.victim),
    }
    numbers = campaign.entries.values_list("number", flat=True)
    every_entry = [reverse("entry", args=[campaign.reader_door, number]) for number in numbers]
    every_post = [reverse("entry-posts", args=[hero_door, number]) for number in numbers]
    log = reverse("log", args=[campaign.reader_door])
    opening = reverse("combat:round", args=[campaign.reader_door, world.fight.pk, 0])

    reader = crawl(Client(), log, opening, *every_entry, each=len(numbers))
    players = crawl(
        Client(),
        f"/{hero_door}/",
        f"/{thief_door}/",
        f"/{witness_door}/",
        opening.replace(campaign.reader_door, hero_door),
        *every_post,
        each=len(numbers),
        within="/p/",
    )
    assert any("/fights/" in address for address in players)
    latest = f"/rounds/{world.fight.entries.standing_steps().filter(kind='results').count()}/"
    assert all(any(address.endswith(latest) for address in pages) for pages in (reader, players))
    assert all(any(page in address for address in players) for page in ("/shop/", "/give/"))
    for door in (thief_door, witness_door):
        assert any(f"{door}/thefts/" in address for address in players)
    assert any(address.endswith("/download/") for address in reader)
    assert found_in(reader | players, secrets) == set()
    assert portraits_in(reader | players, portraits) == {"Упырь"}
    assert found_in(reader, {"a player's link": "/p/"}) == set()


@pytest.mark.parametrize("stage", [rolled, rerolled_and_published])
def test_no_secret_reaches_the_groups_chat(world, stage, settings):
    settings.ROLLBOOK_URL = "https://dice.example.org"
    plant(world)
    world.door_of(world.hero)
    stage(world)
    Scene.objects.update(deadline=timezone.now())
    texts = dict(Notification.objects.values_list("pk", "text"))
    queue_reminders()
    texts |= Notification.objects.values_list("pk", "text")
    assert len(texts) == 3
    # Without Discord's escapes, which would hide a secret from the search.
    texts = {pk: re.sub(r"[\\\u200b]", "", text) for pk, text in texts.items()}
    found = found_in(texts, SECRETS | {"a player's link": "/p/", "the chat's token": CHAT_TOKEN})
    assert {name for name, _ in found} <= {"a chat handle"}


def test_the_gm_can_find_every_one_of_those_secrets(world):
    plant(world)
    ordering(world)
    pages = crawl(signed_in(world.campaign.owner), f"/{world.campaign.gm_door}/", each=3)
    assert {name for name, _ in found_in(pages, SECRETS)} == set(SECRETS)
    assert found_in(pages, {"the chat's token": CHAT_TOKEN}) == set()


def test_no_health_bar_tells_a_hidden_fighters_hp(world, loaded_dice):
    campaign, fight, gm = world.campaign, world.fight, signed_in(world.campaign.owner)
    doors = {"gm": campaign.gm_door, "player": world.door_of(world.hero), "reader": campaign.reader_door}
    boss = next(one for one in orders.state_of(fight).fight.fighters if one.hp == 9137)

    def drawn_at(hp):
        """Every drawing, by who gets it, after a round in which the boss is wounded and has this much."""
        with transaction.atomic():
            fight.refresh_from_db()
            advance(**now(world), actor=GM, move=moves.Rule((SetNumber(boss.id, "hp", hp),), "a test"))
            roll(world)
            rounds.publish_results(**now(world), actor=GM)
            results = fight.entries.last()
            drawn = {"post": Client().get(reverse("combat:picture", args=[results.hash])).content}
            for who, door in doors.items():
                addresses = [
                    reverse("combat:round", args=[door, fight.pk, orders.state_of(fight).fight.round - 1])
                ]
                addresses += [] if who == "reader" else [reverse("combat:scene", args=[door, fight.pk])]
                for number, address in enumerate(addresses):
                    page = (gm if who == "gm" else Client()).get(address)
                    drawn[who, number] = re.findall(r"<svg.*?</svg>", page.text, flags=re.DOTALL)
                    assert drawn[who, number]
            transaction.set_rollback(True)
        return drawn

    high, low = drawn_at(9000), drawn_at(5000)
    assert {key for key in high if high[key] != low[key]} == {("gm", 0), ("gm", 1)}
