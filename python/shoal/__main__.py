"""The `shoal` command."""

import os
import sys

from . import _native


def main() -> int:
    return _native.run_command([os.fsencode(word) for word in sys.argv])


if __name__ == "__main__":
    sys.exit(main())
