"""A folder of src/ may include only the folders that its CMake target uses.

The linker cannot see to that, since a header may hold all that its user needs.
"""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "src"
INCLUDE = re.compile(r'^#\s*include\s+["<]([\w.]+)/', re.M)


def used_directly(folder):
    text = (folder / "CMakeLists.txt").read_text()
    target = re.search(
        rf"shoal_folder\({folder.name}\b[^)]*|target_link_libraries\(shoal_{folder.name}\b[^)]*", text
    )
    return set(re.findall(r"\bshoal_(\w+)", target[0])) - {"folder", folder.name}


def used(root, name):
    return {name}.union(*(used(root, other) for other in used_directly(root / name)))


def crossings(root):
    folders = {folder.name for folder in root.iterdir()}
    found = []
    for name in sorted(folders):
        forbidden = (folders - used(root, name)) | ({"llvm"} if name != "codegen" else set())
        for file in sorted((root / name).rglob("*.[ch]pp")):
            included = forbidden & set(INCLUDE.findall(file.read_text()))
            found += [f"{file.relative_to(root)} includes {other}" for other in sorted(included)]
    return found


def test_no_include_crosses_a_layer():
    assert crossings(SOURCE) == []


def test_the_reference_and_the_simulation_know_no_compiler():
    assert used(SOURCE, "sim").isdisjoint({"plan", "lower", "runner", "codegen"})


def test_a_crossing_is_found(tmp_path):
    layers = {
        "low": ("", '#include "high/a.hpp"\n#include <llvm/IR/Module.h>\n'),
        "high": ("USES shoal_low", '#include "low/a.hpp"\n'),
    }
    for name, (uses, text) in layers.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "CMakeLists.txt").write_text(f"shoal_folder({name} {uses})\n")
        (tmp_path / name / "a.hpp").write_text(text)
    assert crossings(tmp_path) == ["low/a.hpp includes high", "low/a.hpp includes llvm"]
