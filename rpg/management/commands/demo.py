from typing import Any

from django.urls import reverse

from rpg.management.base import RollbookCommand
from rpg.services.accounts import demo_owner
from rpg.services.campaigns import add_demo


class Command(RollbookCommand):
    help = "Add a campaign with a finished theft, an open one and a fight in progress."

    def handle(self, **options: Any) -> None:
        campaign = add_demo(owner=demo_owner())
        self.stdout.write(f"campaign: {campaign.pk}")
        self.stdout.write(f"log: {reverse('log', args=[campaign.reader_door])}")
