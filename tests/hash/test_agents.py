"""State, context, messages, and the order of a step."""

import pytest


def test_n_steps_are_n_frames_and_the_first_is_the_start(project):
    project.set_up([{"agent_id": 7, "agent_name": 8, "n": 0}], "state.n = context.step();")
    start = {"agent_id": "7", "agent_name": "8", "behaviors": ["act.js"]}
    assert project.frames(3) == [[start | {"n": n}] for n in range(3)]


def test_vectors_are_padded_between_behaviours(project):
    project.behave("state.z = state.velocity[2]; state.place = state.behaviorIndex();", "second.js")
    agent = {"behaviors": ["act.js", "second.js"], "position": [1], "rgb": [9], "scale": [2], "direction": []}
    project.set_up([agent], "state.velocity = [4, 5];")
    after = project.frames()[1][0]
    assert [after[name] for name in ("position", "rgb", "scale", "direction")] == [
        [1, 0, 0],
        [9, 0, 0],
        [2, 1, 1],
        [0, 0, 0],
    ]
    assert (after["z"], after["place"]) == (0, 1)


def test_fields_are_live_and_get_and_set_copy(project):
    body = """state.live.push(1);
        state.get("kept").push(1);
        const given = [1]; state.set("copied", given); given.push(2);
        state.modify("count", (n) => n + 1);
        state.unset = [state.nothing === null, state.get("position") === null];
        delete state.gone;"""
    project.set_up([{"live": [], "kept": [], "count": 1, "gone": 1}], body)
    after = project.frames()[1][0]
    assert [after[name] for name in ("live", "kept", "copied", "count", "unset")] == [
        [1],
        [],
        [1],
        2,
        [True, True],
    ]
    assert "gone" not in after


def test_no_two_agents_share_an_array(project):
    project.write(
        "src/init.js", "const one = {behaviors: ['act.js'], list: []};\nconst init = () => [one, one];"
    )
    shared = (
        "const all = [];\nconst behavior = (state) => { state.list.push(1); all.push(0); state.all = all; };"
    )
    project.write("src/behaviors/act.js", shared)
    first, second = project.frames()[1]
    assert first["agent_id"] != second["agent_id"]
    assert [first["list"], second["list"], first["all"], second["all"]] == [[1], [1], [0], [0, 0]]


def test_neighbours_are_as_the_step_began_whatever_anyone_does_to_them(project):
    body = """const others = context.neighbors();
        state.saw = others.map((other) => [other.n, other.position[0], other.list.length]);
        for (const other of others) { other.n = 9; other.list.push(1); other.position[0] = 9; }
        state.n += 1; state.position[0] += 100; state.isArray = Array.isArray(others);"""
    project.set_up(
        [{"position": [n], "n": n, "list": []} for n in range(3)], body, topology={"search_radius": 5}
    )
    frame = project.frames()[1]
    assert frame[2]["saw"] == [[1, 1, 0], [0, 0, 0]]
    assert [(agent["n"], agent["list"], agent["isArray"]) for agent in frame] == [
        (n + 1, [], True) for n in range(3)
    ]


def test_an_agent_with_no_behaviours_has_an_empty_list_of_them(project):
    project.behave(
        "state.saw = context.neighbors().map((n) => [n.behaviors.includes('act.js'), n.messages.length]);"
    )
    agents = [{"behaviors": ["act.js"]}, {}, {"behaviors": None}]
    project.set_up([agent | {"position": [0]} for agent in agents], topology={"search_radius": 1})
    watcher, *idle = project.frames()[1]
    assert watcher["saw"] == [[False, 0], [False, 0]]
    assert [agent["behaviors"] for agent in idle] == [[], []]


def test_behaviours_are_those_listed_when_the_step_began(project):
    project.set_up([{}], "if (context.step() === 1) state.behaviors.push('age');")
    assert [frame[0].get("age") for frame in project.frames(3)] == [None, None, 1]


