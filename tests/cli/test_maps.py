"""--map, which fills a patch field before setup."""

import hashlib
import io
import json
import shutil
import struct
import zlib

import h5py
import pytest
from PIL import Image

LAND = """world:
  x: 1..3
  y: 1..2
params:
  rain: number = 1
patches:
  height: number = 5
  blocked: boolean
  wet: boolean = true
  cover: grass | wood | rock = wood
  flow: vector
  seeds: number[2]
  owner: cows
pets:
  cows:
memory:
  first-total: number = sum patches report (height)
  seen: number
monitors:
  total: number = rain * (sum patches report (height))
  at-first: number = first-total
  in-setup: number = seen
setup:
  seen := count patches where (blocked)
"""
COUNTING = [[1, 2, 3], [4, 5, 6]]
GRID = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1\n"
FEW_RUNS = ["--vary", "rain=1,2", "--seeds", 2, "--steps", 1, "--out", "out.csv"]


@pytest.fixture(autouse=True)
def land(shoal):
    shoal.write("land.pet", LAND)


def put(shoal, name, content):
    (shoal.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def mapped(shoal, field, name, content):
    """The field's rows from the top, and what was said."""
    words = ["--map", f"{field}={put(shoal, name, content)}", "--save", "end.h5", "--force", "--reference"]
    said = shoal("run", "land.pet", "--seed", 1, "--steps", 0, *words).stderr
    with h5py.File(shoal.folder / "end.h5") as file:
        return file["tables/1 patches"][field][:].reshape(2, 3)[::-1].tolist(), said


def refusal(shoal, *maps):
    words = [word for each in maps for word in ("--map", each)]
    done = shoal("run", "land.pet", "--seed", 1, "--reference", "--out", "rows.csv", *words, status=2)
    assert not (shoal.folder / "rows.csv").exists()
    return done.stderr


def picture(mode, pixels, convert=None, **options):
    image = Image.new(mode, (3, 2))
    image.putdata(pixels)
    saved = io.BytesIO()
    (image.convert(convert) if convert else image).save(saved, **{"format": "png"} | options)
    return saved.getvalue()


def raw_png(width, height, data=b"", depth=8, color_type=0, interlace=0):
    """For the kinds that Pillow does not write."""
    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlace)
    chunks = [b"IHDR" + header, b"gAMA" + struct.pack(">I", 45455), b"IDAT" + zlib.compress(data), b"IEND"]
    framed = [
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize("back_end", [[], ["--reference"]])
def test_a_map_replaces_the_default_and_memory_and_setup_see_it(shoal, back_end):
    maps = [
        "--map",
        f"height={put(shoal, 'h.csv', '1,2,3')}",
        "--map",
        f"blocked={put(shoal, 'b.txt', '#.#')}",
    ]
    assert shoal("run", "land.pet", "--steps", 1, *maps, *back_end).stdout.splitlines()[-1] == "1,12,12,4"


def test_a_map_gives_the_bits_of_a_setup_that_does_the_same(shoal):
    model = (
        "world:\n  x: 1..40\n  y: 1..40\npatches:\n  source: boolean\n  heat: number\nsetup:\n  patches:\n{}"
        "    heat := random(9)\nstep together:\n  patches:\n    heat += count neighbors8 where (source)\n"
    )
    by_setup = shoal.write("by-setup.pet", model.format("    source := px <= 20 and py > 20\n"))
    by_map = shoal.write("by-map.pet", model.format(""))
    shoal("run", by_setup, "--seed", 1, "--steps", 3, "--report", "a.json")
    corner = put(shoal, "corner.txt", "#.\n..\n")
    shoal("run", by_map, "--seed", 1, "--steps", 3, "--report", "b.json", "--map", f"source={corner}")
    plain, report = json.loads(shoal.read("a.json")), json.loads(shoal.read("b.json"))
    assert report["digest"] == plain["digest"]
    assert report["map_sha256"] == {"source": hashlib.sha256(b"#.\n..\n").hexdigest()}
    assert "map_sha256" not in plain


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.csv", "1,2,3\n4,5,6"),
        ("M.CSV", "\ufeff1, 2, 3\r\n\r\n4, 5, 6\r\n\r\n"),
        ("m.csv", "1\t2\t3\r\n4\t5\t6\r\n".encode("utf-16")),
        ("m.csv", "sep=;\n1,0;2,0;3,0\n4;5;6\n"),
        ("m.csv", '"1,0","2","3"\n"4","5","6"\n'),
        ("m.csv", "1,2,3,,\n4,5,6,\n,,,,\n"),
        ("m.csv", "1,2,3\t\n4,5,6\t\n"),
        ("m.csv", "# heights, in metres\n1.0e+00 2.0e+00 3.0e+00\n 4  5  6\n"),
        ("m.csv", ",0,1,2\n0,1,2,3\n1,4,5,6\n"),
        ("m.csv", '"","V1","V2","V3"\n"1",1,2,3\n"2",4,5,6\n'),
        ("m.csv", '"V1","V2","V3"\n1,2,3\n4,5,6\n'),
        ("m.asc", GRID + "1 2 3\n4 5 6\n"),
        (
            "m.ASC",
            "\ufeffNROWS\t2\r\nDX 1,5\r\nXLLCENTER 0\r\nNCols 3\r\nDY 2\r\n\r\n 1,0 2 3 \r\n4 5 6\r\n\r\n",
        ),
        ("m.asc", GRID + "1 2\n3\n4 5\n6\n"),
        ("m.asc", (GRID + "1 2 3 4\n5 6").encode("utf-16")),
    ],
)
def test_numbers_are_read_however_they_were_saved(shoal, name, content):
    assert mapped(shoal, "height", name, content) == (COUNTING, "")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.csv", "0,,\n,2,\n"),
        ("m.csv", "0,NA,nan\n#N/A,2,NaN\n"),
        ("m.asc", GRID + "0 -1 -1.0\n-1 2 -1\n"),
        ("m.asc", "ncols 3\nnrows 2\n0 -9999 -9999\n-9999 2 -9999\n"),
        ("m.asc", "ncols 3\nnrows 2\nnodata_value nan\n0 nan nan\nnan 2 -nan\n"),
        (
            "m.asc",
            "ncols 3\nnrows 2\nnodata_value -3.4028234663852886e+38\n0 x x\nx 2 x\n".replace(
                "x", "-3.402823e38"
            ),
        ),
    ],
)
def test_a_cell_with_no_data_leaves_the_default(shoal, name, content):
    assert mapped(shoal, "height", name, content) == ([[0, 5, 5], [5, 2, 5]], "")
    assert mapped(shoal, "wet", name, content)[0] == [[False, True, True], [True, True, True]]


