from typing import Any
from uuid import UUID

from django.core.management.base import CommandParser

from rpg.archive.export import players_file, whole_file
from rpg.core.refusals import Refusal
from rpg.management.base import RollbookCommand
from rpg.models import Campaign


class Command(RollbookCommand):
    help = "Write a whole campaign, secrets included, to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help="The campaign's id, which follows /c/ in the address of its pages.")
        parser.add_argument("--players", action="store_true", help="Only the record, as players may read it.")

    def handle(self, *, id: str, players: bool, **options: Any) -> None:
        try:
            campaign = Campaign.objects.get(pk=UUID(id.strip()))
        except (ValueError, Campaign.DoesNotExist):
            raise Refusal(
                "There is no campaign with the id “%(id)s”. The id follows /c/ in the address of its pages.",
                id=id,
            ) from None
        for text in players_file(campaign) if players else whole_file(campaign):
            self.stdout.write(text, ending="")
        self.stdout.flush()
