"""Readies conda-forge's libraries for linking into a wheel: PREFIX."""

import re
import sys
from pathlib import Path

# The shared forms of these would bring in what Shoal never calls, such as X11 and curl. auditwheel also
# takes X11 and expat for granted, although a cluster's nodes and small containers lack them.
STATIC = ["cairo", "expat", "fontconfig", "hdf5"]

# conda-forge builds under a long stand-in for a prefix, and replaces it only in shared libraries.
STAND_IN = re.compile(rb"/home/conda/[\w/.-]*placehold\w*")


def without_prefix(string: re.Match[bytes]) -> bytes:
    return STAND_IN.sub(b"", string[0]).ljust(len(string[0]), b"\0")


libraries = Path(sys.argv[1], "lib")
for name in STATIC:
    # The linker takes the static library when there is no shared one of this name.
    (libraries / f"lib{name}.so").unlink(missing_ok=True)

# With no prefix, fontconfig reads the user's /etc/fonts.
fontconfig = libraries / "libfontconfig.a"
relocated = re.sub(rb"[^\0]+", without_prefix, fontconfig.read_bytes())
fontconfig.unlink()  # it is a hard link into conda's cache
fontconfig.write_bytes(relocated)
