import json
from typing import Any

from django.core.management.base import CommandParser

from rpg.core import limits
from rpg.core.text import tidy
from rpg.management.base import RollbookCommand, read_input
from rpg.sheets.reading import read_sheets
from rpg.wording import explain


class Command(RollbookCommand):
    help = "Read character sheets as the import page does, and print them as JSON. Stores nothing."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="CSV, TSV, XLSX or text from a forum; or - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        reading = read_sheets(read_input(file, limits.UPLOAD_BYTES))
        for warning in reading.warnings:
            self.stderr.write(f"Warning: {tidy(explain(warning))}")
        self.stdout.write(json.dumps(reading.as_json(), ensure_ascii=False, indent=2))
