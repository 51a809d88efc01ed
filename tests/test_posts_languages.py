"""No English is left in a Russian or Hungarian post.

Whatever a user types here is in Cyrillic, so each Latin word in a post is the product's own.
"""

import re
from dataclasses import replace
from typing import get_args

import pytest
from django.utils import translation

from combat.play.drafts import DraftOrder
from combat.play.planning import Planning
from combat.rules import effect_kinds as effects
from combat.rules.catalog.rows import Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.text.orders import order_post
from rpg.access import Actor, Seat
from rpg.core.goods import GOLD, Good, Lot
from rpg.core.notation import DiceNotation
from rpg.markup import forum
from rpg.markup.dialects import DIALECTS
from rpg.services.corrections import correct, reroll
from rpg.services.free_rolls import roll_freely
from rpg.services.rewards import Reward, give_reward
from rpg.services.scenes import call_off
from rpg.services.seals import open_seals
from rpg.systems import systems
from rpg.text import history
from rpg.text.posts import PostWriter, document_of
from rpg.text.sample_post import AWKWARD_NAMES, sample_post
from tests.combat.factories import hero
from tests.combat.text import corpus
from tests.factories import CampaignFactory
from tests.thievery.factories import person, play, theft_of
from thievery.rules import events, moves
from thievery.rules.house import HouseRules
from thievery.rules.moves import Approach, Choose, Custom, Getaway, Lift
from thievery.services.thefts import state_of
from thievery.wording import PEOPLE, PLACES, REACHES

GM = Actor("Мастер")
REASON = "так надо"
# Links, checkpoints, tags, dice, cells, a map's column letters and its southward sign.
NOTATION = re.compile(
    r"https?://\S+|\d+-[0-9a-f-]{32,}|\[[^]]*\]|\d*d\d+|\b[A-Z]\d*\b|(?<![A-Za-z])v(?![a-zà-ű])"
)
# Hungarian words and abbreviations that are spelt like English ones.
ALSO_HUNGARIAN = {"a", "ap", "hp", "int", "is", "link", "mana", "most", "mp", "spoiler"}


@pytest.fixture(params=["ru", "hu"])
def language(request):
    return request.param


@pytest.fixture
def campaign(db):
    return CampaignFactory(name="Ночной рынок", language="ru")


def latin_words(text):
    words = re.findall(r"[^\W\d_]+", NOTATION.sub(" ", text))
    return {word.lower() for word in words if re.search("[A-Za-z]", word)}


def english_in(write, language):
    """In Russian that is any Latin word. In Hungarian, it is one that the English posts have too."""

    def words(code):
        with translation.override(code):
            return latin_words("\n".join(write(code)))

    english = words("en")
    assert english
    return words("ru") if language == "ru" else (words("hu") & english) - ALSO_HUNGARIAN


def text_of(document):
    return "\n".join(forum.render(document, DIALECTS["text"]))


def posts_of(campaign):
    def write(language):
        campaign.language = language
        press = PostWriter(Seat(campaign.gm_door, "gm", campaign, GM))
        return [text_of(post.document) for entry in campaign.entries.all() for post in press.posts(entry)]

    return write


def at(scene):
    scene.refresh_from_db()
    return {"scene": scene, "revision": scene.revision, "actor": GM}


def test_an_untranslated_word_is_noticed(language):
    def write(code):
        return [{"en": "hit", "ru": "попадание", "hu": "találat"}[code], "Лиса → D4: 2d6 damage"]

    assert english_in(write, language) == {"damage"}


def test_every_outcome_of_a_fight(language):
    assert english_in(lambda _: [text_of(document_of(told)) for told in corpus.tellings()], language) == set()


def test_a_players_order_with_every_action_and_a_spell_of_every_effect(language):
    does = (
        *(effects.Damage(5), effects.Heal(5), effects.Push(cells=2, per_pips=6, collision=5)),
        *(effects.GiveStatus("bleeding", turns=2, lead=5, needs_damage=True), effects.Boost("speed", 2)),
        *(effects.DamageShield(5), effects.ChangeCover(1), effects.Curse(hidden=True), effects.Reveal()),
        *(effects.Summon("Скелет"), effects.Note("гром"), effects.Disarm(), effects.FindWeakSpot()),
    )
    assert set(map(type, does)) == set(get_args(get_args(effects.Effect)[0]))
    storm = Spell(power=50, mana=8, turns=2, targets=2, radius=1, dodgeable=False, effects=does)
    rulebook = replace(Rulebook(), spells={"Буря": storm})
    planning = Planning(rulebook, corpus.fight(), {"fox": DraftOrder(corpus.actions())}, viewer=None)

    def write(_):
        return [text_of(document_of(order_post(planning, planning.commanded("fox"))))]

    assert english_in(write, language) == set()


