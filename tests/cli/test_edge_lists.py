"""--load on edge lists as people save them: read rightly, or refused with the place."""

import csv
import io

import pytest

TOWN = """
pets:
  people:
    age: number
  dogs:
links:
  link friends between people:
    weight: number = 1
  link follows directed between people:
    source: boolean
    mood: warm | cold
    meetings: list of number
  link walks between people and dogs:
  link owns directed between people and dogs:
  link sees directed decay 3:
setup:
  create people 4:
    age := id
  create dogs 2
  connect-ring(friends, people, 1, 0)
"""
NAMED = 'Id,Label,age\nAda,x,0\n"Lee, Bo",x,1\n小林,x,2\n#rain,x,3\n'


@pytest.fixture
def load(shoal):
    """Loads the edge list before any files of pets, and gives what was said."""

    def run(content, breed="friends", status=0, **pets):
        (shoal.folder / "edges.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        words = [
            "run",
            shoal.write("m.pet", TOWN),
            "--steps",
            0,
            "--reference",
            "--load",
            f"{breed}=edges.csv",
        ]
        for name, text in pets.items():
            words += ["--load", f"{name}={shoal.write(f'{name}.csv', text)}"]
        return shoal(*words, "--links", "links.csv", "--agents", "pets.csv", "--force", status=status).stderr

    return run


def rows_of(shoal, name):
    return list(csv.DictReader(io.StringIO(shoal.read(name))))


def links(shoal, breed="friends", *fields):
    """Each as its ends and then those fields. A person is known by age, and a dog as `d0` or `d1`."""
    pets = rows_of(shoal, "pets.csv")
    names = {pet["id"]: pet["age"] for pet in pets}
    names |= {dog["id"]: f"d{n}" for n, dog in enumerate(pet for pet in pets if pet["breed"] == "dogs")}
    rows = [row for row in rows_of(shoal, "links.csv") if row["breed"] == breed]
    return [
        " ".join([names[row["end1"]], names[row["end2"]], *(row[name] for name in fields)]) for row in rows
    ]


@pytest.mark.parametrize(
    "content",
    [
        "end1,end2,weight\n0,2,2.5\n3,1,4\n",
        "\ufeffsource,target,weight\r\n0,2,2.5\r\n3,1,4\r\n",
        "Source\tTarget\tWeight\n0\t2\t2.5\n3\t1\t4\n".encode("utf-16"),
        "Who knows whom;;\n\nFROM;TO;Weight (kg)\n0;2,0;2,5\n;;\n3;1;4\n",
        "Source,Target,Type,Id,Label,Weight\n0,2,Undirected,0,,2.5\n3,1,Undirected,1,,4.0\n",
        ",target,source,weight\n0,2.0,0.0,2.5\n1,1.0,3.0,4.0\n",
        '"","from","to","weight"\n"1","0","2",2.5\n"2","3","1",4\n',
        '"from" "to" "weight"\n"0" "2" 2.5\n"3" "1" 4\n',
        "# source,target,weight\n0.000000000000000000e+00,2.000000000000000000e+00,2.5\n3,1,4\n",
        "# links from one to another\n# FromNodeId\tToNodeId\tweight\n0  2 2.5\n# more\n3\t1 4 # last\n",
        "% sym weighted\n#edges\n0 2 2.5\n3 1 4",
        "0,2,2.5\n3,1,4\n",
        "0;2;2,5;;\n3;1;4;;\n;;;;\n",
        "0 2 {'note': 'a, b: {c}', 'weight': 2.5}\n3 1 {'weight': np.float64(4.0)}\n",
        "0,2,{'weight': 2.5, 'on': [1, 2]}\n3,1,{'weight': 4}\n",
        "tick,breed,id,end1,end2,weight\n7,friends,0,0,2,2.5\n7,owns,1,0,4,\n7,friends,2,3,1,4\n",
    ],
)
def test_the_usual_forms_give_the_same_links(shoal, load, content):
    load(content)
    assert links(shoal, "friends", "weight") == ["0 2 2.5", "3 1 4"]


