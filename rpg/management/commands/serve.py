from typing import Any

import waitress
from django.core.management.base import CommandParser
from django.core.wsgi import get_wsgi_application

from rpg.management.base import RollbookCommand


class Command(RollbookCommand):
    help = "Serve Rollbook until it is stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-browser", action="store_true")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        server = waitress.create_server(get_wsgi_application(), host=host, port=port)
        self.stdout.write(f"Rollbook is at http://{host}:{port}/")
        self.stdout.flush()
        server.run()
