"""The product's settings, on a data folder of their own."""

import atexit
import os
import shutil
import sys
import tempfile

# Without bytecode, each process that a test starts would compile the whole product again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

os.environ["ROLLBOOK_DATA"] = tempfile.mkdtemp(prefix="rollbook-tests-")
atexit.register(shutil.rmtree, os.environ["ROLLBOOK_DATA"], ignore_errors=True)
# Tests never touch an installation's own database or address, whatever the shell has set.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ.pop("ROLLBOOK_URL", None)

from rpg.settings import *  # noqa: E402, F403
from rpg.settings import DATABASES, ROLLBOOK_DATA  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, as in production: threads cannot queue for a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(ROLLBOOK_DATA / "test.sqlite3")}
    # No test cuts the power. Servers that tests start keep the product's own setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # One connection serves every test, and they use far more than the default of 128.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000
DATABASES["default"]["CONN_MAX_AGE"] = 0
# Importing `rpg.wsgi` starts no thread here. Servers that tests start have theirs.
ROLLBOOK_BACKGROUND_SECONDS = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