def test_every_deed_of_a_theft(campaign, loaded_dice, language):
    healing, amulet = Good("potion", "Лечение", "red"), Good("item", "Амулет")
    goods = {GOLD: 500, healing: 3, Good("potion", "Отвага", "red"): 2, amulet: 1}
    thief = person(campaign, "Ласка", dexterity=6, thievery=5, speed=3)
    victim = person(campaign, "Купец", goods, insight=3, search=6)
    theft_of(thief, victim, moves.Answer(accepted=False), accepted=False)
    loaded_dice.extend([1, 6, 6, 1, 2])
    theft = theft_of(thief, victim, moves.Answer(accepted=True), accepted=False, dark=True)
    doubtful, sheets = Approach(customs=(Custom("thief", -8, "дождь"),)), state_of(theft).sheets
    renamed = replace(sheets.thief, name="Хорь", ratings=replace(sheets.thief.ratings, disguise=1))
    house = HouseRules("up", escape_erases_mark=True)
    play(
        theft,
        *(moves.Dispute("victim", "custom", doubtful), moves.Settle(Approach("few"), REASON), doubtful),
        moves.Refresh(replace(sheets, thief=renamed, marks=1, house=house)),
        *(Choose(withdraw=False), Lift(Good("potion", colour="red")), moves.GivePotions((Lot(healing, 2),))),
        *(Getaway(), moves.Rule(REASON, totals={"escape": 18}, loot=(Lot(GOLD, 8),)), moves.ReturnLoot()),
    )
    witness = person(campaign, "Зевака").theft_sheet.party
    joining = (moves.Join(witness), moves.Leave(witness.id), moves.Join(witness))
    theft_of(thief, victim, Approach(), Choose(withdraw=True), *joining, Getaway())
    ace = person(campaign, "Тень", charisma=6, disguise=6, dexterity=6, thievery=6, speed=3)
    for target in (GOLD, amulet, Good("item", "Корона")):
        theft_of(ace, victim, Approach(), Lift(target), Getaway())

    deeds = {type(history.public_event(entry).deed) for entry in campaign.entries.filter(is_step=True)}
    assert deeds == set(get_args(get_args(events.Deed)[0]))
    assert english_in(posts_of(campaign), language) == set()


def test_every_setting_of_a_theft(language):
    assert english_in(lambda _: map(str, (PEOPLE | PLACES | REACHES).values()), language) == set()


def test_a_free_roll_a_correction_a_reroll_a_call_off_and_opened_seals(campaign, loaded_dice, language):
    thief, victim = person(campaign, "Ласка", charisma=1), person(campaign, "Купец", hidden=True)
    roll_freely(campaign=campaign, actor=GM, nonce="1", purpose="погоня", handful=DiceNotation(2, 6, -1))
    theft = theft_of(thief, victim, Approach())

    def last_roll():
        return theft.entries.filter(kind="roll").latest("number").number

    correct(**at(theft), number=last_roll(), move=Approach("deserted"), reason=REASON)
    loaded_dice.extend([6, 2])
    reroll(**at(theft), number=last_roll(), reason=REASON)
    call_off(**at(theft), reason=REASON)
    open_seals(**at(theft))

    kinds = set(campaign.entries.values_list("kind", flat=True))
    assert kinds >= {"free_roll", "correction", "reroll", "called_off", "seals"}
    assert english_in(posts_of(campaign), language) == set()


def test_a_reward(campaign, language):
    party = [hero(campaign, name, weapon="Меч", hp_left=7) for name in ("Лиса", "Волк")]
    raises = dict.fromkeys(systems()["combat"].raisable, 1)
    reward = Reward(party, gold=5, remainder_to="", raises=raises, rest=True, refill=True, reason=REASON)
    entry = give_reward(campaign=campaign, actor=GM, reward=reward, seen=0)

    def write(_):
        return [text_of(document_of(history.tell(entry, history.public_event(entry))))]

    assert english_in(write, language) == set()


def test_the_test_post_apart_from_its_awkward_names(campaign, language):
    def write(code):
        campaign.language = code
        return [sample_post(campaign).replace("\N{WORD JOINER}", "")]

    assert english_in(write, language) <= latin_words(" ".join(AWKWARD_NAMES))