@pytest.mark.parametrize(
    "content",
    [
        "0 2 {}\n3 1 {}\n",
        "# Nodes: 4 Edges: 2\n# FromNodeId\tToNodeId\n0\t2\n3\t1\n",
        "# from to, once\n0 2\n3 1\n",
    ],
)
def test_a_field_with_no_column_gets_its_default(shoal, load, content):
    assert "has no column for `weight`, so the links get the default" in load(content)
    assert links(shoal, "friends", "weight") == ["0 2 1", "3 1 1"]


def test_notes_say_what_was_left_out(shoal, load):
    said = load("source,target,colour\n0,1,red\n1,0,red\n2,2,red\n")
    assert "2 of 3 rows made no link" in said and "not loaded: `colour`" in said
    assert links(shoal) == ["0 1"]
    assert "1 of 3 rows made no link" in load("0 1\n1 0\n0 1\n", "follows")
    assert "not loaded: `column 3`" in load("0 1 7\n", "follows")
    assert "column 3 is read as `weight`" in load("0 1 7\n")
    assert "has no rows of `friends`" in load("source,target\n")
    assert links(shoal) == []


def test_fields_of_every_kind_are_loaded(shoal, load):
    load(
        'end1,end2,source,mood,meetings\n0,1,TRUE,Cold,"[1, 2.5]"\n0,1,no,warm,[]\n1,0,no,warm,[3]\n',
        "follows",
    )
    assert links(shoal, "follows", "source", "mood", "meetings") == [
        "0 1 true cold [1, 2.5]",
        "1 0 false warm [3]",
    ]


@pytest.mark.parametrize(
    "content",
    [
        'from,to\nAda,"Lee, Bo"\n#rain,小林\n',
        '# who\nAda "Lee, Bo"\n#rain 小林\n',
        "Ada\tLee, Bo\n#rain\t小林\n",
    ],
)
def test_ends_may_be_the_names_in_a_file_of_pets(shoal, load, content):
    load(content, people=NAMED)
    assert links(shoal) == ["0 1", "3 2"]


def test_an_accent_matches_however_it_is_saved(shoal, load):
    load("Jose\u0301,Zo\u00eb\n", people="id,age\nJos\u00e9,0\nZoe\u0308,1\n")
    assert links(shoal) == ["0 1"]


def test_ids_are_matched_as_text_and_then_as_numbers(shoal, load):
    load(
        "007,7\n3,9007199254740993\n",
        people="id,age\n7,0\n007,1\n3.0,2\n9007199254740992,8\n9007199254740993,9\n",
    )
    assert links(shoal) == ["1 0", "2 9"]


def test_two_breeds_files_may_share_ids_where_each_end_has_its_breed(shoal, load):
    pets = {"people": "id,age\n0,0\n1,1\nAda,2\n", "dogs": "id,x\n0,0\n1,0\n"}
    load("0,1\n1,1\n", "owns", **pets)
    assert links(shoal, "owns") == ["0 d1", "1 d1"]
    assert "`0` is the id of one of the people and of another of the dogs" in load(
        "Ada,0\n", "sees", 2, **pets
    )
    assert "column 2 (`end2`): `Ada` is one of the people" in load("0,Ada\n", "walks", 2, **pets)


def test_an_undirected_link_between_two_breeds_may_be_either_way_round(shoal, load):
    load("4,Ada\n小林,5\n", "walks", people=NAMED)
    assert links(shoal, "walks") == ["0 d0", "2 d1"]


