#!/usr/bin/env python
from rpg.cli import main

if __name__ == "__main__":
    main()
