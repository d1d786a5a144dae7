"""Files as Windows editors and spreadsheets save them give the clean files' result."""

import codecs

import pytest

FILES = {
    "m.pet": """# Poissons à l'essai
pets:
  fish:
    velocity: vector
monitors:
  middle: vector = centroid(fish)
step together:
  fish:
    move(velocity + cohere(fish in-radius 4))
""",
    "globals.json": """{
  "note": "étang",
  "topology": {"x_bounds": [0, 9], "y_bounds": [0, 9], "wrapping_preset": "torus"}
}
""",
    "fish.csv": "x,y,vx,vy,name\n1.5,2,0.25,1,Zoé\n8.25,3,1,-0.5,Léa\n",
}
ENCODINGS = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "ANSI": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


def as_saved_by_excel(table):
    return table.replace(",", ";").replace(".", ",").upper()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_model_a_topology_and_a_table(shoal, encoding):
    def rows():
        options = ["--topology", "globals.json", "--load", "fish=fish.csv", "--steps", 9, "--seed", 1]
        return shoal("run", "m.pet", *options).stdout

    for name, text in FILES.items():
        shoal.write(name, text)
    clean = rows()
    assert clean.splitlines()[1] != clean.splitlines()[-1]

    for name, text in (FILES | {"fish.csv": as_saved_by_excel(FILES["fish.csv"])}).items():
        (shoal.folder / name).write_bytes(ENCODINGS[encoding](text.rstrip().replace("\n", "\r\n")))
    assert rows() == clean