def test_globals_and_data_are_frozen_and_scripts_are_sloppy(project):
    project.write("data/table.csv", '\ufeffname;size\r\n"a;b";1,5\r\n')
    project.write("data/more.json", "{deep: [1,],}")
    body = """context.globals().deep.n = 2; context.data()["more.json"].deep[0] = 2;
        undeclared = [context.globals().deep.n, context.data()]; state.result = undeclared;"""
    project.set_up([{}], body, deep={"n": 1})
    assert project.last("result") == [
        [1, {"table.csv": [["name", "size"], ["a;b", "1,5"]], "more.json": {"deep": [1]}}]
    ]


def test_each_file_has_its_own_scope(project):
    for name in "ab":
        project.write(
            f"src/behaviors/{name}.js",
            f"const own = '{name}';\nfunction behavior(s) {{ s.text += own; }} // end",
        )
    project.set_up([{"behaviors": ["a.js", "b.js", "a.js"], "text": ""}])
    assert project.last("text") == ["aba"]


def test_declared_keys_default_to_null(project):
    project.write("src/behaviors/act.js.json", {"keys": {"mood": {"type": "string"}, "position": {}}})
    project.set_up([{"agent_id": "a"}], "")
    assert project.frames()[0] == [{"agent_id": "a", "behaviors": ["act.js"], "mood": None}]


def test_messages_arrive_once_in_the_next_step_those_to_the_id_first(project):
    outbox = [
        {"to": "twin", "type": "name"},
        {"to": ["a", "twin", "twin"], "type": "both", "data": {"n": 1}},
        {"to": "a", "type": "id"},
    ]
    agents = [
        {"agent_id": "a", "agent_name": "twin"},
        {"agent_name": "twin"},
        {"agent_id": "s", "messages": outbox},
    ]
    project.set_up(agents, "state.got = context.messages();")
    _, first, second = project.frames(3)
    assert [[message["type"] for message in agent["got"]] for agent in first] == [
        ["both", "id", "name"],
        ["name", "both"],
        [],
    ]
    assert first[0]["got"][0] == {"from": "s", "to": ["a", "twin", "twin"], "type": "both", "data": {"n": 1}}
    assert [agent["got"] for agent in second] == [[], [], []]


def test_an_address_may_be_in_any_letter_case(project):
    outbox = [{"to": to, "type": "call"} for to in ("queen", ["QUEEN", "Queen"], "ab", "undefined")]
    agents = [{"agent_name": "Queen"}, {"agent_id": "AB"}, {"messages": outbox}]
    project.set_up(agents, "state.got = context.messages().length;")
    assert project.last("got") == [2, 1, 0]


def test_an_outbox_is_written_with_its_data_as_text(project):
    project.set_up([{}], "state.addMessage('x', 'a', {n: 1}); state.messages.push({to: 5, type: 'b'});")
    sent = [{"to": ["x"], "type": "a", "data": '{"n":1}'}, {"to": ["5"], "type": "b", "data": "null"}]
    assert project.last("messages", 3) == [sent]


def test_agents_are_removed_and_then_newborns_appended_and_run(project):
    body = """state.addMessage("HASH", "create_agent", {agent_id: "old", behaviors: ["age"]});
        state.addMessage("hash", "remove_agent", {agent_id: "old"});
        state.addMessage("Hash", "remove_agent");"""
    project.set_up(
        [{"agent_id": "maker"}, {"agent_id": "old", "behaviors": []}, {"agent_id": "c", "behaviors": []}],
        body,
    )
    assert [(agent["agent_id"], agent.get("age")) for agent in project.frames(3)[2]] == [
        ("c", None),
        ("old", 1),
    ]


def test_stop_ends_the_run(project):
    project.set_up([{}], "if (context.step() === 2) state.addMessage('hash', 'stop');")
    assert len(project.frames(10)) == 3


@pytest.mark.parametrize("name", ["@me/tools/mark.js", "@me/mark.js", "mark.js"])
def test_a_dependency_goes_by_three_names(project, name):
    project.write("dependencies/@me/tools/data/rows.csv", "a,b\n")
    script = "const behavior = (state, context) => { state.mark = context.data()['@me/tools/rows.csv']; };"
    project.write("dependencies/@me/tools/src/behaviors/mark.js", script)
    project.write("src/behaviors/unused.py", "def behavior(state, context): pass")
    project.set_up([{"behaviors": [name]}])
    assert project.last("mark") == [[["a", "b"]]]
