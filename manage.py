#!/usr/bin/env python3
"""The checkout's twin of the `sixfaces` command."""

from sheets.server.cli import main

if __name__ == "__main__":
    main()
