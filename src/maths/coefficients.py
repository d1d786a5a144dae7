"""Derives the constants of the transcendental functions, and prints them as coefficients.hpp.

python src/maths/coefficients.py | clang-format-19 > src/maths/coefficients.hpp
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

from mpmath import mp  # type: ignore[import-untyped]

Real: TypeAlias = Any  # mpmath has no type hints.

mp.prec = 256
GRID_POINTS = 1000
MOST_EXCHANGES = 30


@dataclass(frozen=True)
class Sample:
    """At `x` a polynomial should be `value`, and each unit that it misses by costs `weight`."""

    x: Real
    value: Real
    weight: Real

    def error(self, coefficients: Sequence[Real]) -> Real:
        return self.weight * (self.value - mp.polyval(coefficients[::-1], self.x))


def chebyshev_grid(start: Real, end: Real) -> list[Real]:
    """Points that crowd towards the ends, as the peaks of a best fit's error do."""
    angles = [mp.pi * (i + 0.5) / GRID_POINTS for i in range(GRID_POINTS)]
    return [start + (end - start) * (1 - mp.cos(angle)) / 2 for angle in angles]


def levelled_fit(reference: Sequence[Sample]) -> list[Real]:
    """The polynomial whose errors at these samples are of one size and alternate in sign."""
    count = len(reference) - 1
    rows = [
        [sample.x**power for power in range(count)] + [(-1) ** i / sample.weight]
        for i, sample in enumerate(reference)
    ]
    solution = mp.lu_solve(rows, [sample.value for sample in reference])
    return list(solution)[:count]


def next_reference(errors: Sequence[Real], reference: Sequence[int]) -> list[int]:
    """As many peaks, alternating in sign and no lower than the present errors, so the exchange ends."""
    level = min(abs(errors[i]) for i in reference)
    candidates = [i for i, error in enumerate(errors) if abs(error) >= level]
    runs = groupby(candidates, key=lambda i: errors[i] > 0)
    peaks = [max(run, key=lambda i: abs(errors[i])) for _, run in runs]
    while len(peaks) > len(reference):
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def remez(samples: Sequence[Sample], count: int) -> list[Real]:
    """The `count` coefficients with the least greatest error, by Remez's exchange."""
    reference = [len(samples) * (3 * i + 2) // (3 * count + 3) for i in range(count + 1)]
    for _ in range(MOST_EXCHANGES):
        coefficients = levelled_fit([samples[i] for i in reference])
        peaks = next_reference([sample.error(coefficients) for sample in samples], reference)
        if peaks == reference:
            return coefficients
        reference = peaks
    raise ArithmeticError("the exchange did not settle")


def fit_doubles(samples: Sequence[Sample], count: int) -> list[float]:
    """Rounds one coefficient at a time, and fits the rest again to make up for the rounding."""
    if count == 0:
        return []
    first = float(remez(samples, count)[0])
    rest = [Sample(s.x, (s.value - first) / s.x, s.weight * abs(s.x)) for s in samples]
    return [first, *fit_doubles(rest, count - 1)]


def split(value: Real, last_places: Sequence[int]) -> list[float]:
    """Cuts `value` after each of these binary places, and rounds what is left to a double."""
    parts = []
    for place in last_places:
        part = mp.ldexp(mp.floor(mp.ldexp(value, place)), -place)
        parts.append(float(part))
        value -= part
    return [*parts, float(value)]


def literal(value: float) -> str:
    digits, exponent = value.hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}"


def print_number(name: str, value: Real) -> None:
    print(f"inline constexpr double {name} = {literal(float(value))};")


def print_array(name: str, element: str, literals: Sequence[str]) -> None:
    print(f"inline constexpr std::array<{element}, {len(literals)}> {name} = {{{', '.join(literals)},}};")


def print_split(name: str, value: Real, last_places: Sequence[int], reason: str) -> None:
    print(f"\n// {reason}")
    print_array(name, "double", [literal(part) for part in split(value, last_places)])


