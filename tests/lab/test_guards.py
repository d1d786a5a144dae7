"""Whom the server answers, and what one tab can do to the others."""

import contextlib
import json
import time
from pathlib import Path

import pytest
import websocket

COUNTER = "monitors:\n  now: number = tick\n"
ENDLESS = "memory:\n  n: number\nstep:\n  repeat 1e15:\n    n := random(9)\n"


def assert_works(tab):
    tab.load(COUNTER)
    tab.send("step")
    assert tab.wait_for("frame", run=tab.runs, tick=1)["rows"][-1] == (1, 1)


def close_code(tab):
    while True:
        opcode, data = tab.socket.recv_data(control_frame=True)
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            return int.from_bytes(data[:2], "big")


def test_it_listens_on_loopback_only(lab):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [
        local for _, local, _, state, *_ in sockets if state == "0A" and local.endswith(f":{lab.port:04X}")
    ]
    assert listening == [f"0100007F:{lab.port:04X}"]


def test_the_page_is_served_with_a_content_policy(lab):
    response = lab.get("/", Host="localhost:9000")
    assert b"lab.js" in response.read()
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert lab.get("/", method="DELETE").status == 405


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test:80", "127.0.0.1:80@other.test", ""])
def test_another_host_is_refused(lab, host):
    assert lab.get("/", Host=host).status == 403


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused(lab, origin):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        lab.tab(origin=origin)


def test_an_allowed_origin_is_served_and_no_other(start_lab):
    lab = start_lab("--allow-origin", "HTTPS://Hub.test:443/", "--allow-origin", "http://hub.test:8000")
    assert lab.get("/", Host="hub.test").status == 200
    assert_works(lab.tab(origin="https://hub.test", host="hub.test"))
    assert_works(lab.tab(origin="http://hub.test:8000"))
    assert_works(lab.tab())
    assert lab.get("/", Host="other.test", Origin="https://hub.test").status == 403
    for origin in ["http://hub.test", "https://hub.test:8000", "https://hub.test.other.test", "null"]:
        assert lab.get("/", Host="hub.test", Origin=origin).status == 403


@pytest.mark.parametrize(
    ("origin", "advice"),
    [
        ("*", "such as https://"),
        ("hub.test", "such as https://"),
        ("https://hub.test:99999", "such as https://"),
        ("https://hub.test/user/me/proxy/7462/", "write `https://hub.test`"),
    ],
)
def test_what_is_no_origin_is_refused_before_serving(shoal, origin, advice):
    assert advice in shoal("lab", "--allow-origin", origin, "--port", 0, "--no-open", status=2).stderr


def test_no_request_names_a_file(shoal, start_lab):
    shoal.write("private.pet", COUNTER)
    lab = start_lab()
    for target in ["/private.pet", "/../private.pet", f"/{shoal.folder}/private.pet"]:
        assert lab.get(target).status == 404
    tab = lab.tab()
    tab.send("load", run=1, seed=1, params={}, name="private.pet", source="")
    assert tab.wait_for("model")["declarations"]["monitors"] == []
    assert shoal.read("private.pet") == COUNTER


def test_a_malformed_message_is_answered_and_harms_nobody(lab):
    other, tab = lab.tab(), lab.tab()
    objects = [
        {},
        {"type": 7},
        {"type": "fly"},
        {"type": "load"},
        {"type": "reset", "run": 1, "seed": 1, "params": {}},
        {"type": "reset", "run": 1, "seed": -1, "params": {}},
        {"type": "click", "x": "1", "y": None},
        {"type": "set", "name": "a", "value": []},
        {"type": "speed", "ticksPerSecond": 1e-300},
        {"type": "inspect", "id": 0.5},
        {"type": "trail", "isShown": 1},
        {"type": "load", "run": 1, "seed": 1, "params": {}, "name": "", "source": "", "changes": [7]},
    ]
    for message in [
        "",
        "{",
        "[" * 100_000,
        '{"type": "click", "x": 1e999, "y": 0}',
        *map(json.dumps, objects),
    ]:
        tab.socket.send(message)
        assert tab.wait_for("problem")["kind"] == "request"
    tab.socket.send_binary(b"\xff\x00")
    assert tab.wait_for("problem")["kind"] == "request"
    assert_works(tab)
    assert_works(other)


def test_a_huge_message_closes_its_tab_alone(lab):
    other, tab = lab.tab(), lab.tab()
    with contextlib.suppress(ConnectionError):
        tab.socket.send(" " * 5_000_000)
    with pytest.raises((ConnectionError, websocket.WebSocketConnectionClosedException, json.JSONDecodeError)):
        tab.wait_for("problem")
    assert_works(other)


def test_open_simulations_are_limited(lab):
    tabs = [lab.tab() for _ in range(8)]
    assert close_code(lab.tab()) == 4000
    assert_works(tabs[-1])


def test_vanished_tabs_give_back_their_places_even_from_an_endless_loop(lab):
    other = lab.tab()
    assert_works(other)
    before = lab.open_files()
    for _ in range(12):
        tab = lab.tab()
        tab.load(ENDLESS)
        tab.wait_for("frame")
        tab.send("step")
        tab.socket.shutdown()
    assert_works(other)
    assert_works(last := lab.tab())
    last.socket.close()
    deadline = time.monotonic() + 20
    while lab.open_files() > before and time.monotonic() < deadline:
        time.sleep(0.05)
    assert lab.open_files() == before


def test_a_busy_port_is_named(shoal, lab):
    assert f"port {lab.port}" in shoal("lab", "--port", lab.port, "--no-open", status=2).stderr