def test_booleans_enums_and_axes_take_numbers(shoal):
    assert mapped(shoal, "blocked", "m.csv", "0,-1,0.1\nFALSE,True,0\n")[0] == [[0, 1, 1], [0, 1, 0]]
    assert mapped(shoal, "cover", "m.csv", "0,2,NA\n2,1,0\n")[0] == [[0, 2, 1], [2, 1, 0]]
    assert mapped(shoal, "flow.y", "m.csv", "1,2,3\n4,5,6\n")[0] == COUNTING


@pytest.mark.parametrize(
    "content",
    [
        "#.#\n#..\n",
        "# #\n#\n\n",
        "# #  \n# \n \n",
        "\n#.#  \n#..\n \n",
        "\ufeff#é#\r\n#魚🐟",
        "#e\u0301#\n#ab\n",
        "# #\r\n#  \r\n".encode("utf-16"),
    ],
)
def test_a_drawing_is_true_at_each_hash(shoal, content):
    assert mapped(shoal, "blocked", "m.txt", content) == ([[1, 0, 1], [1, 0, 0]], "")


def test_a_drawing_gives_a_number_0_and_not_its_default(shoal):
    assert mapped(shoal, "height", "m.txt", "# #\n#\n")[0] == [[1, 0, 1], [1, 0, 0]]


GREYS = [0, 51, 102, 153, 204, 255]


