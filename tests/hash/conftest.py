import json

import pytest


class Project:
    """A HASH project, written file by file."""

    def __init__(self, shoal):
        self.shoal = shoal

    def write(self, path, content):
        file = self.shoal.folder / "project" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")

    def behave(self, body, name="act.js"):
        self.write(f"src/behaviors/{name}", f"function behavior(state, context) {{\n{body}\n}}\n")

    def set_up(self, agents, body=None, **globals_):
        """With a body, it is the behaviour of each agent that names none."""
        if body is not None:
            self.behave(body)
            agents = [{"behaviors": ["act.js"]} | agent for agent in agents]
        self.write("src/init.json", agents)
        if globals_:
            self.write("src/globals.json", globals_)

    def command(self, *words, status=0, **options):
        return self.shoal("hash", "project", "--out", "out", "--force", *words, status=status, **options)

    def output(self, run=1, name="json_state.json"):
        return json.loads(self.shoal.read(f"out/{run}/{name}"))

    def frames(self, steps=2, *words):
        self.command("--steps", steps, *words)
        return self.output()

    def last(self, field, steps=2):
        return [agent.get(field) for agent in self.frames(steps)[-1]]

    def value_of(self, expression, **agent):
        self.set_up([agent], f"state.result = {expression};")
        return self.last("result")[0]


@pytest.fixture
def project(shoal):
    return Project(shoal)
