"""Scales: how far along an axis a value lies, and which values make good ticks."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import count
from math import ceil, floor, inf, isfinite, log10, nan
from typing import Any, Self

from bayes_core.formatting import number, power_of_ten, rate
from bayes_core.formatting.digits import magnitude
from bayes_core.messages import _

Number = float | Fraction | None
"""None and NaN are undefined, and have no place on a scale."""

MOST_TICKS = 7
FAR = 1e6
"""Stands for infinitely far along a scale, so that a line can still lead there."""

_TEN = Fraction(10)


class Linear:
    """Equal steps add equal amounts. The other scales differ only in how they stretch a value."""

    def __init__(
        self,
        low: Number = 0,
        high: Number = 1,
        title: str = "",
        *,
        format: Callable[[Fraction], str] | None = None,
        ticks: Iterable[Number] | None = None,
    ) -> None:
        """A range that is flat, or has an end that the scale cannot show, is opened out."""
        ends = self._usable((low, high))
        if len({self._stretch(end) for end in ends}) < 2:
            ends = self._around(ends[0] if ends else None)
        self.low, self.high = ends
        self.title, self.format = title, format or self._label
        self.ticks = None if ticks is None else tuple(sorted(set(self._usable(ticks))))
        self._start = self._stretch(self.low)
        self._length = self._stretch(self.high) - self._start

    @classmethod
    def holding(cls, values: Iterable[Number], title: str = "", **options: Any) -> Self:
        """From one round number to another, with room for all the values that the scale can show."""
        usable = cls._usable(values)
        tight = cls(min(usable, default=None), max(usable, default=None))
        return cls(*tight._rounded(), title, **options)

    def share(self, value: Number) -> float | None:
        """0 at `low` and 1 at `high`."""
        along = nan if value is None else (self._stretch(value) - self._start) / self._length
        if along != along:
            return None
        # Pythons differ in a logarithm's last digit. The nudge keeps round values off the rounding's ties.
        return round(along + 3.1e-10, 7) if -FAR < along < FAR else FAR if along > 0 else -FAR

    def value(self, share: float) -> float | Fraction:
        """The inverse of `share`."""
        return self._unstretch(self._start + share * self._length)

    def choices(self) -> Iterator[list[Fraction]]:
        """Sets of round values, ever sparser."""
        low, high = sorted((self.low, self.high))
        for step in _steps(high - low):
            yield [step * n for n in range(ceil(low / step), floor(high / step) + 1)]

    def __eq__(self, other: object) -> bool:
        """Whether they have the same ticks, which are worth caching."""
        return isinstance(other, Linear) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> object:
        return type(self), self.low, self.high, self.format, self.ticks

    def _rounded(self) -> tuple[Fraction, Fraction]:
        step = next(_steps(self.high - self.low))
        return step * floor(self.low / step), step * ceil(self.high / step)

    @classmethod
    def _usable(cls, values: Iterable[Number]) -> list[Fraction]:
        """A float is taken as it was written: 0.3 is 3/10."""
        finite = (value for value in values if value is not None and isfinite(cls._stretch(value)))
        exact = (Fraction(f"{value:.14e}" if isinstance(value, float) else value) for value in finite)
        return [value for value in exact if isfinite(cls._stretch(value))]

    @staticmethod
    def _around(value: Fraction | None) -> list[Fraction]:
        return sorted((Fraction(0), value if value and float(value) else Fraction(1)))

    @staticmethod
    def _stretch(value: float | Fraction) -> float:
        try:
            return float(value)
        except OverflowError:
            return inf if value > 0 else -inf

    @staticmethod
    def _unstretch(along: float) -> float | Fraction:
        return along

    @staticmethod
    def _label(value: Fraction) -> str:
        power = magnitude(abs(value)) if value else 0
        if -4 <= power < 6:
            return number(value, exact_to=15)
        lead = value / _TEN**power
        return power_of_ten(power) if lead == 1 else f"{number(lead, exact_to=15)}×{power_of_ten(power)}"


class Log(Linear):
    """Equal steps multiply by equal amounts. Zero lies infinitely far off."""

    def choices(self) -> Iterator[list[Fraction]]:
        low, high = sorted((self.low, self.high))
        first, last = sorted((self._start, self._start + self._length))
        powers = range(floor(first) - 1, ceil(last) + 2)

        def within(values: Iterable[Fraction]) -> list[Fraction]:
            return sorted({value for value in values if low <= value <= high})

        if len(powers) < 8:
            finer = within(value for power in powers for value in self._between(power))
            yield from [finer] if finer[2:] else super().choices()
        for stride in count(max(len(powers) // 10, 1)):
            if stride < 5 or stride % 5 == 0:
                yield within(self.decade(power) for power in powers if power % stride == 0)

    def _rounded(self) -> tuple[Fraction, Fraction]:
        first, last = floor(self._start) - 1, ceil(self._start + self._length) + 1
        low = next(end for end in map(self.decade, count(first + 2, -1)) if end <= self.low)
        return low, next(end for end in map(self.decade, count(last - 2)) if end >= self.high)

    @staticmethod
    def decade(power: int) -> Fraction:
        return _TEN**power

    @staticmethod
    def _between(power: int) -> list[Fraction]:
        return [lead * _TEN**power for lead in (1, 2, 5)]

    @staticmethod
    def _around(value: Fraction | None) -> list[Fraction]:
        return [(value or 1) / _TEN, (value or 1) * _TEN]

    @staticmethod
    def _stretch(value: float | Fraction) -> float:
        if not value > 0:
            return -inf if value == 0 else nan
        # Term by term, since a fraction can be past the range of a float.
        return (
            log10(value.numerator) - log10(value.denominator) if isinstance(value, Fraction) else log10(value)
        )

    @staticmethod
    def _unstretch(along: float) -> float | Fraction:
        return 10.0**along if abs(along) < 300 else Fraction(10.0 ** (along % 1)) * _TEN ** floor(along)


class LogOdds(Log):
    """For probabilities: equal steps multiply the odds by equal amounts. 0 and 1 lie infinitely far off."""

    @staticmethod
    def decade(power: int) -> Fraction:
        """…, 1%, 10%, 50%, 90%, 99%, …"""
        return _TEN**power if power < 0 else 1 - _TEN**-power if power else Fraction(1, 2)

    @staticmethod
    def _between(power: int) -> list[Fraction]:
        rare = Log._between(-max(abs(power), 1))
        return rare if power <= 0 else [1 - chance for chance in rare]

    @staticmethod
    def _around(value: Fraction | None) -> list[Fraction]:
        chance = value or Fraction(1, 2)
        return [chance / (10 - 9 * chance), 10 * chance / (1 + 9 * chance)]

    @staticmethod
    def _stretch(value: float | Fraction) -> float:
        return Log._stretch(value) - Log._stretch(1 - value)

    @staticmethod
    def _unstretch(along: float) -> float | Fraction:
        odds = Log._unstretch(along)
        if along > 9:  # A float would round to 1.
            odds = Fraction(odds)
        return odds / (1 + odds)

    @staticmethod
    def _label(value: Fraction) -> str:
        if value.numerator == 1 and value.denominator > 10**4:
            return _("{some} in {whole}", some=1, whole=Linear._label(1 / value))
        return f"{number(Fraction(1))} − {Linear._label(1 - value)}" if 1 - value < _TEN**-6 else rate(value)


def _steps(length: Fraction) -> Iterator[Fraction]:
    """Round steps, from the least that gives no more than `MOST_TICKS`. A power of ten goes in quarters."""
    first = magnitude(length)
    leads = (1, Fraction(5, 2) if length == _TEN**first else 2, 5)
    steps = (lead * _TEN**power for power in count(first - 1) for lead in leads)
    return (step for step in steps if length < step * MOST_TICKS)