@pytest.mark.parametrize(
    "content",
    [
        *(picture("L", GREYS, mode) for mode in ["L", "LA", "P", "RGB", "RGBA"]),
        picture("I;16", [257 * grey for grey in GREYS]),
        raw_png(3, 2, bytes([0, 0, 0, 102, 0, 51, 0, 153, 204, 255]), interlace=1),
    ],
    ids=["grey", "grey and alpha", "palette", "RGB", "RGBA", "16 bits", "interlaced"],
)
def test_a_picture_gives_brightness_and_dark_is_true(shoal, content):
    assert mapped(shoal, "height", "m.PNG", content) == ([[0, 0.2, 0.4], [0.6, 0.8, 1]], "")
    assert mapped(shoal, "blocked", "m.png", content)[0] == [[1, 1, 1], [0, 0, 0]]


def test_a_picture_keeps_its_depth_and_colours_are_weighed(shoal):
    deep = raw_png(1, 1, b"\0" + struct.pack(">3H", 1001, 1001, 1001), depth=16, color_type=2)
    assert mapped(shoal, "height", "m.png", deep)[0][0][0] == 1001 / 65535
    assert mapped(shoal, "height", "m.png", picture("1", [0, 1, 0, 1, 1, 0]))[0] == [[0, 1, 0], [1, 1, 0]]
    colours = picture("RGB", [(255, 0, 0), (0, 255, 0), (0, 0, 255)] * 2)
    assert mapped(shoal, "height", "m.png", colours)[0][0] == [0.299, 0.587, 0.114]


def test_a_transparent_pixel_has_no_data(shoal):
    faded = picture("LA", [(0, 0), (0, 127), (51, 128), (0, 255), (255, 0), (255, 255)])
    assert mapped(shoal, "height", "m.png", faded)[0] == [[5, 5, 0.2], [0, 5, 1]]
    for mode in ["L", "P"]:
        keyed = picture("L", GREYS, mode, transparency=0)
        assert mapped(shoal, "height", "m.png", keyed)[0][0] == [5, 0.2, 0.4]


def test_another_size_is_stretched_by_nearest_cell_with_a_note(shoal):
    large = "\n".join(",".join(str(10 * row + column) for column in range(1, 10)) for row in range(6))
    rows, said = mapped(shoal, "height", "m.csv", large)
    assert rows == [[12, 15, 18], [42, 45, 48]]
    assert said == "note: m.csv is 9 by 6 cells, and is stretched to the world's 3 by 2 patches\n"
    assert mapped(shoal, "height", "m.csv", "7\n8\n")[0] == [[7, 7, 7], [8, 8, 8]]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("m.txt", "1 0 1\n0 0 1\n", "m.txt has no `#`"),
        ("m.txt", "#.#\n#.\n", "row 2, column 3: this row has 2 cells and the longest has 3"),
        ("m.txt", "###\n#\t#\n", "row 2, column 2: a tab is one cell"),
        ("m.csv", "0,1,2,3\n5,5,5,5\n", "row 1: this is read as the top of the map, but looks like a header"),
        ("m.csv", "Heights,,\n,,\n1,2,3\n4,5,6\n", "m.csv: the rows above row 3 are taken for a title"),
        ("m.csv", "NA,NA\n", "no data in any cell"),
    ],
)
def test_a_doubtful_map_gets_a_warning(shoal, name, content, said):
    assert said in mapped(shoal, "height", name, content)[1]


