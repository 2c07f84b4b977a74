"""Distributions of values, of the kinds that break real programs.

A distribution fills a request for `n` values within bounds: all at a bound, say, or near powers of
two, or equal to earlier values. It may overstep the bounds, since its values are clamped after.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from oracle.inputs.generate.choices import Choices, RandomChoices
from oracle.inputs.model.calls import Calls
from oracle.inputs.model.slots import Repeat, clamp

#: `special` works out this many different values, and repeats them in a longer list.
_SPECIAL_VALUES = 50
#: The two primes that tasks use most, and the powers of two whose squares wrap round to 0.
_MODULI = (1 << 16, 998_244_353, 10**9 + 7, 1 << 32)
#: The smaller ones are repeated, as they are in the numbers with the most divisors.
_SMALL_PRIMES = (2, 2, 3, 2, 3, 5, 7, 11, 13)


class Request(NamedTuple):
    n: int
    lo: int
    hi: int
    #: The calls so far.
    before: Calls = ()
    #: The values that the same site was given last time.
    last: Sequence[int] = ()


Distribution = Callable[[Choices, Request], list[int]]


def uniform(choices: Choices, request: Request) -> list[int]:
    return choices.integers(request.lo, request.hi, request.n)


def least(choices: Choices, request: Request) -> list[int]:
    return [request.lo] * request.n


def greatest(choices: Choices, request: Request) -> list[int]:
    return [request.hi] * request.n


def equal(choices: Choices, request: Request) -> list[int]:
    value = request.last[0] if request.last else choices.integer(request.lo, request.hi)
    return [value] * request.n


def ascending(choices: Choices, request: Request) -> list[int]:
    """Count up in steps of 1, or more slowly if the bounds are close. Go on from the last call."""
    n, lo, hi, _, last = request
    start = last[-1] + 1 if last and last[-1] + n <= hi else lo
    span = min(n, hi - start + 1)
    return [start + i * span // n for i in range(n)]


def descending(choices: Choices, request: Request) -> list[int]:
    last = [-value for value in request.last[-1:]]
    mirrored = Request(request.n, -request.hi, -request.lo, last=last)
    return [-value for value in ascending(choices, mirrored)]


def alternating(choices: Choices, request: Request) -> list[int]:
    n, lo, hi, _, last = request
    pair = [hi, lo] if last and last[-1] == lo else [lo, hi]
    return (pair * (n // 2 + 1))[:n]


def all_different(choices: Choices, request: Request) -> list[int]:
    """Spread over the whole range. If that is too narrow, the same values come round again."""
    n, lo, hi, _, _ = request
    step = max(1, (hi - lo + 1) // n)
    jitter = choices.integers(0, step - 1, min(n, hi - lo + 1))
    values = [lo + step * i + offset for i, offset in enumerate(jitter)]
    values = choices.bulk().shuffled(values)
    return (values * (n // len(values) + 1))[:n]


def tiny(choices: Choices, request: Request) -> list[int]:
    """Stay within 1 or 2 of zero. For letters, that is the first two or three."""
    return _around(0, choices.integer(1, 2), choices, request)


def small(choices: Choices, request: Request) -> list[int]:
    return _around(0, choices.pick((4, 6, 10, 10, 30, 100)), choices, request)


def near_the_top(choices: Choices, request: Request) -> list[int]:
    radius = choices.pick((2, 10, 1000, (request.hi - request.lo) // 8))
    return _around(request.hi, radius, choices, request)


def near_the_bottom(choices: Choices, request: Request) -> list[int]:
    return _around(request.lo, choices.pick((2, 10)), choices, request)


def at_a_bound(choices: Choices, request: Request) -> list[int]:
    n, lo, hi, _, _ = request
    return choices.bulk().choices((lo, lo, lo, hi, hi, hi, lo + 1, hi - 1, 0), k=n)


def bounds_and_middle(choices: Choices, request: Request) -> list[int]:
    """Use so few values that, in an input of a few numbers, every combination turns up."""
    n, lo, hi, _, _ = request
    return choices.bulk().choices((lo, lo + 1, 0, hi // 2, hi - 1, hi, hi), k=n)


def any_magnitude(choices: Choices, request: Request) -> list[int]:
    """Make each number of digits as likely as any other."""
    rng, lengths = choices.bulk(), choices.integers(1, _bits(request), request.n)
    return _with_signs(rng, request, list(map(rng.getrandbits, lengths)))


def special(choices: Choices, request: Request) -> list[int]:
    """Give powers, squares and round numbers, and their neighbours."""
    rng = choices.bulk()

    def of_length(bits: int) -> int:
        exponent = rng.pick((2, rng.integer(2, 16)))
        options = (
            1 << bits - 1,
            10 ** (bits * 3 // 10),
            10 ** rng.below(bits * 0.3) * rng.integer(1, 20),
            (rng.getrandbits(bits // exponent) + 1) ** exponent,
        )
        return int(rng.pick(options)) + rng.pick((0, 0, -1, 1))

    lengths = choices.integers(1, _bits(request), min(request.n, _SPECIAL_VALUES))
    values = _with_signs(rng, request, list(map(of_length, lengths)))
    return values if len(values) == request.n else rng.choices(values, k=request.n)


def multiples_of_a_modulus(choices: Choices, request: Request) -> list[int]:
    """These vanish modulo a usual prime, or their products do when cut down to 32 or 64 bits."""
    n, lo, hi, _, _ = request
    moduli = [modulus for modulus in _MODULI if modulus <= hi]
    if not moduli:
        return small(choices, request)
    modulus = choices.pick(moduli)
    return [modulus * factor for factor in choices.integers(-3 if lo < 0 else 0, 4, n)]


def on_a_lattice(choices: Choices, request: Request) -> list[int]:
    """Give a few multiples of one step. As coordinates, they put many points on one line."""
    n, lo, hi, _, _ = request
    reach = choices.pick((2, 3, 5, 10))
    step = choices.pick((2, 3, 10, max(1, hi // reach)))
    return [step * factor for factor in choices.integers(-reach if lo < 0 else 1, reach, n)]


def of_small_primes(choices: Choices, request: Request) -> list[int]:
    """Give numbers with many divisors, which share factors, or powers of one prime."""
    rng = choices.bulk()
    primes = rng.pick((_SMALL_PRIMES, rng.sample(_SMALL_PRIMES, 2), rng.sample(_SMALL_PRIMES, 1)))

    def up_to(limit: int) -> int:
        value = 1
        while (larger := value * rng.pick(primes)) <= limit:
            value = larger
        return value

    limits = rng.choices((100, 10_000, request.hi), k=min(request.n, _SPECIAL_VALUES))
    values = [up_to(min(limit, request.hi, 1 << 64)) for limit in limits]
    return values if len(values) == request.n else rng.choices(values, k=request.n)


def ones_only(choices: Choices, request: Request) -> list[int]:
    """Give 1, 11 and 111, so that `1 11` and `11 1` collide if their digits are joined."""
    return choices.bulk().choices((1, 1, 11, 11, 111), k=request.n)


def related(choices: Choices, request: Request) -> list[int]:
    """Give an earlier value, its neighbour, or the sum, difference or product of two."""
    known = [value for row in _earlier_rows(request) for value in row[:12]]
    known = known or small(choices, request)
    total, values = sum(known[-12:]), []
    for _ in range(request.n):
        a, b = choices.pick(known), choices.pick(known)
        options = (a, a, a, a + 1, a - 1, a + b, abs(a - b), a * b, 2 * a, a // 2, -a, total)
        value = choices.pick(options)
        if not request.lo <= value <= request.hi:
            value = a + choices.integer(-2, 2)
        values.append(value)
        known.append(clamp(value, request.lo, request.hi))
    return values


def from_earlier_rows(choices: Choices, request: Request) -> list[int]:
    """Join copies, rotations and subsequences of earlier rows, and perhaps make one edit."""
    n, lo, hi, _, _ = request
    rows = [row for row in _earlier_rows(request) if lo <= min(row) <= max(row) <= hi]
    rows = [row for row in rows if len(row) > 1] or rows
    if not rows:
        return tiny(choices, request)
    rng, values = choices.bulk(), list[int]()
    while len(values) < n:
        row = rng.pick(rows)
        cut = rng.below(len(row))
        subsequence = [row[i] for i in sorted(rng.sample(range(len(row)), min(n, len(row))))]
        values += rng.pick((row, row, row[::-1], (*row[cut:], *row[:cut]), row[cut:], subsequence))
    offset, (new,) = rng.below(n), tiny(rng, request._replace(n=1))
    old = values[offset]
    values[offset : offset + 1] = rng.pick(([old], [old], [new], [new, old], []))
    return [*values, new][:n]


def few_values(choices: Choices, request: Request) -> list[int]:
    """Repeat two or three different values."""
    pool = request.last[:3] if len(request.last) > 1 else mixed(choices, request._replace(n=3))
    return choices.bulk().choices(pool[: choices.integer(2, 3)], k=request.n)


def mixed(choices: Choices, request: Request) -> list[int]:
    parts = (small, tiny, uniform, at_a_bound, near_the_top, any_magnitude, special, related)
    values: list[int] = []
    while missing := request.n - len(values):
        values += choices.pick(parts)(choices, request._replace(n=min(missing, 1 + request.n // 8)))
    choices.bulk().shuffle(values)
    return values


def _around(centre: int, radius: int, choices: Choices, request: Request) -> list[int]:
    n, lo, hi, _, _ = request
    centre = clamp(centre, lo, hi)
    return choices.integers(max(lo, centre - radius), min(hi, centre + radius), n)


def _bits(request: Request) -> int:
    return max(request.hi, -request.lo, 1).bit_length()


def _with_signs(rng: RandomChoices, request: Request, magnitudes: list[int]) -> list[int]:
    if request.lo >= 0:
        return [value if value >= request.lo else request.lo + value for value in magnitudes]
    return [value if request.hi > 0 and rng.getrandbits(1) else -value for value in magnitudes]


def _earlier_rows(request: Request) -> list[Sequence[int]]:
    """Return the latest rows, and the first, which often hold what the rest is compared with."""
    calls = (*request.before[:3], *request.before[-6:])
    return [call.values for call in calls if call.values and not isinstance(call.slot, Repeat)]


def _weighted(weights: dict[Distribution, int]) -> tuple[Distribution, ...]:
    return tuple(one for one, weight in weights.items() for _ in range(weight))


#: A site picks one of these, and keeps it for the whole input.
FOR_NUMBERS = _weighted(
    {
        uniform: 2,
        small: 3,
        tiny: 2,
        any_magnitude: 2,
        mixed: 2,
        near_the_top: 2,
        related: 2,
        at_a_bound: 1,
        near_the_bottom: 1,
        special: 1,
        from_earlier_rows: 1,
        few_values: 1,
        equal: 1,
        ascending: 1,
        descending: 1,
        greatest: 1,
        all_different: 1,
        on_a_lattice: 1,
        of_small_primes: 1,
    }
)
FOR_LETTERS = _weighted(
    {
        uniform: 2,
        tiny: 3,
        from_earlier_rows: 4,
        few_values: 2,
        small: 1,
        at_a_bound: 1,
        equal: 1,
        ascending: 1,
        all_different: 1,
    }
)
#: Some inputs give one of these to every site, since many bugs need all values to be small at once.
FOR_WHOLE_INPUTS = _weighted(
    {
        uniform: 1,
        tiny: 2,
        small: 3,
        near_the_top: 1,
        any_magnitude: 1,
        multiples_of_a_modulus: 1,
        ones_only: 1,
        on_a_lattice: 1,
        of_small_primes: 1,
    }
)
FOR_A_FEW_NUMBERS = FOR_WHOLE_INPUTS + _weighted({bounds_and_middle: 5})
