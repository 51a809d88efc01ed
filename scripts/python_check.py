"""Importing this explains a Python that is too old, so it must stay valid for every Python back to 2.7."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write(
        "Rollbook needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ". "
        "Install one from https://www.python.org/downloads/ and run this script with it: "
        "its command may be python3 or py.\n"
    )
    sys.exit(2)
