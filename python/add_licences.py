"""Copies a repaired wheel into a folder, adding the licences of all that it carries: WHEEL FOLDER."""

import json
import shutil
import sys
from importlib import metadata
from pathlib import Path

from auditwheel.wheeltools import InWheel

# These are compiled in, so auditwheel's list of the shared libraries lacks them.
COMPILED_IN = ["libboost1.81-dev", "libcli11-dev", "llvm-19-dev", "nlohmann-json3-dev"]

wheel, folder = map(Path, sys.argv[1:])
folder.mkdir(exist_ok=True)
with InWheel(wheel.resolve(), folder.resolve() / wheel.name) as contents:
    (about,) = Path(contents).glob("*.dist-info")
    _, *shared = json.loads((about / "sboms" / "auditwheel.cdx.json").read_text())["components"]
    licences = about / "licenses" / "bundled"
    # Debian's notices refer to these for the texts of the usual licences.
    shutil.copytree("/usr/share/common-licenses", licences / "common-licenses")
    for package in {*COMPILED_IN, *(library["name"].split(":")[0] for library in shared)}:
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", licences / f"{package}.txt")
    (nanobind,) = (
        file for file in metadata.files("nanobind") or [] if file.match("*.dist-info/licenses/LICENSE")
    )
    (licences / "nanobind.txt").write_text(nanobind.read_text())
