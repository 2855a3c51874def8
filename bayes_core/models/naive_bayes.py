"""Multinomial naive Bayes for two classes, in exact fractions."""

import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from bayes_core.probability import Update, share, update

CLASSES = ("first", "second")


class Feature(NamedTuple):
    """A word's likelihood in each class. It is None for a class in which no word was counted."""

    first: Fraction | None
    second: Fraction | None


def words(text: str) -> list[str]:
    """Runs of letters, digits and their accents, in lower case."""
    plain = unicodedata.normalize("NFC", text.lower())
    runs = groupby(plain, lambda letter: unicodedata.category(letter)[0] in "LMN")
    return ["".join(run) for is_word, run in runs if is_word]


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
