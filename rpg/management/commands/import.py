from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.db import transaction
from django.urls import reverse

from rpg.archive.importing import read_archive, store_archive
from rpg.core import limits
from rpg.core.refusals import Refusal
from rpg.management.base import RollbookCommand, read_input
from rpg.services.accounts import account_named, demo_owner

MB = 1024**2


class Command(RollbookCommand):
    help = "Bring in a campaign that `export` wrote, whole or not at all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="The export, or - for standard input.")
        parser.add_argument("--owner", metavar="NAME", help="Its owner here. Default: the first admin.")
        parser.add_argument(
            "--limit", type=int, metavar="MB", default=limits.ARCHIVE_BYTES // MB, help="The largest file."
        )

    def handle(self, *, file: str, owner: str | None, limit: int, **options: Any) -> None:
        named = None if owner is None else _account(owner)
        archive = read_archive(read_input(file, max(0, limit) * MB))
        with transaction.atomic():
            campaign = store_archive(archive=archive, owner=named or demo_owner())
        self.stdout.write(f"campaign: {campaign.pk}")
        self.stdout.write(f"log: {reverse('log', args=[campaign.reader_door])}")


def _account(name: str) -> User:
    user = account_named(name)
    if user is None or not user.is_active:
        raise Refusal("There is no active account called “%(name)s”.", name=name)
    return user
