import pytest

from shoal import Simulation


@pytest.fixture
def reference_step(shoal):
    """Takes a simulation one tick on in the reference interpreter, which only the command offers.

    Gives the simulation after that, and the rows of its monitors.
    """

    def step(sim):
        sim.save(path := shoal.folder / "state.h5")
        done = shoal("run", "--resume", path, "--save", path, "--steps", sim.tick + 1, "--reference")
        return Simulation.load(path), done.stdout

    return step