WHOLE_PNG = picture("L", GREYS)
BAD_FILES = [
    ("m.tif", "1", "must end in .png, .asc, .csv or .txt, unlike `m.tif`"),
    ("m.png", "", "m.png is empty"),
    ("m.txt", "\ufeff \n", "m.txt is empty"),
    ("m.csv", ",,\n,,\n", "m.csv has no cells"),
    ("m.csv", "#.#\n#..\n", "row 1, column 1: `#.#` is not a number"),
    ("m.csv", WHOLE_PNG, "m.csv is not a text file"),
    ("m.csv", "1,2,3\n\n4,x,6\n", "m.csv, row 3, column 2: `x` is not a number"),
    (
        "m.csv",
        "a,b,c\n1,2,3\n",
        "m.csv, row 1, column 1: `a` is not a number; a map is a plain matrix",
    ),
    ("m.csv", "1,2,3\n4,5\n", "m.csv, row 2, column 3: this row has 2 cells, but row 1 has 3"),
    ("m.csv", "1,2,3\n4,5,6,7\n", "m.csv, row 2, column 4: this row has 4 cells, but row 1 has 3"),
    ("m.csv", '1,"2\n3,4\n', "row 1, column 2: this cell's quotes are never closed"),
    ("m.csv", "1,5;2.5\n", "row 1, column 2: `2.5` has `.` as its decimal mark"),
    ("m.csv", "1;1.234\n", "row 1, column 2: `1.234` could be 1234 or 1.234"),
    ("m.txt", GRID + "1 2 3\n4 5 6\n", "m.txt is an ESRI grid, so its name must end in .asc"),
    ("m.asc", "1 2 3\n", "m.asc has no `ncols` in its header"),
    (
        "m.asc",
        "ncols 3\nnrow 2\n",
        "line 2: `nrow` is no part of an ESRI grid's header; did you mean `nrows`?",
    ),
    ("m.asc", "ncols\nnrows 2\n", "line 1: `ncols` has no value"),
    ("m.asc", "ncols 3\nNCOLS 2\n", "line 2: `ncols` is given twice"),
    ("m.asc", "ncols 2.5\nnrows 2\n", "`ncols` must be a whole number"),
    ("m.asc", GRID + "1 2 3\n4 x 6\n", "m.asc, row 2, column 2: `x` is not a number (line 8)"),
    (
        "m.asc",
        GRID + "1 2\n4 5 6\n",
        "m.asc, row 1, column 3: this row has 2 cells, but `ncols` is 3 (line 7)",
    ),
    ("m.asc", GRID + "1 2 3\n", "row 2, column 1: the file has 3 cells, but `ncols` 3 and `nrows` 2 make 6"),
    ("m.asc", GRID + "1 2 3\n" * 3, "row 3, column 1: the file has 9 cells"),
    ("m.asc", "ncols 4294967296\nnrows 4294967296\n1\n", "at most as many cells as 8192 by 8192"),
    ("m.txt", "#" * 9000 + "\n#" * 9000, "at most as many cells as 8192 by 8192"),
    ("m.png", raw_png(2**31 - 1, 2**31 - 1), "at most as many cells as 8192 by 8192"),
    ("m.png", picture("L", GREYS, format="jpeg"), "m.png is not a PNG inside"),
    ("m.png", WHOLE_PNG[:-20], "m.png is damaged: it is cut short"),
    ("m.png", WHOLE_PNG[:20] + b"\1" + WHOLE_PNG[21:], "m.png is damaged: IHDR: CRC error"),
    ("m.png", raw_png(3, 2, b"\0abc"), "m.png is damaged: Not enough image data"),
]


@pytest.mark.parametrize(("name", "content", "said"), BAD_FILES, ids=range(len(BAD_FILES)))
def test_a_bad_file_is_refused_with_its_place_and_cause(shoal, name, content, said):
    assert said in refusal(shoal, f"height={put(shoal, name, content)}")


@pytest.mark.parametrize(
    ("maps", "said"),
    [
        (["hieght=m.csv"], "no patch field `hieght` for m.csv to fill; did you mean `height`?"),
        (["flow=m.csv"], "give one map to `flow.x` and one to `flow.y`"),
        (["seeds=m.csv"], "`seeds` is a list or an array"),
        (["owner=m.csv"], "`owner` is a reference"),
        (["cover=m.csv"], "m.csv, row 1, column 3: `cover` is from 0 for `grass` to 2 for `rock`, not 3"),
        (["cover=m.png"], "`cover` is an enum, and m.png gives only brightness"),
        (["height=m.csv", "height=m.png"], "--map names `height` twice"),
        (["height=gone.csv"], "cannot read gone.csv: No such file"),
        (["m.csv"], "--map needs FIELD=FILE"),
        (["height="], "--map needs FIELD=FILE"),
    ],
)
def test_a_map_that_does_not_suit_is_refused(shoal, maps, said):
    put(shoal, "m.csv", "1,2,3\n")
    put(shoal, "m.png", WHOLE_PNG)
    assert said in refusal(shoal, *maps)


