"""Exports, and forgeries of them whose hashes are all in order."""

import json

from django.db import connection, transaction

from rpg.archive.export import whole_file
from rpg.archive.importing import read_archive, store_archive
from rpg.archive.tables import CAMPAIGN, tables
from rpg.core.chain import GENESIS, link_hash
from rpg.models import Entry, Face, Mention, Movement, PlayerLink, Unsealing, Void

INDEXES = (Face, Mention, Movement, Unsealing, Void)


def exported(campaign):
    return "".join(whole_file(campaign)).encode()


def imported(content, owner):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return store_archive(archive=read_archive(content), owner=owner)


def stored():
    """How many rows there are of every model that an import writes to."""
    models = (Entry, *INDEXES, *(table.model for table in (CAMPAIGN, *tables())))
    return {model: model._base_manager.count() for model in models}


def wipe():
    """Leave only the accounts, as in another installation. Nothing in the product can do this."""
    with transaction.atomic(), connection.cursor() as cursor:
        for model in (PlayerLink, *stored()):
            cursor.execute(f"DELETE FROM {model._meta.db_table}")


def forge(data, kind, text, change):
    """Change one text of the first entry of this kind, and hash the chain anew."""
    entry = next(each for each in data["entries"] if json.loads(each["public"])["kind"] == kind)
    entry[text] = json.dumps(json.loads(entry[text]) | change)
    previous = GENESIS
    for each in data["entries"]:
        each["previous"], each["hash"] = previous, link_hash(previous, each["public"])
        previous = each["hash"]
