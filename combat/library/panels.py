"""Combat's part of a character's page."""

from combat.models import CombatSheet, Stack
from rpg.access import Seat
from rpg.models import Character
from rpg.systems import Panel


def character_panels(seat: Seat, character: Character) -> list[Panel]:
    """The GM is offered a sheet where there is none. A hidden one is for its own player alone."""
    sheet = CombatSheet.objects.filter(character=character).first()
    is_theirs = seat.is_gm or seat.character == character
    if not seat.is_gm and (sheet is None or (not is_theirs and (sheet.hidden or character.hidden))):
        return []
    stacks = Stack.objects.filter(leader=character, creature__archived=False)
    context = {
        "seat": seat,
        "character": character,
        "sheet": sheet,
        "loadouts": list(character.loadouts.all()),
        "stacks": list(stacks) if is_theirs else [],
    }
    return [Panel("combat/library/panel.html", context)]
