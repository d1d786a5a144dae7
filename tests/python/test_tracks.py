"""Tracks from files as trackers write them, from tables and arrays, and from runs."""

import io
import random

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

from shoal import InputError, Model, ModelWarning, Simulation, Topology, Tracks, polarization, sweep

# Two animals in three frames. The second is lost in the middle one.
ROWS = [(10, 1, 1.5, 2), (10, 2, 7, 8.25), (12, 1, 2.5, 2), (14, 1, 2.5, 5), (14, 2, 9, 9)]


def lines(form, rows=ROWS):
    return "".join(
        form.format(frame=frame, id=id_, x=x, y=y, n=n) + "\n" for n, (frame, id_, x, y) in enumerate(rows)
    )


TIDY = "frame,id,x,y\n" + lines("{frame},{id},{x},{y}")
TRACKMATE = """LABEL,ID,TRACK_ID,QUALITY,POSITION_X,POSITION_Y,POSITION_Z,POSITION_T,FRAME
Label,Spot ID,Track ID,Quality,X,Y,Z,T,Frame
Label,Spot ID,Track ID,Quality,X,Y,Z,T,Frame
,,,(quality),(micron),(micron),(micron),(sec),
""" + lines("ID{n},{n},{id},3.5,{x},{y},0.0,0.{frame},{frame}")
DEEPLABCUT = """scorer,net,net,net,net,net,net,net,net,net,net,net,net
individuals,1,1,1,1,1,1,2,2,2,2,2,2
bodyparts,snout,snout,snout,tail,tail,tail,snout,snout,snout,tail,tail,tail
coords,x,y,likelihood,x,y,likelihood,x,y,likelihood,x,y,likelihood
10,1.5,2,0.9,0,0,1,7,8.25,0.8,1,1,1
12,2.5,2,0.9,0,0,1,,,,1,1,1
14,2.5,5,0.9,0,0,1,9,9,0.7,1,1,1
"""


@pytest.fixture
def read(tmp_path):
    def from_text(content, **options):
        (path := tmp_path / "fish.csv").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return Tracks.read(path, **options)

    return from_text


def rows_of(tracks):
    return list(tracks.to_frame()[["frame", "id", "x", "y"]].itertuples(index=False, name=None))


@pytest.mark.parametrize(
    "content",
    [
        TIDY,
        TIDY + "12,2,,\n12,3,NaN,NaN\n12,4,inf,-inf\n14,5,NA,3\n14,6,#N/A,#N/A\n",
        TIDY.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("utf-8-sig"),
        TIDY.upper().replace(",", "\t").encode("utf-16"),
        "Fish in x and y\n\n" + TIDY + "# the tracker's last word, \"unclosed\n",
        ",y,x,mass,frame,particle\n" + lines("{n},{y},{x},5,{frame}.0,{id}.0", ROWS[::-1]),
        '"","frame_idx","track","X_mm","Y_mm"\n' + lines('"{n}",{frame},"{id}",{x},{y}'),
        "# a corridor\n#geometry: g.xml\n\n# PersID\tFrame\tX\tY\n" + lines("{id}\t{frame}\t{x}\t{y}"),
        "# id frame x/m y/m\n" + lines("  {id}   {frame}\t{x} {y} "),
        "id frame x (m) y (m)\n" + lines("{id} {frame} {x} {y}"),
        "# frame,id,x,y\n" + lines("{frame:.6e} {id:.6e} {x:.6e} {y:.6e}"),
        "frame,time,id,X#wcentroid (cm),Y#wcentroid (cm)\n" + lines("{frame},0.{frame},{id},{x},{y}"),
        "tick,id,x,y,z\n-,-,cm,cm,cm\n" + lines("{frame},{id},{x},{y},"),
        TIDY.replace("y\n", "y\n-,,body lengths,-\n"),
        TRACKMATE,
    ],
)
def test_trackers_files_are_read_as_a_tidy_one_is(read, content):
    tracks = read(content)
    assert rows_of(tracks) == ROWS
    assert (tracks.frames.tolist(), tracks.ids.tolist()) == ([10, 12, 14], [1, 2])
    assert list(tracks.to_frame().columns[:6]) == ["frame", "id", "x", "y", "velocity.x", "velocity.y"]


