"""The secret links of players, and the log's unlisted one."""

from rpg.access import Actor
from rpg.models import Campaign, Character, PlayerLink
from rpg.models.campaigns import new_token
from rpg.services.edits import save_rows
from rpg.services.record import locked


def give_link(*, character: Character) -> None:
    """Make a link, unless there is one that its player may already have."""
    with locked(character.campaign):
        PlayerLink.objects.get_or_create(character=character)


def replace_link(*, character: Character) -> None:
    with locked(character.campaign):
        PlayerLink.objects.update_or_create(character=character, defaults={"token": new_token()})


def revoke_link(*, character: Character) -> None:
    with locked(character.campaign):
        PlayerLink.objects.filter(character=character).delete()


def replace_log_link(*, actor: Actor, campaign: Campaign) -> None:
    campaign.log_token = new_token()
    save_rows(actor=actor, rows=[campaign])
