"""Install Rollbook if need be, and serve it. Arguments go on to `rollbook serve`."""

import os
import sys

import python_check  # noqa: F401
from environment import ROOT, run

if __name__ == "__main__":
    extras = ["postgres"] if os.environ.get("DATABASE_URL") else []
    run(str(ROOT / "manage.py"), "serve", *sys.argv[1:], extras=extras)
