"""Adds the licences of the libraries that an unpacked wheel carries: FOLDER PREFIX."""

import json
import re
import shutil
import sys
from importlib import metadata
from pathlib import Path

# The conda packages that are compiled into the module, and so leave no file of their own in the wheel.
COMPILED_IN = {
    "cairo",
    "cli11",
    "expat",
    "fontconfig",
    "hdf5-static",
    "libboost-headers",
    "llvmdev",
    "nlohmann_json",
}

# The licence of each of these comes in another package.
LICENCE_IN = {"libfreetype6": "freetype"}

wheel, prefix = map(Path, sys.argv[1:])
packages = [json.loads(record.read_text()) for record in prefix.glob("conda-meta/*.json")]
by_name = {package["name"]: package for package in packages}
owners = {file: package["name"] for package in packages for file in package["files"]}

# auditwheel adds a hash to the name of each shared library that it copies in.
shared = [re.sub(r"-[0-9a-f]{8}\b", "", library.name) for library in wheel.glob("*.libs/*")]
carried = COMPILED_IN | {owners[f"lib/{library}"] for library in shared}

(about,) = wheel.glob("*.dist-info")
licences = about / "licenses" / "bundled"
for name in carried:
    package = by_name[LICENCE_IN.get(name, name)]
    texts = Path(package["extracted_package_dir"], "info", "licenses")
    shutil.copytree(texts, licences / "{name}-{version}".format_map(package))

(nanobind,) = (file for file in metadata.files("nanobind") or [] if file.match("*-info/licenses/LICENSE"))
(licences / "nanobind.txt").write_text(nanobind.read_text())
