from typing import Any

from django.core.management.base import CommandParser

from rpg.addresses import public_url
from rpg.management.base import RollbookCommand
from rpg.services.accounts import account_path

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(RollbookCommand):
    help = "Print a one-time link that creates an account or resets its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the account's user name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        path = account_path(name=name)
        self.stdout.write(public_url(path) or USUAL_ADDRESS + path)
