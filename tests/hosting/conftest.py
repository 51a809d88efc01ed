import os
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from tests.hosting.servers import ON_ANY_PORT, ForkedServer, Server


@pytest.fixture
def launch(tmp_path):
    """Starts servers on a data folder of the test's own, and ends them with the test."""
    servers = []

    def start(*command, kind=Server, **variables):
        log = tmp_path / f"server-{len(servers)}.log"
        servers.append(kind(command, log, {"ROLLBOOK_DATA": tmp_path / "data", **variables}))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def migrated(transactional_db):
    """The variables that put a process on the test's own database, whichever kind this run uses."""
    name, url = connection.settings_dict["NAME"], os.environ["DATABASE_URL"]
    return {
        "DJANGO_SETTINGS_MODULE": "tests.hosting.server_settings",
        "ROLLBOOK_SECRET_KEY": settings.SECRET_KEY,
        "DATABASE_URL": url and urlsplit(url)._replace(path=name).geturl(),
        "SQLITE_FILE": name,
    }


@pytest.fixture
def serve(launch, migrated):
    """Starts `rollbook serve` on the test's own database."""
    return lambda *arguments, **variables: launch(
        *ON_ANY_PORT, *arguments, kind=ForkedServer, **migrated, **variables
    )