def print_polynomial(
    name: str,
    formula: str,
    *,
    count: int,
    interval: tuple[Real, Real],
    function: Callable[[Real], Real],
    leading: Callable[[Real], Real],
    factor: Callable[[Real], Real],
    variable: Callable[[Real], Real] = lambda x: x * x,
) -> None:
    """Fits P in function(x) = leading(x) + factor(x) P(variable(x)), for the least relative error."""
    samples = [
        Sample(variable(x), (function(x) - leading(x)) / factor(x), abs(factor(x) / function(x)))
        for x in chebyshev_grid(*map(mp.mpf, interval))
    ]
    coefficients = fit_doubles(samples, count)
    error = max(abs(sample.error(coefficients)) for sample in samples)
    print(f"\n// {formula} for |x| <= {interval[1]}, to {float(-mp.log(error, 2)):.1f} bits.")
    print_array(name, "double", [literal(coefficient) for coefficient in coefficients])


def print_constants() -> None:
    print_number("two_over_pi", 2 / mp.pi)
    print_number("one_over_ln2", 1 / mp.ln2)
    print_number("sqrt_half", mp.sqrt(0.5))
    print_number("half_pi_squared", (mp.pi / 2) ** 2)
    print_split(
        "half_pi_in_four",
        mp.pi / 2,
        [32, 53, 86],
        "All but the last part times a whole number under 2^20 are exact.",
    )
    print_split("half_pi_in_two", mp.pi / 2, [25], "The first part has 26 bits.")
    print_split("quarter_pi_in_two", mp.pi / 4, [50], "The first part times a whole number up to 4 is exact.")
    print_split("ln2_in_two", mp.ln2, [42], "The first part times a whole number under 2^11 is exact.")


def print_two_over_pi_bits() -> None:
    count = 20
    with mp.workprec(64 * (count + 1)):
        bits = int(mp.ldexp(2 / mp.pi, 64 * (count - 1)))
    words = [(bits >> (64 * i)) % 2**64 for i in reversed(range(count))]
    print("\n// 2 / pi in fixed point, from the top. The first word is the whole part.")
    print_array("two_over_pi_bits", "std::uint64_t", [f"{word:#018x}" for word in words])


def print_trigonometric() -> None:
    print_polynomial(
        "sin_coefficients",
        "sin x = x + x^3 P(x^2)",
        count=6,
        interval=(0, 0.8),
        function=mp.sin,
        leading=lambda x: x,
        factor=lambda x: x**3,
    )
    print_polynomial(
        "cos_coefficients",
        "cos x = 1 - x^2 / 2 + x^4 P(x^2)",
        count=6,
        interval=(0, 0.8),
        function=mp.cos,
        leading=lambda x: 1 - x**2 / 2,
        factor=lambda x: x**4,
    )
    pole = float((mp.pi / 2) ** 2)
    print_polynomial(
        "tan_coefficients",
        "tan x = x + x^3 P(x^2) / (half_pi_squared - x^2)",
        count=7,
        interval=(0, 0.786),
        function=mp.tan,
        leading=lambda x: x,
        factor=lambda x: x**3 / (pole - x**2),
    )
    print_polynomial(
        "atan_coefficients",
        "atan x = x + x^3 P(x^2)",
        count=12,
        interval=(0, 0.5),
        function=mp.atan,
        leading=lambda x: x,
        factor=lambda x: x**3,
    )


def print_exponential() -> None:
    print_polynomial(
        "exp_coefficients",
        "exp x = 1 + x + x^2 P(x)",
        count=10,
        interval=(-0.3467, 0.3467),
        function=mp.exp,
        leading=lambda x: 1 + x,
        factor=lambda x: x**2,
        variable=lambda x: x,
    )
    print_polynomial(
        "log_coefficients",
        "2 atanh x = 2 x + x^3 P(x^2)",
        count=7,
        interval=(0, 0.1716),
        function=lambda x: 2 * mp.atanh(x),
        leading=lambda x: 2 * x,
        factor=lambda x: x**3,
    )
    print_polynomial(
        "precise_log_coefficients",
        "2 atanh x = 2 x + (2/3) x^3 + (2/3) x^5 P(x^2)",
        count=7,
        interval=(0, 0.1716),
        function=lambda x: 2 * mp.atanh(x),
        leading=lambda x: 2 * x + 2 * x**3 / 3,
        factor=lambda x: 2 * x**5 / 3,
    )


def main() -> None:
    print("// Printed by coefficients.py: change that, not this. Polynomials start from the constant term.")
    print("#pragma once\n\n#include <array>\n#include <cstdint>\n\nnamespace shoal::maths {\n")
    print_constants()
    print_two_over_pi_bits()
    print_trigonometric()
    print_exponential()
    print("\n}  // namespace shoal::maths")


if __name__ == "__main__":
    main()
