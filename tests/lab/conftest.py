import http.client
import json
import signal
import struct
from pathlib import Path

import pytest
import websocket


class Tab:
    """What a page is to the server."""

    def __init__(self, port, **options):
        self.socket = websocket.create_connection(f"ws://127.0.0.1:{port}/engine", timeout=30, **options)
        self.runs = 0

    def send(self, kind, **members):
        self.socket.send(json.dumps({"type": kind, **members}))

    def send_map(self, field, name, content):
        """Returns the answer."""
        header = json.dumps({"type": "map", "field": field, "name": name}).encode()
        self.socket.send_binary(struct.pack("<I", len(header)) + header + content)
        return self.wait_for("map")

    def load(self, source, start=None, **params):
        self.runs += 1
        self.send("load", run=self.runs, seed=1, params=params, name="m.pet", source=source, **(start or {}))

    def step_to(self, tick):
        """Steps once, and returns the frames up to that tick's first."""
        self.send("step")
        frames = [self.wait_for("frame")]
        while frames[-1]["tick"] < tick:
            frames.append(self.wait_for("frame"))
        return frames

    def receive(self, draws=True):
        data = self.socket.recv()
        if isinstance(data, str):
            notice = json.loads(data)
            if notice["type"] == "problem":
                print(notice)  # a test that waits in vain for something else then shows why
            return notice
        (length,) = struct.unpack_from("<I", data)
        frame = json.loads(data[4 : 4 + length])
        count, width = frame["rows"]
        rows = [struct.unpack_from(f"<{width}d", data, 4 + length + 8 * width * n) for n in range(count + 1)]
        if draws:
            self.send("drawn")
        return frame | {"type": "frame", "rows": rows[:-1], "latest": rows[-1]}

    def wait_for(self, kind, /, **members):
        while True:
            message = self.receive()
            if message["type"] == kind and all(message[key] == value for key, value in members.items()):
                return message


class Lab:
    def __init__(self, process):
        self.process = process
        self.port = int(process.stdout.readline().strip(" /\n").rsplit(":", 1)[1])

    def tab(self, **options):
        return Tab(self.port, **options)

    def get(self, target, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(method, target, headers=headers)
        return connection.getresponse()

    def threads(self):
        return len(list(Path(f"/proc/{self.process.pid}/task").iterdir()))

    def open_files(self):
        return len(list(Path(f"/proc/{self.process.pid}/fd").iterdir()))


@pytest.fixture
def start_lab(shoal):
    processes = []

    def start(*words):
        processes.append(shoal.start("lab", *words, "--port", 0, "--no-open"))
        return Lab(processes[-1])

    yield start
    for process in processes:
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(20) == 130
        finally:
            process.kill()


@pytest.fixture
def lab(start_lab):
    return start_lab()
