import os
import signal
import time


def test_the_browser_is_given_the_address_and_none_of_the_labs_files(shoal):
    opener = shoal.folder / "xdg-open"
    opener.write_text('#!/bin/sh\n{ echo "$1"; ls -l /proc/$$/fd; } >partial && mv partial opened\n')
    opener.chmod(0o755)
    desktop = os.environ | {"DISPLAY": ":0", "PATH": f"{shoal.folder}:{os.environ['PATH']}"}
    with shoal.start("lab", "--port", 0, env=desktop) as lab:
        try:
            address = lab.stdout.readline()
            while not (shoal.folder / "opened").exists():
                time.sleep(0.02)
        finally:
            lab.send_signal(signal.SIGINT)
    assert shoal.read("opened").startswith(address)
    assert "/dev/null" in shoal.read("opened")
    assert "socket:" not in shoal.read("opened")
