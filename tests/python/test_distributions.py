"""The built-ins that the prelude works out, beside SciPy's distributions and mpmath's functions."""

import functools

import mpmath
import numpy as np
import pytest
from scipy import stats

import shoal as sh

DRAWS = 200_000
SOURCE = """
pets:
  probes:
    a: number
    b: number
    got: number
params:
  size: number = 1
setup:
  create probes size
step together:
  probes:
    got := {}
"""


@functools.cache
def model_of(call):
    return sh.Model(SOURCE.format(call))


def results(call, size, a, b=0):
    sim = sh.Simulation(model_of(call), seed=1, params={"size": size})
    probes = sim.pets["probes"]
    probes.a = a
    probes.b = b
    sim.step()
    return probes.got


def fit(draws, law):
    """The p-value of Pearson's test, over classes that are finer in the tails."""
    tail = np.array([0.0003, 0.001, 0.003])
    shares = np.concatenate([tail, np.linspace(0.01, 0.99, 99), 1 - tail])
    edges = np.unique(np.quantile(draws, shares, method="lower"))
    edges = edges[edges < draws.max()]
    counts = np.bincount(np.searchsorted(edges, draws), minlength=len(edges) + 1)
    expected = np.diff(law.cdf(edges), prepend=0, append=1) * len(draws)
    return stats.chisquare(counts, expected).pvalue


@pytest.mark.parametrize("mean", [1e-300, 1e-3, 1, 1e300])
def test_exponential(mean):
    assert fit(results("random-exponential(a)", DRAWS, mean), stats.expon(scale=mean)) > 1e-3


@pytest.mark.parametrize("mean", [1e-3, 0.5, 9.99, 10, 15.5, 300.25, 1e6, 1e12])
def test_poisson(mean):
    assert fit(results("random-poisson(a)", DRAWS, mean), stats.poisson(mean)) > 1e-3


@pytest.mark.parametrize(
    ("shape", "scale"), [(0.02, 1), (0.5, 2), (1, 1e-9), (2.5, 3), (1e4, 1), (1e15, 1e9)]
)
def test_gamma(shape, scale):
    assert fit(results("random-gamma(a, b)", DRAWS, shape, scale), stats.gamma(shape, scale=scale)) > 1e-3


@pytest.mark.parametrize(
    ("trials", "chance"),
    [(1, 0.5), (5, 0.9), (19, 0.5), (20, 0.5), (1000, 0.011), (1000, 0.7), (1e15, 3e-15), (1e12, 0.3)],
)
def test_binomial(trials, chance):
    assert fit(results("random-binomial(a, b)", DRAWS, trials, chance), stats.binom(trials, chance)) > 1e-3


@pytest.mark.parametrize(
    ("call", "size", "mean", "variance"),
    [("random-poisson(a)", 1e20, 1e20, 1e20), ("random-binomial(a, 0.25)", 1e20, 2.5e19, 1.875e19)],
)
def test_a_count_beyond_the_whole_numbers_is_normal(call, size, mean, variance):
    assert fit(results(call, DRAWS, size), stats.norm(mean, variance**0.5)) > 1e-3


def test_the_fit_tells_a_wrong_law():
    assert fit(results("random-poisson(a)", DRAWS, 300), stats.norm(299.5, 300**0.5)) < 1e-6


SIZES = np.exp(np.random.default_rng(1).uniform(-12, 4, 1500))
WITHIN_ONE = np.concatenate([np.tanh(SIZES), -np.tanh(SIZES)])


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("asin", WITHIN_ONE),
        ("acos", WITHIN_ONE),
        ("atan", np.concatenate([SIZES, -SIZES])),
        ("tanh", np.concatenate([SIZES, -SIZES])),
        ("log10", np.concatenate([SIZES**20, 1 + SIZES])),
    ],
)
def test_a_function_is_within_four_ulps(name, arguments):
    with mpmath.workdps(40):
        exact = np.array([float(getattr(mpmath, name)(value)) for value in arguments])
    np.testing.assert_array_max_ulp(results(f"{name}(a)", len(arguments), arguments), exact, 4)
