#!/usr/bin/env python3
"""Counts the frames a second that the lab's server makes for the gallery's 200,000 birds.

Usage: lab_frames.py SHOAL. This script stands in for a page that draws at once, on the same cores.
"""

import json
import struct
import subprocess
import sys
import time

import websocket

SECONDS = 10
TARGET = 30


def frame_rate(address: str) -> float:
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
    print(f"{frame['sprites']:,} birds: {rate:.1f} frames and {frame['tick'] / seconds:.1f} ticks a second")
    return rate


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    command = [sys.argv[1], "lab", "--port=0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            return 0 if frame_rate(server.stdout.readline().strip()) >= TARGET else 1
        finally:
            server.terminate()


if __name__ == "__main__":
    sys.exit(main())