@pytest.mark.parametrize(
    ("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8"), ("\r\n", "cp1252")]
)
def test_a_file_that_is_large_enough_to_be_mapped_is_read_as_a_small_one_is(read, line_end, encoding):
    small = "frame;id;x;y;note\n" + lines('{frame};{id};{x};{y};"é\n{n}"') + "#\n\n16;1;3;3;last\n"
    large = small + f"# {'filler ' * 1000}\n" * 5000
    saved = large.replace("\n", line_end).encode(encoding)
    assert len(saved) > 32 << 20
    assert_frame_equal(read(saved).to_frame(), read(small).to_frame())
    with pytest.raises(InputError, match=r"row 9, column 4 \(`y`\): `far` is not a number"):
        read(saved.replace(b"3;last", b"far;last"))


def test_a_body_part_must_be_chosen(read):
    with pytest.raises(InputError, match=r'`snout_x`, .*`tail_y`.*\n.*x="snout_x", y="snout_y"'):
        read(DEEPLABCUT)
    tracks = read(DEEPLABCUT, x="snout_x", y="snout.y")
    assert rows_of(tracks) == ROWS and tracks.at(14)["snout_likelihood"].tolist() == [0.9, 0.7]
    table = pd.read_csv(io.StringIO(DEEPLABCUT), header=[0, 1, 2, 3], index_col=0)
    assert rows_of(Tracks.from_frame(table, x="snout_x", y="snout_y")) == ROWS
    with pytest.raises(InputError, match=r"row 7, column 9 \(`2 snout_y`\): `nine` is not a number"):
        read(DEEPLABCUT.replace("9,9,0.7", "9,nine,0.7"), x="snout_x", y="snout_y")


def test_one_animal_with_one_body_part_needs_no_choice(read):
    tracks = read("scorer,net,net,net\nbodyparts,head,head,head\ncoords,x,y,likelihood\n0,1,2,1\n1,3,4,1\n")
    assert rows_of(tracks) == [(0, 0, 1, 2), (1, 0, 3, 4)]


@pytest.mark.parametrize(
    ("above", "options", "speed"),
    [
        ("", {}, 0.5),
        ("", {"fps": 40}, 20),
        ("# framerate: 25.00\n", {}, 12.5),
        ("# framerate: 25\n", {"fps": 40}, 20),
        ("# filmed at 30 fps, 100 fish\n", {}, 15),
        ("# FPS=29,5\n", {}, 14.75),
        ("# from tank_50fps.avi\n", {}, 0.5),
    ],
)
def test_velocities_are_in_seconds_if_the_frame_rate_is_known(read, above, options, speed):
    assert_array_equal(read(above + TIDY, **options).at(10)["velocity.x"], [speed, np.nan])


@pytest.mark.parametrize(("name", "step", "speed"), [("time", 0.25, 4), ("t (ms)", 250, 4), ("t", 2, 15)])
def test_a_column_of_times_is_not_divided_by_the_frame_rate(read, name, step, speed):
    content = f"{name},x,y\n0,0,0\n{step},1,0\n"
    for tracks in (read(content, fps=30), Tracks.from_frame(pd.read_csv(io.StringIO(content)), fps=30)):
        assert tracks.at(0)["velocity.x"].item() == speed


def test_a_files_own_velocities_are_kept(read):
    tracks = read("frame,id,x,y,v_x,VY (cm/s)\n0,0,0,0,3,4\n0,1,1,1,inf,inf\n1,0,9,9,,\n", fps=10)
    assert_array_equal(tracks.to_frame()["velocity.x"], [3, np.nan, np.nan])
    assert_array_equal(polarization(tracks), [1, np.nan])
    named = read("x,y,u,w\n0,0,3,4\n", columns={"velocity.x": "u", "velocity.y": "w"})
    assert named.at(0)["velocity.y"].item() == 4


def test_a_frame_in_which_all_were_lost_still_counts(read):
    tracks = read("frame,id,x,y\n0,0,0,0\n1,0,,\n2,0,4,0\n")
    assert tracks.frames.tolist() == [0, 1, 2] and tracks.at(1).empty
    assert tracks.to_frame()["velocity.x"].isna().all()


def test_other_columns_and_names_are_kept(read):
    content = "frame,track,x,y,score,seen,breed\n0,Ada,1,1,0.5,TRUE,Angus\n0,,5,5,,true,\n"
    content += "0,Bo,2,2,,false,Jersey\n"
    with pytest.warns(ModelWarning, match="1 rows have no `track`"):
        table = read(content).to_frame()
    assert table["id"].tolist() == ["Ada", "Bo"] and table["breed"].tolist() == ["Angus", "Jersey"]
    assert table["seen"].tolist() == [True, False] and table["score"].isna().tolist() == [False, True]


def test_a_row_of_totals_gets_a_warning(read):
    with pytest.warns(ModelWarning, match="`Total` is taken for an animal"):
        read(TIDY + "60,Total,22.5,26.25\n")


