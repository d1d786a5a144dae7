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


PAIR = """world:
  size: 100, 100
  topology: torus
pets:
  dots:
links:
  link ties {kind} between dots:
setup:
  create dots 2:
    position := if (id = 0) then vec{start} else vec{end}
  dots where (id = 0):
    create-link-to(ties, one-of other dots)
view:
  dots:
    color: "blue"
    shape: "circle"
    size: 4
  ties:
    color: "red"
    size: 3
"""


def drawn(shoal, source):
    """Gives the colour at a point of a world that is 100 by 100."""
    shoal("render", shoal.write("m.pet", source), "--steps=0", "--seed=1", "--size=400", "--out=drawn.png")
    with Image.open(shoal.folder / "drawn.png") as file:
        picture = file.convert("RGB")
    return lambda x, y: picture.getpixel((int(4 * x), int(400 - 4 * y)))


RED, BLUE, GROUND, WALL = (255, 0, 0), (0, 0, 255), (16, 21, 28), (139, 149, 165)


def test_a_link_goes_the_short_way_over_a_corner_and_under_its_pets(shoal):
    at = drawn(shoal, PAIR.format(kind="", start=(5, 20), end=(80, 95)))
    assert [at(1, 16), at(92, 7), at(83, 98)] == [RED] * 3
    assert [at(5, 20), at(80, 95), at(42.5, 57.5)] == [BLUE, BLUE, GROUND]


@pytest.mark.parametrize(("kind", "beside_the_end"), [("directed", RED), ("undirected", GROUND)])
def test_only_a_directed_link_has_a_head_even_across_a_seam(shoal, kind, beside_the_end):
    at = drawn(shoal, PAIR.format(kind=kind, start=(70, 50), end=(3, 50)))
    assert [at(75, 50.8), at(98, 50.8)] == [GROUND, beside_the_end]


def test_a_dense_network_is_no_solid_blot(shoal):
    source = PAIR.split("setup:")[0].format(kind="") + (
        "setup:\n  create dots 1000:\n    set-random-position\n  connect-randomly(ties, dots, 100)\n"
        'view:\n  dots:\n    size: 0\n  ties:\n    color: "red"\n'
    )
    at = drawn(shoal, source)
    assert 50 < sum(at(x, 50)[0] for x in range(100)) / 100 < 130


def test_walls_cross_seams(shoal):
    walls = "walls:\n  circle(vec(95, 50), 20)\n  line(vec(40, 90), vec(40, 110))\n"
    at = drawn(shoal, "world:\n  size: 100, 100\n  topology: torus\n" + walls)
    assert [at(75, 50), at(15, 50), at(40, 95), at(40, 5)] == [WALL] * 4
    assert [at(95, 50), at(40, 50)] == [GROUND] * 2


def test_a_wall_may_be_far_larger_than_the_picture(shoal):
    walls = "walls:\n  circle(vec(1e8, 50), 1e8 - 30)\n  line(vec(-1e9, 20), vec(1e9, 20))\n"
    at = drawn(shoal, "world:\n  size: 100, 100\n  topology: box\n" + walls)
    assert [at(30, 5), at(30, 95), at(70, 20), at(70, 50)] == [WALL, WALL, WALL, GROUND]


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


PLAIN = """\
world:
  x: 0..9
  y: 0..4
pets:
  dots:
setup:
  create dots {dots}:
    set-random-position
view:
"""


def draw(shoal, name, view, *words, dots=1, **options):
    model = shoal.write("m.pet", PLAIN.format(dots=dots) + view)
    return shoal("render", model, "--seed", 1, "--steps", 0, "--force", "--out", name, *words, **options)


def svg_texts(shoal, view, *words, **options):
    draw(shoal, "m.svg", view, *words, **options)
    return [text.text for text in ElementTree.parse(shoal.folder / "m.svg").iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("words", "color"),
    [
        ([], (0, 0, 128)),
        (["--background", "White"], (255, 255, 255)),
        (["--background", "fed"], (255, 238, 221)),
    ],
)
def test_the_background_fills_the_world_and_its_margins(shoal, words, color):
    draw(shoal, "m.png", '  background: "navy"\n', "--size", "200x200", *words, dots=0)
    with Image.open(shoal.folder / "m.png") as picture:
        assert picture.convert("RGB").getcolors() == [(200 * 200, color)]


def test_a_label_stays_text_in_an_svg(shoal):
    words = "</text><a>&lt;]]>\u00e9\u9b5a"
    assert svg_texts(shoal, f'  dots:\n    label: "{words}\uffff"\n') == [words + " "]


def test_labels_are_drawn_only_with_room_to_read_them(shoal):
    of_patches = "  patches:\n    label: px / 3\n"
    assert svg_texts(shoal, of_patches)[:4] == ["0", "0.3333", "0.6667", "1"]
    assert svg_texts(shoal, of_patches, "--size", 100) == []
    assert len(svg_texts(shoal, "  dots:\n    label: id\n", dots=3)) == 3
    assert svg_texts(shoal, "  dots:\n    label: id\n", dots=5000) == []


def test_a_label_is_dark_on_a_light_picture(shoal):
    draw(shoal, "m.png", '  patches:\n    label: "W"\n', "--background", "white", dots=0)
    with Image.open(shoal.folder / "m.png") as picture:
        darkest, lightest = picture.convert("L").getextrema()
    assert darkest < 128
    assert lightest == 255


def test_a_film_can_start_after_a_burn_in(shoal, render):
    render("late.gif", "--from", 9, "--every", 4)
    with Image.open(shoal.folder / "late.gif") as film:
        assert film.n_frames == len([9, 13, 17, 20])
        assert film.convert("RGB").getpixel((95, 50)) == (255, 0, 0)
        assert film.convert("RGB").getpixel((50, 50)) == (0, 0, 0)


def test_a_bad_background_or_first_frame_is_refused(shoal, render):
    assert "did you mean `white`?" in render("m.png", "--background", "whit", status=2).stderr
    assert "--steps ends the run at tick 20" in render("m.gif", "--from", 21, status=2).stderr
    assert not list(shoal.folder.glob("m.[pg][ni][gf]"))
