import json
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image

MODEL = """world:
  x: 0..9
  y: 0..4
patches:
  corner: boolean
pets:
  dots:
setup:
  patches:
    corner := px = 0 and py = 0
  create dots 2:
    set-position(2, 2 + 2 * id)
    hidden := id = 1
step:
  dots:
    forward(0.25)
view:
  patches:
    color: if (corner) then "blue" else "black"
  dots:
    color: "red"
    shape: "circle"
"""


@pytest.fixture
def render(shoal):
    def run(name, *words, **options):
        return shoal(
            "render",
            shoal.write("m.pet", MODEL),
            "--steps",
            20,
            "--size",
            200,
            "--out",
            name,
            *words,
            **options,
        )

    return run


def patch_colors(path, *patches):
    with Image.open(path) as picture:
        assert picture.size == (200, 100)
        picture.seek(getattr(picture, "n_frames", 1) - 1)
        return [picture.convert("RGB").getpixel((20 * x + 10, 90 - 20 * y)) for x, y in patches]


@pytest.mark.parametrize("name", ["last.png", "-a b:c.GIF"])
def test_it_draws_the_view_with_y_up_and_without_hidden_pets(shoal, render, name):
    render(f"./{name}")
    colors = patch_colors(shoal.folder / name, (0, 0), (7, 2), (7, 4), (6, 2))
    assert colors == [(0, 0, 255), (255, 0, 0), (0, 0, 0), (0, 0, 0)]


def test_a_trail_fades_behind_a_pet(shoal, render):
    render("last.png", "--trails")
    ahead, near, far = (red for red, _, _ in patch_colors(shoal.folder / "last.png", (8, 2), (6, 2), (3, 2)))
    assert 255 > near > far > ahead == 0


def test_an_svg_has_pets_as_shapes(shoal, render):
    render("last.svg")
    paths = ElementTree.parse(shoal.folder / "last.svg").iter("{http://www.w3.org/2000/svg}path")
    assert sum("rgb(100%,0%,0%)" in str(path.attrib).replace(" ", "") for path in paths) == 1


def test_an_mp4_has_a_frame_for_each_row(shoal):
    shoal("render", "couzin", "--steps", 21, "--every", 5, "--size", "101x75", "--out", "fish.mp4")
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", shoal.folder / "fish.mp4"]
    (stream,) = json.loads(subprocess.check_output(probe))["streams"]
    assert (stream["nb_frames"], stream["width"], stream["pix_fmt"]) == ("6", 102, "yuv420p")


@pytest.mark.parametrize("name", ["last.png", "film.gif", "film.mp4"])
def test_a_full_disk_leaves_no_half_written_file(shoal, render, small_disk, name):
    assert f"cannot write {name}" in render(name, status=1, **small_disk(300)).stderr
    assert [path.name for path in shoal.folder.iterdir()] == ["m.pet"]


def test_what_cannot_work_is_said_first(render):
    assert ".png, .svg, .gif or .mp4" in render("last.jpg", status=2).stderr
    assert "install ffmpeg" in render("film.gif", status=2, env={"PATH": "/nowhere"}).stderr
    assert "no folder" in render("no/last.png", status=1).stderr
