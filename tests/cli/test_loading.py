"""--load on tables as trackers write them: read rightly, or refused with the place."""

import csv
import io

import pytest

FISH = """
world:
  size: 100, 100
pets:
  fish:
    velocity: vector
    range: number
  sharks:
setup:
  create sharks 1
"""


@pytest.fixture
def load(shoal):
    def run(content, model=FISH, status=0):
        (shoal.folder / "fish.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        words = ["run", shoal.write("m.pet", model), "--steps", 0, "--load", "fish=fish.csv"]
        return shoal(*words, "--agents", "pets.csv", "--force", status=status).stderr

    return run


def fish(shoal, *columns):
    rows = csv.DictReader(io.StringIO(shoal.read("pets.csv")))
    return [tuple(row[name] for name in columns) for row in rows if row["breed"] == "fish"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "frame,particle,x,y\n0,0,10,20\n0,1,30,40\n1,0,11,20\n",
            "row 4, column 1 (`frame`): this is `1`, but row 2",
        ),
        (
            "# framerate: 25\n\n# PersID\tFrame\tX\tY\n1\t98\t4.5\t1\n1\t99\t4.6\t1\n",
            "row 5, column 2 (`Frame`)",
        ),
        ("Time (s),x,y\n0.1,1,1\n0.2,1,1\n", "column 1 (`Time (s)`)"),
        ("x,y,t_ms\n1,1,0\n1,1,40\n", "keep the rows of one moment"),
        ("TRACK_ID,POSITION_X\n4,1\n4,2\n", "`4` is also in row 2"),
        ("id,time,extra,x,y,volume\n1,0,10,20,30\n", "row 2, column 6 (`volume`): this row fills 5 of"),
        ("breed,x,y\nfish,1,1\n,2,2\n", "row 3, column 1 (`breed`): this cell is empty"),
        ("breed,x,y\nfish,1,1\nfsh,3,3\n", "`fsh` is not a breed of the model; did you mean `fish`?"),
        ("x_px,x_mm,y\n1,2,3\n", "column 2 (`x_mm`): this is a second column for `x`"),
        ("head_x,head_y,vx\n1,2,3\n", "if `head_x` and `head_y` are the position"),
        ("x,y\n1,inf\n", "row 2, column 2 (`y`): `y` must be finite"),
    ],
)
def test_what_would_be_misread_is_refused(load, content, message):
    assert message in load(content, status=2)


@pytest.mark.parametrize(
    "content",
    [
        "X_mm,Y_mm,velocity_x\n10,20,1\n",
        "x/m,y/m,vx (m/s)\n10,20,1\n",
        "pos_x;pos_y;v_x_cm_s\n10;20;1\n",
        "X#wcentroid (cm),Y#wcentroid (cm),VX\n10,20,1\n",
        "x_px,x,y,vx,velocity.x\n500,10,20,7,1\n",
        "frame,breed,x,y,velocity.x,\n7,FISH,10,20,1\n8,sharks,,,\n",
    ],
)
def test_trackers_names_are_understood(shoal, load, content):
    load(content)
    assert fish(shoal, "x", "y", "velocity.x") == [("10", "20", "1")]


@pytest.mark.parametrize(
    "name", ["heading (rad)", "Heading [radians]", "heading_rad", "heading (in rad, ccw)"]
)
def test_a_heading_in_radians_is_converted(shoal, load, name):
    load(f"x;{name}\n1;3.141592653589793\n1;-1.5707963267948966\n")
    assert fish(shoal, "heading") == [("180",), ("270",)]


def test_a_heading_that_only_looks_like_radians_gets_a_warning(shoal, load):
    rows = "0.1\n1.2\n2.3\n3.4\n6.2\n"
    assert "looks like radians" in load("heading\n" + rows)
    assert fish(shoal, "heading")[0] == ("0.1",)
    assert "radians" not in load("heading (deg)\n" + rows) + load("heading\n" + rows + "90\n")


def test_what_agents_wrote_loads_again(shoal, load):
    model = FISH.replace("range: number", "range: number\n    tick: number\n    breed: boolean")
    setup = "  create fish 2:\n    range := (id - 1.5) / 0\n    tick := 7 + id\n    breed := id = 1\n"
    shoal("run", shoal.write("m.pet", model + setup), "--steps", 0, "--agents", "written.csv")
    load(shoal.read("written.csv"), model)
    assert fish(shoal, "range", "field.tick", "field.breed") == [("-inf", "8", "true"), ("inf", "9", "false")]


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-8", "utf-16-le"])
def test_a_japanese_table_fills_a_japanese_field(shoal, load, encoding):
    model = FISH.replace("range: number", "体長: number\n    状態: 泳ぐ | 休む")
    load("x,体長,状態,名前\n1,3.5,休む,めだか\n".encode(encoding), model)
    assert fish(shoal, "体長", "状態") == [("3.5", "休む")]
