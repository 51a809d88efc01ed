"""The slow part of a start, which every fork shares. It opens no database, and writes no file."""

import gc
import os
from importlib import import_module

import django
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse

from rpg.core import codec
from rpg.core.schema import Schema
from rpg.hosting.installation import bundled

MODULES = (
    "django.core.management.commands.migrate",
    "django.core.wsgi",
    "waitress.server",
    "whitenoise.middleware",
)

os.environ["DJANGO_SETTINGS_MODULE"] = "rpg.settings"
django.setup()
for name in MODULES:
    import_module(name)
MigrationLoader(None)
reverse("dashboard")

# Most forks are servers that play thefts.
for folder in ("rpg/parts", "rpg/scenes", "thievery"):
    for file in (bundled("templates") / folder).rglob("*.html"):
        get_template(file.relative_to(bundled("templates")).as_posix())
for owner in (codec, import_module("thievery.system").Thievery):
    for schema in vars(owner).values():
        if isinstance(schema, Schema):
            schema._adapter  # noqa: B018
gc.freeze()
