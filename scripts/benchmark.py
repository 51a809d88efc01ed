"""Install Rollbook if need be, and measure it. docs/performance.md says what the figures mean."""

import sys
from contextlib import redirect_stdout

import python_check  # noqa: F401
from environment import enter

if __name__ == "__main__":
    # Standard output is for the figures alone.
    with redirect_stdout(sys.stderr):
        enter()
    from benchmarks.cli import main

    main()