@pytest.mark.parametrize(
    ("content", "breed", "message"),
    [
        (
            "Title\nsource,target\n0,1\n\n2,9\n",
            "friends",
            "row 5, column 2 (`target`): no pet has the id `9`",
        ),
        (
            "# a\n# b\n0 1\nAda 1\n",
            "friends",
            "row 4, column 1 (`end1`): no pet has the id `Ada`; the people have ids from 0 to 3",
        ),
        (
            "from,to\n0,4\n",
            "friends",
            "row 2, column 2 (`to`): `4` is one of the dogs, and not of the people",
        ),
        ("from,to\n4,0\n", "owns", "row 2, column 1 (`from`): `4` is one of the dogs"),
        ("from,to\n0,1.5\n", "friends", "no pet has the id `1.5`"),
        ("from;to\n0;1.000\n", "friends", "`1.000` could have a decimal mark or a thousands separator"),
        ("from,to\n0,\n", "friends", "row 2, column 2 (`to`): this cell is empty"),
        ("\t1\n", "friends", "row 1, column 1 (`end1`): this cell is empty"),
        ("from,to,to\n0,1,2\n", "friends", "column 3 (`to`): this is a second column"),
        ("from,to,weight\n0,1,heavy\n", "friends", "row 2, column 3 (`weight`): `heavy` is not a number"),
        ("0 1 {'weight': 2}\n1 2 {}\n", "friends", "row 2, column 3 (`weight`): this cell is empty"),
        ("tick,from,to\n0,0,1\n1,1,2\n", "friends", "row 3, column 1 (`tick`): this is `1`, but row 2"),
        ("breed,from,to\nfrends,0,1\n", "friends", "did you mean `friends`?"),
        ("who,whom\n0,1\n", "friends", "If this row is a header, name the columns"),
        ("0 1 2\n1 2\n", "friends", "row 2, column 3: this row ends at column 2, but the first at 3"),
        ("0,1,0,0,1\n1,0,0,1,0\n", "friends", "row 1: this is neither the two ends of a link"),
        ('from,to\n0,"1\n', "friends", "quotes are never closed"),
        ("0,1\n#N/A,2\n", "friends", "row 2, column 1 (`end1`): no pet has the id `#N/A`"),
        ("# nothing\n", "friends", "has no links, and no header"),
        ("0,1\n", "frends", "did you mean `friends`?"),
    ],
)
def test_what_would_be_misread_is_refused(shoal, load, content, breed, message):
    assert message in load(content, breed, status=2)
    assert not (shoal.folder / "links.csv").exists()


def test_a_breed_with_a_file_goes_by_that_files_ids_alone(load):
    assert "no pet has the id `6`; the people go by the ids in people.csv" in load(
        "Ada,6\n", status=2, people=NAMED
    )
    assert "ids from 6 to 7 unless --load people=FILE" in load("0,1\n", status=2, people="age\n1\n2\n")
    assert "keep the rows of one moment" in load("0,1\n", status=2, people="frame,id,x\n0,0,1\n1,0,1\n")


def test_what_agents_and_links_wrote_loads_again(shoal, samples):
    model = [samples / "village.pet", "--seed", 1, "--reference"]
    shoal("run", *model, "--steps", 7, "--save", "saved.h5")
    shoal("run", "--resume", "saved.h5", "--steps", 7, "--reference", "--agents", "p.csv", "--links", "l.csv")
    files = ["friends=l.csv", "people=p.csv", "owns=l.csv", "sightings=l.csv", "dogs=p.csv"]
    loads = [word for file in files for word in ("--load", file)]
    shoal("run", *model, *loads, "--steps", 0, "--agents", "p2.csv", "--links", "l2.csv")

    def network(pets, links):
        places = {pet["id"]: n for n, pet in enumerate(rows_of(shoal, pets))}
        anew = {"tick": 0, "id": 0, "renewed": 0}
        return [
            row | anew | {end: places[row[end]] for end in ("end1", "end2")} for row in rows_of(shoal, links)
        ]

    assert network("p2.csv", "l2.csv") == network("p.csv", "l.csv") != []
    assert {row["renewed"] for row in rows_of(shoal, "l2.csv") if row["breed"] == "sightings"} == {"0"}


def test_render_loads_links_and_zones_cannot_be_loaded(shoal, samples):
    model = [samples / "village.pet", "--seed", 1, "--steps", 0, "--reference"]
    shoal.write("edges.csv", "0,1\n1,0\n")
    assert "made no link" in shoal("render", *model, "--load", "friends=edges.csv", "--out", "a.png").stderr
    assert "`wards` are zones" in shoal("run", *model, "--load", "wards=edges.csv", status=2).stderr
