"""What is installed works away from the checkout."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def output_of(*command, **options):
    return subprocess.check_output([str(word) for word in command], text=True, **options)


def test_the_command_finds_its_modules_and_cmake_finds_the_libraries(shoal):
    prefix = shoal.folder / "prefix"
    output_of("cmake", "--install", Path(shoal.path).parents[1], "--prefix", prefix)
    examples = prefix / "share/doc/shoal/examples"
    output_of(prefix / "bin/shoal", "hash", examples / "hash-boids", "--steps", 2, "--out", shoal.folder)
    assert len(json.loads(shoal.read("1/json_state.json"))) == 2

    build = shoal.folder / "build"
    output_of("cmake", "-S", examples / "embed", "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", build)
    assert "crumbs left: 0" in output_of(build / "pond")
    assert "from the shark" in output_of(build / "game")
    assert "LLVM" not in output_of("ldd", build / "game")


@pytest.mark.parametrize(
    ("line", "offered"),
    [("sw", ["sweep"]), ("run --save", ["--save", "--save-every"]), ("run fl", ["flocking", "fly away.pet"])],
)
def test_bash_completes_commands_options_and_models(shoal, line, offered):
    shoal.write("fly away.pet", "")
    script = """source <(shoal completion)
        COMP_WORDS=(shoal "$@") COMP_CWORD=$#
        _shoal
        printf '%s\\n' "${COMPREPLY[@]}"
    """
    path = f"{Path(shoal.path).parent}:{os.environ['PATH']}"
    found = output_of("bash", "-c", script, "-", *line.split(), cwd=shoal.folder, env={"PATH": path})
    assert found.splitlines() == offered


def test_the_grammar_knows_every_keyword_and_keeps_names_whole():
    rules = json.loads((ROOT / "editors/vscode/pets.tmLanguage.json").read_text())["patterns"][1:]

    def scope(word):
        return next(
            (rule["name"], found[0])
            for rule in rules
            if (found := re.compile(rule["match"]).match(f" {word}", 1))
        )

    listed = (ROOT / "src/syntax/reader.cpp").read_text().split("keywords = ")[1].split("});")[0]
    for keyword in set(re.findall(r'"([\w-]+)"', listed)) - {"neighbors-at"}:
        assert scope(keyword)[1] == keyword and not scope(keyword)[0].startswith("variable.other")
    assert scope("max-speed") == ("variable.other.pets", "max-speed")


def test_a_build_names_all_that_it_lacks_at_once(tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("TBB", "HDF5", "LLVM")]
    command = ["cmake", "-S", ROOT, "-B", tmp_path, "-G", "Ninja", "-DSHOAL_MPI=OFF", *hidden]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.count("CMake Error") == 1
    assert "oneTBB" in done.stderr
    assert "apt-get install libtbb-dev libhdf5-dev llvm-19-dev\n" in done.stderr
