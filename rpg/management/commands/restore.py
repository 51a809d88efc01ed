from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from rpg.archive.restore import restore
from rpg.management.base import RollbookCommand


class Command(RollbookCommand):
    help = "Put a backup in place of the SQLite database, and keep the one that it replaces."
    # The database in place may be corrupt or gone, which is why one restores.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        done = restore(file)
        self.stdout.write(f"Restored {file}. Campaigns: {done.campaigns}.")
        self.stdout.write("Players' links are new, so hand them out again.")
        if done.kept:
            self.stdout.write(f"The database that it replaced is in {done.kept}")
        for campaign, fault in done.faults.items():
            self.stderr.write(f"Warning: the record of “{campaign}” is not intact. {fault}")
