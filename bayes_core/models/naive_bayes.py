"""Multinomial naive Bayes for two classes, in exact fractions."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from bayes_core.probability import Update, share, update

CLASSES = ("first", "second")

# Thai, Lao, Burmese, Khmer, kana and Han.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


class Feature(NamedTuple):
    """A word's likelihood in each class. It is None for a class in which no word was counted."""

    first: Fraction | None
    second: Fraction | None


def words(text: str, known: Collection[str] = ()) -> list[str]:
    """Runs of letters, digits and their accents, in lower case.

    Where a script puts no spaces between words, a run is cut round the `known` ones, longest first.
    """
    plain = unicodedata.normalize("NFC", text.lower())
    runs = groupby(plain, lambda letter: unicodedata.category(letter)[0] in "LMN")
    found = ["".join(run) for is_word, run in runs if is_word]
    if not (known and _UNSPACED.search(plain)):
        return found
    unspaced = sorted(filter(_UNSPACED.search, known), key=len, reverse=True)
    cuts = "|".join([*map(re.escape, unspaced), "[a-z0-9]+"])
    pieces = (re.split(f"({cuts})", run) if _UNSPACED.search(run) else [run] for run in found)
    return [word for piece in pieces for word in piece if word]


def train(counts: Mapping[str, tuple[int, int]], *, smoothing: bool) -> dict[str, Feature]:
    """Each word's share of the words counted in each class. Smoothing first adds one to every count."""
    added = int(smoothing)
    first, second = (sum(column) + added * len(counts) for column in zip(*counts.values(), strict=True))
    return {
        word: Feature(share(one + added, first), share(other + added, second))
        for word, (one, other) in counts.items()
    }


def classify(prior: Fraction, features: Mapping[str, Feature], seen: Mapping[str, int]) -> Update | None:
    """Update on each word as many times as it was `seen`. None if one of them has no likelihood."""
    likelihoods = []
    for word, times in seen.items():
        first, second = features[word]
        if first is None or second is None:
            return None
        likelihoods.append({"first": first**times, "second": second**times})
    return update({"first": prior, "second": 1 - prior}, *likelihoods)
