"""A freshly migrated SQLite database is kept in pytest's cache, until a migration or a model changes."""

import hashlib
import os
import shutil

import django
import pytest
from django.db import connection


@pytest.fixture(scope="session")
def migrated_copy(pytestconfig):
    """Where it is kept, or None if it cannot be."""
    if connection.vendor != "sqlite" or not hasattr(pytestconfig, "cache"):
        return None
    root, digest = pytestconfig.rootpath, hashlib.sha256(django.__version__.encode())
    for file in sorted(file for app in ("rpg", "thievery", "combat") for file in (root / app).rglob("*.py")):
        if {"migrations", "models", "models.py"}.intersection(file.relative_to(root).parts):
            digest.update(file.read_bytes())
    return pytestconfig.cache.mkdir("migrated") / f"{digest.hexdigest()[:16]}.sqlite3"


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, migrated_copy):
    if not (migrated_copy and migrated_copy.exists()):
        return django_db_keepdb
    shutil.copyfile(migrated_copy, connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, migrated_copy):
    if migrated_copy and not migrated_copy.exists():
        # Another worker may look for it meanwhile, and must not find half of it.
        unfinished = migrated_copy.with_suffix(f".{os.getpid()}")
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(unfinished)])
        unfinished.replace(migrated_copy)
