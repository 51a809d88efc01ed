"""What many tests start from is built once, and its rows are copied in for each test after that."""

from copy import deepcopy
from functools import wraps

from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import connection, transaction

from combat.text import posts
from combat.views.balance import slices, watching
from rpg import systems
from rpg.text import comparison

FROM_MIGRATIONS = [ContentType, Permission]
ACCOUNTS = [User, Session]
# A copy has the ids and hashes of the original, so these would bring in what an earlier test worked out.
CACHES = [
    systems._decoded,
    comparison._cached_comparison,
    posts._cached_totals,
    slices._furthest,
    watching._played,
]


def every_row(*, without=()):
    models = set(apps.get_models(include_auto_created=True)) - set(without)
    with connection.cursor() as cursor:
        return {model._meta.db_table: _rows(cursor, model._meta) for model in models}


def _rows(cursor, meta):
    cursor.execute(f'SELECT * FROM "{meta.db_table}" ORDER BY "{meta.pk.column}"')
    return cursor.fetchall()


def _copy_in(tables):
    for cache in CACHES:
        cache.cache_clear()
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            if rows:
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f'INSERT INTO "{table}" VALUES ({places})', rows)


class BuiltOnce:
    def __init__(self, build):
        self.build = build
        self.built = self.rows = None

    def __call__(self):
        if User.objects.exists():
            # The copy's ids could clash with the rows that the test has made already.
            return self.build()
        if self.rows is None:
            self.built = self.build()
            self.rows = every_row(without=FROM_MIGRATIONS)
        else:
            _copy_in(self.rows)
        return deepcopy(self.built)


def added_once(add):
    """For a function that only adds rows to a campaign. It runs once for the same tables and options."""
    known = {}

    @wraps(add)
    def add_or_copy(campaign, **options):
        before = every_row(without=FROM_MIGRATIONS + ACCOUNTS)
        key = (campaign.pk, *options.items(), frozenset((name, *rows) for name, rows in before.items()))
        if key in known:
            _copy_in(known[key][0])
        else:
            built, after = add(campaign, **options), every_row(without=FROM_MIGRATIONS + ACCOUNTS)
            added = {name: [row for row in rows if row not in before[name]] for name, rows in after.items()}
            assert all(len(before[name] + added[name]) == len(after[name]) for name in after), "A row changed"
            known[key] = added, campaign, built
        _, first_campaign, built = known[key]
        return deepcopy(built, {id(first_campaign): campaign})

    return add_or_copy
