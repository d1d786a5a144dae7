# %% [markdown]
# # Order against noise
# Each `# %%` starts a cell, for Jupytext or an editor. It also runs as a script, and writes `vicsek.png`.

# %%
import matplotlib.pyplot as plt
import numpy as np

import shoal

# %% [markdown]
# Sweep the noise, with three seeds for each value. The first 300 ticks are left out of the means.

# %%
runs = shoal.sweep("vicsek", {"noise": np.linspace(0.5, 5.5, 6)}, seeds=3, steps=600, burn_in=300, seed=1)
order = runs.groupby("noise")["order_mean"].agg(["mean", "std"])
print(order.round(2))

# %% [markdown]
# Any row replays alone. In a notebook, `sim` on a cell's last line shows its picture.

# %%
first = runs.iloc[0]
sim = shoal.Simulation("vicsek", seed=first["seed"], params={"noise": first["noise"]})
sim.step(600)
particles = sim.pets["particles"]
angles = np.radians(particles.heading)

# %%
figure, (curve, world) = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
curve.errorbar(order.index, order["mean"], order["std"], marker="o")
curve.set(xlabel="noise (radians)", ylabel="order", ylim=(0, 1.05))
world.quiver(particles.x, particles.y, np.cos(angles), np.sin(angles))
world.set(title=f"noise {first['noise']}", aspect="equal")
figure.savefig("vicsek.png")