def test_a_continuous_world_takes_no_map_and_no_output_replaces_one(shoal):
    option = ["--map", f"height={put(shoal, 'm.csv', '1')}"]
    assert "this world is continuous" in shoal("run", "boids", *option, status=2).stderr
    assert "is an input" in shoal("run", "land.pet", *option, "--out", "m.csv", "--force", status=2).stderr


def test_render_and_bench_take_maps(shoal):
    option = ["--steps", 0, "--map", f"state={put(shoal, 'm.csv', '0,1')}"]
    model = shoal.write(
        "m.pet",
        "patches:\n  state: boolean\n"
        "monitors:\n  share: number = (count patches where (state)) / (count patches)\n"
        'view:\n  patches:\n    color: if (state) then "#ffffff" else "#000000"\n',
    )
    done = shoal("bench", model, *option)
    assert json.loads(done.stdout)["share"] == pytest.approx(0.5, abs=0.05)
    assert done.stderr.count("stretched") == 1
    shoal("render", model, *option, "--size", 100, "--out", "m.png")
    image = Image.open(shoal.folder / "m.png").convert("L")
    assert image.getpixel((20, 50)) < 50 < 200 < image.getpixel((80, 50))


def test_a_requeued_job_goes_on_from_its_checkpoint_without_the_file(shoal):
    option = ["--map", f"height={put(shoal, 'm.csv', '1,2,3')}"]
    job = ["run", "land.pet", *option, "--save", "s.h5", "--resume", "s.h5", "--out", "rows.csv"]
    shoal(*job, "--steps", 1)
    (shoal.folder / "m.csv").unlink()
    shoal(*job, "--steps", 2)
    assert shoal.read("rows.csv").splitlines()[1:] == [f"{tick},12,12,0" for tick in range(3)]
    assert "--map comes before setup" in shoal("run", "--resume", "s.h5", *option, status=2).stderr


def test_a_sweep_records_its_maps_and_notes_a_stretch_once(shoal):
    put(shoal, "m.csv", "1,2,3")
    assert "did you mean" in shoal("sweep", "land.pet", *FEW_RUNS, "--map", "hieght=m.csv", status=2).stderr
    assert not list(shoal.folder.glob("out.*"))
    assert shoal("sweep", "land.pet", *FEW_RUNS, "--map", "height=m.csv").stderr.count("stretched") == 1
    assert [line.split(",")[5] for line in shoal.read("out.csv").splitlines()[1:]] == ["12", "12", "24", "24"]
    record = json.loads(shoal.read("out.csv.json"))
    assert record["format_version"] == 2
    assert record["maps"] == {"height": {"file": "m.csv", "sha256": hashlib.sha256(b"1,2,3").hexdigest()}}


def test_an_unfinished_sweep_of_format_2_goes_on_only_with_the_same_map(shoal, samples):
    shutil.copy(samples / "sweep-2.csv.partial", shoal.folder / "out.csv.partial")
    sweep = ["sweep", samples / "field.pet", *FEW_RUNS]
    assert "with --map height=field.csv" in shoal(*sweep, status=2).stderr
    edited = put(shoal, "field.csv", "1,2,3\n4,,7\n")
    assert "another map for `height`" in shoal(*sweep, "--map", f"height={edited}", status=2).stderr
    shutil.copy(samples / "field.csv", shoal.folder / "moved.csv")
    assert "2 of 4 runs are left" in shoal(*sweep, "--map", "height=moved.csv").stderr
    assert [line.split(",")[5] for line in shoal.read("out.csv").splitlines()[1:]] == ["21", "21", "42", "42"]


def test_a_sweep_that_began_without_a_map_takes_none(shoal, samples):
    shutil.copy(samples / "sweep-1.csv.partial", shoal.folder / "out.csv.partial")
    sweep = [
        "sweep",
        samples / "herd.pet",
        "--vary",
        "pace=1,2",
        "--seeds",
        2,
        "--steps",
        5,
        "--out",
        "out.csv",
    ]
    option = ["--map", f"trodden={samples / 'field.csv'}"]
    assert "with no map for `trodden`" in shoal(*sweep, *option, status=2).stderr
