"""Calls Python's everyday functions with everyday values, rightly or not. It runs in the counting engine.

A request that no profile foresaw, or a site's own lab, then seldom needs the whole engine.
"""

import bisect
import builtins
import collections
import contextlib
import functools
import gc
import itertools
import json
import math
import operator
import re
from fractions import Fraction

TEXTS = ["", "a", "ab c", "é", "éa b", "Ж", "ЖΣa bΣ", "🙂", "🙂a bΣ"]
VALUES = [
    0,
    3,
    -2,
    0.5,
    Fraction(1, 3),
    None,
    [2, 1],
    (1, 2),
    {"a": 1},
    {1, 2},
    range(3),
    slice(0, 3, 2),
    abs,
]
PATTERNS = ["[ –-]", "[^a-zà-ÿЖ-я🙂]{2,}+", r"(a|é|Ж)\1(?<!b)(?(1)c|\d*)$", "[aceЖя–—中]"]
LEFT_OUT = r"__(init|new|class|reduce|getstate|sizeof|subclass|dir|import|build).*|_[a-z].*|to_bytes|encode"
LEFT_OUT += (
    "|breakpoint|input|help|exit|quit|open|print|license|credits|copyright|bytearray|memoryview|complex"
)


def call_all(owner, values):
    for name in dir(owner):
        if not re.fullmatch(LEFT_OUT, name):
            for count in range(3):
                for arguments in itertools.product(values, repeat=count):
                    with contextlib.suppress(Exception):
                        mine = owner.copy() if hasattr(owner, "copy") else owner
                        result = getattr(mine, name)(
                            *(x.copy() if hasattr(x, "copy") else x for x in arguments)
                        )
                        repr(result), list(itertools.islice(result, 9))


def use_types():
    for pattern, flags in itertools.product(PATTERNS, (0, re.IGNORECASE | re.VERBOSE)):
        call_all(re.compile(pattern, flags), TEXTS[2::2])
    for owner in (
        *TEXTS,
        *(text * 3000 for text in TEXTS[2::2]),
        re.compile(r"(?i)(?P<x>\w+?)[^\s]*|\b(?=é)"),
    ):
        call_all(owner, [*TEXTS, 2])
    for owner in (*VALUES, frozenset({1}), collections.Counter("ab"), collections.defaultdict(int)):
        call_all(owner, [*VALUES, "a"])
    for a, b in itertools.product((7, 10**40, -(7**5000), 2.5), repeat=2):
        for operation in (operator.mul, operator.truediv, divmod, operator.lt, operator.and_, math.gcd):
            with contextlib.suppress(Exception):
                str(operation(a, b))
    for items in (TEXTS, [0.5, 0.1], [(2, "a"), (1, "b")], [10**40, 1], [Fraction(1, 2), 1]):
        sorted(item for step in range(900) for item in items[:: (-1) ** (step % 7)])


def drop_in_cycles():
    """Each type has functions that run only if the collector meets one of its objects, alive or dead."""
    made = [json.JSONDecoder(), json.encoder.c_make_encoder({}, str, str, None, ":", ",", False, False, True)]
    made += [functools.lru_cache(abs), functools.cmp_to_key(max), operator.itemgetter(0), (x for x in TEXTS)]
    made += [operator.attrgetter("a"), collections.deque(TEXTS), re.finditer("a", "a"), re.match("a", "a")]
    made += [
        maker(value)
        for value in ("a", "é", [], (), {}, {}.items(), {}.values())
        for maker in (iter, reversed)
    ]
    makers = (
        *vars(itertools).values(),
        zip,
        map,
        filter,
        enumerate,
        functools.partial,
        property,
        staticmethod,
    )
    for maker, arguments in itertools.product(
        makers, ([TEXTS], [TEXTS, 2], [len, TEXTS], [1], [TEXTS, TEXTS])
    ):
        with contextlib.suppress(Exception):
            made.append(maker(*arguments))
            made.append(next(made[-1]))
    made += [iter({1}), made]
    gc.collect()
    del made
    gc.collect()


def use_modules():
    for owner in (builtins, math, itertools, bisect, functools, json):
        call_all(owner, [*VALUES, "1", ">8,.2f"])
