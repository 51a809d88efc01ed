import factory

from tests.factories import CharacterFactory, RecordedFactory, give
from thievery.models import Mark, TheftSheet
from thievery.rules.sheet import RATINGS


class TheftSheetFactory(RecordedFactory):
    class Meta:
        model = TheftSheet

    character = factory.SubFactory(CharacterFactory)


class MarkFactory(RecordedFactory):
    class Meta:
        model = Mark

    description = "scar over the left eyebrow"


def person(campaign, name, goods=None, *, hidden=False, npc=False, **sheet):
    """A character with a theft sheet, on which every rating not given is 0."""
    character = CharacterFactory(campaign=campaign, name=name, hidden=hidden, npc=npc)
    TheftSheetFactory(character=character, **{**dict.fromkeys(RATINGS, 0), **sheet})
    if goods:
        give(character, goods)
    return character
