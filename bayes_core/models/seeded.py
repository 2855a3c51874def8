"""Seeded draws in integers alone, so that a seed gives the same result on every Python, in every release."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_SPAN = 1 << 64
_MASK = _SPAN - 1


class Draws:
    """SplitMix64 (Steele, Lea and Flood, 2014). Neighbouring seeds give unrelated streams."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def bits(self) -> int:
        """The next 64 bits."""
        z = self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _MASK
        return z ^ z >> 31

    def below(self, bound: int) -> int:
        """One of 0 to `bound` − 1, each exactly as likely. `bound` is at most 2⁶⁴."""
        if not 0 < bound <= _SPAN:
            raise ValueError(f"Cannot draw below {bound}.")
        fair = _SPAN - _SPAN % bound
        while (drawn := self.bits()) >= fair:
            pass
        return drawn % bound

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