def test_rows_with_no_ids_are_measured_but_not_followed(read):
    with pytest.warns(ModelWarning, match="has no ids"):
        tracks = read("frame,x,y\n" + lines("{frame},{x},{y}"))
    assert len(tracks.ids) == 5 and tracks.to_frame()["velocity.x"].isna().all()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("t,bird,east,north\n0,1,2,3\n", {}, r'`east` and `north`.*x="NAME", y="NAME"'),
        ("frame,bird,x,y\n" + lines("{frame},{id},{x},{y}"), {}, r'`bird`.*\n.*id="NAME"'),
        (
            "picture,id,x,y\n" + lines("{frame},{id},{x},{y}"),
            {},
            r'row 4, column 2 \(`id`\): `1` is also in row 2.*frame="',
        ),
        (TIDY + "12,1,0,0\n", {}, r"row 7, column 2 \(`id`\): `1` is also in row 4, in the same frame"),
        ("frame,id,track,x,y\n0,0,0,0,0\n", {}, r'the id could be `id` or `track`.*id="id"'),
        ("frame,x_px,x_mm,y\n0,1,2,3\n", {}, r'second column for `x`.*x="x_px"'),
        ("frame,id,x\n0,0,0\n", {}, "no column is `y`"),
        (TIDY, {"x": "east"}, r'x="east": .* has no column `east`; its columns are `frame`'),
        (TIDY, {"columns": {"speed": "x"}}, "no column can fill `speed`"),
        (TIDY + "16,1,left,2\n", {}, r"row 7, column 3 \(`x`\): `left` is not a number"),
        (TIDY + ",1,2,2\n", {}, r"row 7, column 1 \(`frame`\): this cell is empty"),
        (TIDY + "16,1,2\n", {}, "row 7, column 4"),
        ("frame,id,x,y\n0,0,,\n", {}, "No row has a whole position"),
        ("frame,id,x,y\n", {}, "no rows"),
        ("1,2,3,4\n5,6,7,8\n", {}, "Give it a first row that names its columns"),
        ("", {}, "no header"),
        (TIDY, {"fps": 0}, "`fps` must be more than 0"),
    ],
)
def test_what_is_unclear_is_refused_with_the_way_out(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


def test_a_missing_frame_is_named_with_its_neighbours(read):
    with pytest.raises(InputError, match="no frame 11 .* from 10 to 14; the nearest are 10 and 12"):
        read(TIDY).at(11)


def test_a_large_file_is_read_in_pieces_with_every_bit(read):
    """It has text that starts late, and line breaks in quotes, at which a piece must not end."""
    generator = random.Random(1)
    cells = [f"{generator.uniform(-1, 1) * 10 ** generator.randint(0, 9):.{n % 18}f}" for n in range(90_000)]
    for remark in ("late", '"' + "a\n" * 400_000 + '"'):
        rows = [
            f"{n % 300},{n // 300},{cell},0,{remark if n == 50_000 else n}\n" for n, cell in enumerate(cells)
        ]
        table = read("frame,id,x,y,remark\n" + "".join(rows)).to_frame().sort_values(["id", "frame"])
        assert table["x"].tolist() == [float(cell) for cell in cells]
        assert table["remark"].iloc[[7, 50_000]].tolist() == ["7", remark.strip('"').strip()]
    with pytest.raises(InputError, match=r"row 90002, column 3 \(`x`\)"):
        read("frame,id,x,y,remark\n" + "".join(rows) + "0,-1,oops,0,\n")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_that_is_large_enough_to_map_is_read_alike(read, line_end):
    padding = ("# " + "é" * 5000 + "\n") * 3500
    assert rows_of(read((TIDY + padding).replace("\n", line_end))) == ROWS


def test_a_dataframe_is_understood_as_its_file_is(read):
    for content in (
        TIDY + "12,2,,\n",
        "POSITION_X,POSITION_Y,TRACK_ID,FRAME,mass\n" + lines("{x},{y},f{id},{frame},1.5"),
    ):
        expected = read(content, fps=5).to_frame()
        table = pd.read_csv(io.StringIO(content))
        for given in (table, table.set_index(list(table.columns[-2:])), expected):
            assert_frame_equal(Tracks.from_frame(given, fps=5).to_frame(), expected)
    with pytest.raises(InputError, match="positions 0 and 5 have the same animal"):
        Tracks.from_frame(pd.read_csv(io.StringIO(TIDY + "10,1,0,0\n")))
    with pytest.raises(InputError, match="column `x`, position 1: 'left' is not a number"):
        Tracks.from_frame(pd.DataFrame({"x": [1, "left"], "y": [1, 2]}))


def test_dates_count_seconds():
    times = pd.to_datetime(["2020-01-01 12:00", "2020-01-01 12:01"])
    tracks = Tracks.from_frame(pd.DataFrame({"timestamp": times, "x": [0, 30], "y": 0}))
    assert tracks.frames.tolist() == [0, 60] and tracks.at(0)["velocity.x"].item() == 0.5


def test_an_array_has_gaps_where_it_is_nan_or_masked():
    positions = np.array([[[1.5, 2], [7, 8.25]], [[2.5, 2], [np.nan, 0]], [[2.5, 5], [9, 9]]])
    masked = np.ma.array(np.nan_to_num(positions), mask=np.isnan(positions))
    for given in (positions, masked, positions.tolist()):
        assert rows_of(Tracks.from_array(given, frames=[10, 12, 14], ids=[1, 2])) == ROWS
    with pytest.raises(InputError, match=r"shape \(frames, animals, 2 or 3\), not \(2, 2\)"):
        Tracks.from_array(positions[0])


@pytest.mark.parametrize("name", ["pets.csv", "pets.h5"])
def test_a_runs_own_file_is_what_record_gives(shoal, samples, name):
    shoal("run", samples / "herd.pet", "--seed", 3, "--steps", 7, "--every", 2, "--agents", name)
    made = Simulation(samples / "herd.pet", 3).record(7, every=2, breed="goats")
    assert made.frames.tolist() == [0, 2, 4, 6, 7] and made.topology == Topology(
        [(-0.5, 5.5), (-0.5, 3.5)], "wrap"
    )
    found = Tracks.read(shoal.folder / name, breed="goats").to_frame()
    for column in ("frame", "id", "x", "y", "velocity.x", "mass", "state", "tagged", "home"):
        assert found[column].tolist() == made.to_frame()[column].tolist()
    with pytest.raises(InputError, match='`goats` and `dogs`; choose one, as in breed="goats"'):
        Tracks.read(shoal.folder / name)


def test_a_recording_goes_on_with_the_run():
    sim, twin = Simulation("tank", 1), Simulation("tank", 1)
    first, second = sim.record(3), sim.record(4, every=5)
    twin.step(7)
    assert (first.frames.tolist(), second.frames.tolist()) == ([0, 1, 2, 3], [3, 5, 7])
    assert sim.digest == twin.digest
    assert_array_equal(second.at(7)[["x", "y"]], twin.pets["fish"].position)


def test_a_frame_loads_into_a_simulation_as_its_file_does(read, tmp_path):
    tracks = read(TIDY)
    by_table = Simulation("tank", 1, load={"fish": tracks.at(12)})
    by_file = Simulation("tank", 1, load={"fish": tmp_path / "fish.csv"}, frame=12)
    assert by_table.digest == by_file.digest
    assert_allclose(by_table.pets["fish"].to_frame()[["x", "y", "heading"]], [[2.5, 2, 90]])

    runs = sweep("tank", {"speed": [1, 2]}, load={"fish": tracks.at(10)}, steps=3, seed=1)
    again = Simulation("tank", int(runs["seed"][1]), {"speed": 2}, load={"fish": tracks.at(10)})
    assert again.run(3)["order"].iloc[-1] == runs["order"][1]


def test_a_table_with_lists_and_enums_loads_whole():
    model = Model("world:\n  size: 9, 9\npets:\n  ants:\n    path: list of number\n    mood: calm | wild\n")
    table = pd.DataFrame(
        {"x": [1 / 3, 2], "path": [np.arange(2000) / 7, np.empty(0)], "mood": ["wild", "calm"]}
    )
    with pytest.warns(ModelWarning, match="not loaded: `colour`"):
        ants = Simulation(model, load={"ants": table.assign(colour="red")}).pets["ants"]
    assert (ants.x[0], ants.mood.tolist()) == (1 / 3, ["wild", "calm"])
    assert_array_equal(ants.path[0], table["path"][0])


def test_whole_tracks_do_not_load(read, tmp_path):
    with pytest.raises(InputError, match=r"tracks\.at\("):
        Simulation("tank", load={"fish": read(TIDY)})
    with pytest.raises(InputError, match="choose a frame with `frame=`"):
        Simulation("tank", load={"fish": tmp_path / "fish.csv"})
    with pytest.raises(InputError, match="the model has no breed `fsh`; did you mean `fish`"):
        Simulation("tank", load={"fsh": {"x": [1]}})
