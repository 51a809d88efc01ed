import factory

from combat.models import CombatSheet, Creature, CreatureLoadout, Loadout, SavedMap, Stack, TableRow, Weapon
from tests.factories import CampaignFactory, CharacterFactory, RecordedFactory


class CombatSheetFactory(RecordedFactory):
    class Meta:
        model = CombatSheet

    character = factory.SubFactory(CharacterFactory)
    hp = 100
    ap = 6


class StatsFactory(RecordedFactory):
    """Unarmed, unless given a `slot`, a `name` and a `kind`."""

    agility = 50
    technique = 50
    strength = 30
    intellect = 20
    speed = 10


class LoadoutFactory(StatsFactory):
    class Meta:
        model = Loadout

    character = factory.SubFactory(CharacterFactory)


class ExhibitFactory(RecordedFactory):
    campaign = factory.SubFactory(CampaignFactory)


class CreatureFactory(ExhibitFactory):
    class Meta:
        model = Creature

    name = factory.Sequence("Creature {}".format)


class CreatureLoadoutFactory(StatsFactory):
    class Meta:
        model = CreatureLoadout

    creature = factory.SubFactory(CreatureFactory)


class StackFactory(ExhibitFactory):
    class Meta:
        model = Stack

    name = factory.Sequence("Stack {}".format)
    creature = factory.SubFactory(
        CreatureFactory, campaign=factory.SelfAttribute("..campaign"), rank="common"
    )
    count = factory.LazyAttribute(lambda stack: stack.creature.stack_size)


class WeaponFactory(ExhibitFactory):
    class Meta:
        model = Weapon

    name = factory.Sequence("Weapon {}".format)


class SavedMapFactory(ExhibitFactory):
    class Meta:
        model = SavedMap

    name = factory.Sequence("Map {}".format)


class TableRowFactory(ExhibitFactory):
    """`TableRowFactory(campaign=…, table="spells", key="Zap", value=Spell(power=5))`."""

    class Meta:
        model = TableRow


def hero(campaign, name, *, weapon=None, kind="melee", edge="edged", stats=None, **sheet):
    """A character with a combat sheet. `stats` go on the unarmed loadout and on the `weapon`, if named."""
    character = CharacterFactory(campaign=campaign, name=name)
    CombatSheetFactory(character=character, **sheet)
    LoadoutFactory(character=character, **stats or {})
    if weapon:
        LoadoutFactory(character=character, slot=1, name=weapon, kind=kind, edge=edge, **stats or {})
    return character
