"""The frames a second that the lab's server makes. This stands in for a page that draws at once."""

import json
import struct
import subprocess
import time

import websocket
from timing import Table

SECONDS = 10
TARGET = 30


def count_frames(address: str) -> Table:
    page = websocket.create_connection(address.replace("http", "ws") + "engine")
    entry = next(model for model in json.loads(page.recv())["models"] if model["name"] == "murmuration")
    load = {"type": "load", "run": 1, "seed": 1} | {key: entry[key] for key in ("name", "source", "params")}
    for request in (load, {"type": "run"}):
        page.send(json.dumps(request))

    arrivals: list[float] = []
    while not arrivals or arrivals[-1] < arrivals[0] + SECONDS:
        message = page.recv()
        if isinstance(message, bytes):
            page.send('{"type": "drawn"}')
            arrivals.append(time.perf_counter())
            frame = json.loads(message[4 : 4 + struct.unpack_from("<I", message)[0]])
    seconds = arrivals[-1] - arrivals[0]
    rate = (len(arrivals) - 1) / seconds
    table = Table(["Model", "Birds", "Frames a second", "Ticks a second"], labels=1)
    ticks = frame["tick"] / seconds
    table.add("`murmuration`", f"{frame['sprites']:,}", f"{rate:.0f}", f"{ticks:.0f}", holds=rate >= TARGET)
    return table


def frames(shoal: str) -> Table:
    command = [shoal, "lab", "--port=0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            return count_frames(server.stdout.readline().strip())
        finally:
            server.terminate()
