"""The demo's fight: two rounds played and the third partly ordered, the boss unhurt and Lurker unseen.

The dice are the server's own. The numbers are such that nobody can fall, and Mirra always ends up bleeding.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from combat.library.roster import recruits
from combat.models import CombatSheet, Creature, CreatureLoadout, Encounter, Loadout, TableRow
from combat.models.repertoire import write_abilities, write_spells
from combat.models.stats import LOADOUT_STATS, VITALS
from combat.play.drafts import DraftOrder
from combat.rules.catalog.rows import INVISIBLE, Spell
from combat.rules.effect_kinds import GiveStatus, Heal, Push
from combat.rules.orders import Cast, Defend, Mix, Order, Reload, Shoot, Step, Strike, ThrowDust, Turn
from combat.rules.sheet import Ability
from combat.rules.state import Board, Fighter
from combat.services import orders, rounds, setup
from rpg.access import Actor
from rpg.core.goods import GOLD, Good
from rpg.models import Campaign, Character, Recorded
from rpg.services.avatars import choose_icon
from rpg.services.edits import change_goods, save_rows
from rpg.wording import words_in

# Everything below goes by its Russian name.
NAMES = (
    ("The bone throne", "A csonttrón", "Костяной трон"),
    ("Heroes", "Hősök", "Герои"),
    ("The crypt", "A kripta", "Склеп"),
    ("Fox", "Róka", "Лиса"),
    ("Boris", "Barnabás", "Борислав"),
    ("Mirra", "Mirtill", "Мирра"),
    ("Harald", "Botond", "Харальд"),
    ("Bone Dragon", "Csontsárkány", "Костяной дракон"),
    ("Skeletons", "Csontvázak", "Скелеты"),
    ("Ghoul", "Hullaevő", "Упырь"),
    ("Lurker", "Lurker", "Lurker"),
    ("Daggers", "Tőrök", "Кинжалы"),
    ("Crossbow", "Számszeríj", "Арбалет"),
    ("Staff", "Bot", "Посох"),
    ("Longsword", "Hosszúkard", "Длинный меч"),
    ("Frost Lance", "Jéglándzsa", "Ледяное копьё"),
    ("Blizzard", "Hóvihar", "Метель"),
    ("Mend Wounds", "Sebforrasztás", "Заживление"),
    ("Grave Breath", "Síri lehelet", "Могильное дыхание"),
    ("Tail sweep", "Farokcsapás", "Удар хвостом"),
)
PROSE = (
    (
        "Bones rattle over the flagstones, and on its throne the dragon opens one eye.",
        "Csontok zörögnek a kőlapokon, a sárkány pedig résnyire nyitja fél szemét a trónján.",
        "Кости гремят по плитам, а дракон на троне приоткрывает один глаз.",
    ),
    (
        "The torches burn green as the dragon breathes out. The ghoul goes for Harald.",
        "A sárkány leheletétől zöldre vált a fáklyák lángja. A hullaevő Botondra veti magát.",
        "Дракон выдыхает, и факелы горят зелёным. Упырь бросается на Харальда.",
    ),
)
CRYPT = Board(
    11,
    9,
    cover={"B4": "high", "B5": "high", "J6": "high", "J7": "high", "C7": "low", "I7": "low"},
    cursed=("H3", "C3"),
    hidden_curses=("C3",),
)
HEROES, UNDEAD = "Герои", "Склеп"
# HP, mana, resist, armour and AP; a loadout's six stats; the weapon and its strength; goods.
PARTY: dict[str, tuple[Any, ...]] = {
    "Лиса": ((180, 0, 10, 15, 6), (51, 54, 24, 10, 18, 14), ("Кинжалы", "paired", 34), {GOLD: 64}),
    "Борислав": (
        (200, 0, 5, 24, 5),
        (46, 55, 28, 5, 30, 9),
        ("Арбалет", "crossbow", 42),
        {Good("arrow", "serrated"): 4, Good("arrow", "spiked"): 3},
    ),
    "Мирра": (
        (140, 160, 25, 8, 6),
        (51, 54, 12, 44, 14, 11),
        ("Посох", "melee", 20),
        {Good("dust", "fire"): 4, Good("dust", "air"): 2, Good("dust", "light"): 1},
    ),
    "Харальд": ((280, 0, 8, 30, 5), (47, 53, 30, 4, 40, 8), ("Длинный меч", "melee", 38), {GOLD: 12}),
}
MONSTERS: dict[str, tuple[dict[str, Any], tuple[int, ...]]] = {
    "Костяной дракон": (
        {"hp": 9137, "mp": 300, "resist": 30, "armour": 31, "ap": 6, "width": 2, "height": 2, "hidden": True},
        (44, 56, 58, 40, 90, 12),
    ),
    "Скелеты": ({"hp": 150, "resist": 15, "armour": 23, "ap": 5, "rank": "common"}, (50, 55, 4, 0, 0, 0)),
    "Упырь": ({"hp": 240, "resist": 10, "armour": 22, "ap": 5}, (49, 54, 44, 0, 20, 16)),
    "Lurker": ({"hp": 90, "armour": 8, "ap": 6}, (60, 58, 35, 0, 10, 20)),
}
SPELLS = {
    "Мирра": {
        "Ледяное копьё": Spell(power=30, mana=20),
        "Метель": Spell(power=45, mana=45, turns=2, radius=1, affects="enemies"),
        "Заживление": Spell(effects=(Heal(45),), mana=25, range=4, dodgeable=False),
    },
    "Костяной дракон": {
        "Могильное дыхание": Spell(power=20, effects=(GiveStatus("bleeding"),), mana=60, dodgeable=False)
    },
}
ABILITIES = {"Костяной дракон": Ability("Удар хвостом", ap=2, effects=(Push(1), GiveStatus("knocked_down")))}
TEMPERAMENTS = {"Скелеты": "charge", "Упырь": "hunt", "Lurker": "hunt"}
SHIELD_BEARER = "Харальд"
# The others have the icon that suits their sheet.
ICONS = {"Лиса": "cat", "Костяной дракон": "flame", "Упырь": "ghost", "Lurker": "eye"}
PLACES = {
    "Лиса": "E7",
    "Борислав": "H8",
    "Мирра": "D8",
    "Харальд": "G8",
    "Костяной дракон": "F1",
    "Скелеты": "E4",
    "Упырь": "I2",
    "Lurker": "K8",
}

Words = Mapping[str, str]


def add_fight(*, campaign: Campaign, actor: Actor) -> None:
    words = words_in(campaign.language, (*NAMES, *PROSE))
    rows = list(_rows(campaign, words))
    save_rows(actor=actor, rows=rows)
    people = {row.name: row for row in rows if isinstance(row, Character | Creature)}
    for name, icon in ICONS.items():
        choose_icon(subject=people[words[name]], icon=icon)
    for name, (*_, goods) in PARTY.items():
        hero = campaign.characters.get(name=words[name])
        change_goods(actor=actor, character=hero, changes=goods, reason="")

    enlisted = {recruit.name: recruit for recruit in recruits(campaign)}
    cast = [enlisted[words[name]] for name in PLACES]
    scene = setup.prepare_fight(campaign=campaign, title=words["Костяной трон"], board=CRYPT, fighters=cast)
    fighters = dict(zip(PLACES, setup.setup_of(scene).fighters, strict=True))
    placed = [_placed(name, fighter, words) for name, fighter in fighters.items()]
    setup.save_fighters(scene=scene, revision=scene.revision, fighters=placed)
    setup.begin(scene=scene, revision=scene.revision, actor=actor, boss_side=words[UNDEAD])

    *played, coming = _rounds([fighter.id for fighter in placed], words)
    for given, (prose, *_) in zip(played, PROSE, strict=True):
        _order(scene, given)
        orders.lock_orders(scene=scene, revision=scene.revision)
        rounds.roll_round(scene=scene, revision=scene.revision, actor=actor)
        rounds.publish_results(scene=scene, revision=scene.revision, actor=actor, prose=words[prose])
    _order(scene, coming)


def _rounds(ids: list[str], words: Words) -> list[dict[str, Order]]:
    fox, boris, mirra, harald, dragon, bones, ghoul, _lurker = ids
    first: dict[str, Order] = {
        fox: (Step(), Step(), Strike(bones), Strike(bones), Defend()),
        boris: (Shoot(bones, arrow="serrated"), Reload()),
        mirra: (ThrowDust("fire", bones, portions=2), Mix("energy")),
        harald: (Step(), Defend()),
        bones: (Strike(fox),),
        ghoul: (Step(), Step()),
    }
    second: dict[str, Order] = {
        fox: (Strike(bones), Strike(bones), Defend()),
        boris: (Shoot(ghoul, arrow="spiked"), Reload()),
        mirra: (Cast(words["Ледяное копьё"], bones),),
        harald: (Step(),),
        dragon: (Step(), Cast(words["Могильное дыхание"], mirra)),
        bones: (Strike(fox),),
        ghoul: (Turn("SW"), Step(), Strike(harald)),
    }
    third: dict[str, Order] = {
        fox: (Strike(bones, maneuver="bleed"), Strike(bones), Defend()),
        boris: (Shoot(ghoul, arrow="serrated"), Reload()),
        mirra: (Cast(words["Ледяное копьё"], dragon),),
        bones: (Strike(fox),),
    }
    return [first, second, third]


def _rows(campaign: Campaign, words: Words) -> Iterator[Recorded]:
    for known in SPELLS.values():
        for name, spell in known.items():
            row = TableRow(campaign=campaign, table="spells", key=words[name])
            row.value = spell
            yield row
    for name, (vitals, stats, (weapon, kind, strength), _goods) in PARTY.items():
        hero = Character(campaign=campaign, name=words[name])
        columns = dict(zip(VITALS, vitals, strict=True)) | _repertoire(name, words)
        armed = _stats(stats) | {"name": words[weapon], "kind": kind, "strength": strength}
        yield hero
        yield CombatSheet(character=hero, shield=name == SHIELD_BEARER, **columns)
        yield Loadout(character=hero, **_stats(stats))
        yield Loadout(character=hero, slot=1, edge="blunt" if name in SPELLS else "edged", **armed)
    for name, (columns, stats) in MONSTERS.items():
        creature = Creature(campaign=campaign, name=words[name], **columns, **_repertoire(name, words))
        creature.temperament = TEMPERAMENTS.get(name, "win")
        yield from (creature, CreatureLoadout(creature=creature, **_stats(stats)))


def _repertoire(name: str, words: Words) -> dict[str, Any]:
    ability = ABILITIES.get(name)
    return {
        "spells": write_spells([words[spell] for spell in SPELLS.get(name, ())]),
        "abilities": write_abilities([replace(ability, text=words[ability.text])] if ability else []),
    }


def _stats(stats: tuple[int, ...]) -> dict[str, Any]:
    return dict(zip(LOADOUT_STATS, stats, strict=True))


def _placed(name: str, fighter: Fighter, words: Words) -> Fighter:
    fighter = replace(fighter, cell=PLACES[name], side=words[HEROES if fighter.player else UNDEAD])
    return replace(fighter, statuses={INVISIBLE: None}, facing="W") if name == "Lurker" else fighter


def _order(scene: Encounter, given: Mapping[str, Order]) -> None:
    for fighter_id, order in given.items():
        ref = orders.OrderRef(scene, scene.revision, None, fighter_id)
        orders.give_order(ref=ref, draft=DraftOrder(order))
