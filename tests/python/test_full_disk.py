import subprocess
import sys

# A process of its own, since the limit would hold for pytest's files too.
SAVE_AS_THE_DISK_FILLS = """
import os, resource, signal, sys, shoal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
simulation = shoal.Simulation(sys.argv[1], seed=1)
simulation.step(5)
simulation.save("saved.h5")
unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
for room in range(0, os.path.getsize("saved.h5"), 499):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, unlimited[1]))
    try:
        simulation.save("saved.h5")
        sys.exit(f"it was saved in {room} bytes")
    except OSError as error:
        assert "File too large" in str(error), error
    resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
simulation.step()
simulation.save("saved.h5")
assert shoal.Simulation.load("saved.h5").digest == simulation.digest
"""


def test_a_session_outlives_a_full_disk_at_any_point_of_a_checkpoint(tmp_path, samples):
    command = [sys.executable, "-c", SAVE_AS_THE_DISK_FILLS, samples / "herd.pet"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
