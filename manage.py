#!/usr/bin/env python
from rpg_site.cli import main

if __name__ == "__main__":
    main()
