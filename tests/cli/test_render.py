import json
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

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


FLIER = """params:
  sight: number = 360
world:
  size: 100, 100
  topology: {topology}
pets:
  birds:
    velocity: vector
setup:
  create birds 1:
    position := vec({x}, 50)
    velocity := vec(0, 0.1)
step:
  birds:
    move(velocity)
view:
  birds:
    color: "red"
    size: 0.1
    ring: 30
    cone: sight
"""


def red_bounds(path):
    """Left, top, right and bottom of all that is tinted red."""
    with Image.open(path) as picture:
        red, _, blue = picture.convert("RGB").split()
        return ImageChops.subtract(red, blue).getbbox()


@pytest.mark.parametrize(
    ("x", "sight", "bounds"),
    [(50, 360, (40, 40, 160, 160)), (50, 90, (58, 40, 142, 100)), (10, 180, (0, 40, 200, 100))],
)
def test_a_ring_shows_what_its_pet_sees_and_crosses_a_seam(shoal, x, sight, bounds):
    model = shoal.write("m.pet", FLIER.format(topology="torus", x=x))
    shoal("render", model, "--steps=0", "--size=200", "--rings", f"--set=sight={sight}", "--out=ring.png")
    assert red_bounds(shoal.folder / "ring.png") == pytest.approx(bounds, abs=2)


def test_rings_that_the_model_lacks_are_warned_of(render):
    assert "no `ring:`" in render("last.png", "--rings").stderr


def test_a_trail_stays_behind_while_the_camera_moves_with_an_open_world(shoal):
    model = shoal.write("m.pet", FLIER.format(topology="open", x=50))
    shoal("render", model, "--steps=8", "--size=200x200", "--trails", "--out=last.png")
    # The picture is 2 units high, and the bird has flown 0.8.
    assert red_bounds(shoal.folder / "last.png") == pytest.approx((97, 95, 103, 183), abs=2)


def test_an_svg_has_pets_as_shapes(shoal, render):
    render("last.svg")
    paths = ElementTree.parse(shoal.folder / "last.svg").iter("{http://www.w3.org/2000/svg}path")
    assert sum("rgb(100%,0%,0%)" in str(path.attrib).replace(" ", "") for path in paths) == 1


def stream_of(film):
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", film]
    (stream,) = json.loads(subprocess.check_output(probe))["streams"]
    return stream


def test_an_mp4_has_a_frame_for_each_row(shoal):
    shoal("render", "couzin", "--steps", 21, "--every", 5, "--size", "101x75", "--out", "fish.mp4")
    stream = stream_of(shoal.folder / "fish.mp4")
    assert (stream["nb_frames"], stream["width"], stream["pix_fmt"]) == ("6", 102, "yuv420p")
    assert stream["codec_name"] == "h264"


def test_an_ffmpeg_without_libx264_still_makes_a_sharp_film(shoal, render):
    # The real ffmpeg, to which that encoder's name means nothing.
    script = f'#!/bin/bash\nexec {shutil.which("ffmpeg")} "${{@/#libx264/absent}}"\n'
    shoal.write("ffmpeg", script)
    (shoal.folder / "ffmpeg").chmod(0o755)
    result = render("film.mp4", env={"PATH": f"{shoal.folder}:{os.environ['PATH']}"})
    assert "no libx264" in result.stderr
    assert stream_of(shoal.folder / "film.mp4")["codec_name"] == "mpeg4"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", "film.mp4", "-update", "1", "last.png"], cwd=shoal.folder, check=True
    )
    pet, beside = patch_colors(shoal.folder / "last.png", (7, 2), (6, 2))
    assert pet + beside == pytest.approx((255, 0, 0, 0, 0, 0), abs=8)


@pytest.mark.parametrize("name", ["last.png", "film.gif", "film.mp4"])
def test_a_full_disk_leaves_no_half_written_file(shoal, render, small_disk, name):
    assert f"cannot write {name}" in render(name, status=1, **small_disk(300)).stderr
    assert [path.name for path in shoal.folder.iterdir()] == ["m.pet"]


def test_what_cannot_work_is_said_first(render):
    assert ".png, .svg, .gif or .mp4" in render("last.jpg", status=2).stderr
    assert "install ffmpeg" in render("film.gif", status=2, env={"PATH": "/nowhere"}).stderr
    assert "no folder" in render("no/last.png", status=1).stderr
