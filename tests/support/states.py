"""States of every lab kind, from the ordinary to the limits. A new kind's fields are drawn like the rest."""

from contextlib import suppress

from bayes_core.errors import InputError
from bayes_core.labs import KINDS, lab_class
from bayes_core.labs.fields import Amount, Choice, Count, Flag, Rate
from tests.support.labs import make

RATES = [
    *["1%", "8%", "92%", "50%", "90%", "0%", "100%", "0.01%", "99.99%", "99.999%", "99.8765%", "12.3456789%"],
    *["1/3", "2/7", "1/5000000", "1/1000000", "299999/300000", "1e-30", "0.999999999999999999999999"],
]
AMOUNTS = ["20", "500", "76.92", "76.923", "0", "0.125", "1/3", "100000.004", "1e-9", "1e12"]
COUNTS = ["1", "0", "2", "3", "4", "7", "20", "10000", "999999", "1000000000000"]

NAMES = [
    ["Alder", "Brant"],
    ["Northern Bearings Ltd", "Southern Castings Ltd"],
    ["Bike", "Bus", "Car", "Train", "On foot"],
    ["Northern Bearings", "Southern Castings", "Western Forgings", "Eastern Pressings"],
    [f"{tenth / 10}" for tenth in range(11)],
    [f"Supplier {n}" for n in range(1, 13)],
]
STORY = {
    "item": "blood sample",
    "faulty": "contaminated",
    "healthy": "uncontaminated",
    "alarm": "positive, positive results",
    "quiet": "negative, negative results",
}


def drawable_kinds():
    """Those that need nothing from an author but, at most, a table of hypotheses."""
    return [
        kind
        for kind in KINDS
        if all(f.default is not None or name == "table" or not f.stored for name, f in _fields(kind).items())
    ]


def some_state(kind, choose, rates=RATES):
    """`choose` picks one of a list. Whatever the lab refuses keeps its default."""
    fields = _fields(kind)
    options = dict(choose([{}, STORY])) if STORY.keys() <= fields.keys() else {}
    if "table" in fields:
        options["table"] = _table(choose, rates, 1 if kind == "derivation" else choose([1, 1, 2, 3]))
    if "form" in fields:
        options["form"] = "rates"
    lab = make(kind, **options)
    for name, field in fields.items():
        texts = _texts(name, field, rates)
        if texts and field.scope != "learner" and name not in ("layout", "reveal"):
            tried = options | {name: choose(texts)}
            with suppress(InputError):
                lab, options = make(kind, **tried), tried
    return lab


def _fields(kind):
    return lab_class(kind).fields


def _texts(name, field, rates):
    if name == "show":
        return [" ".join(field.options)]
    if name == "readings" and not isinstance(field, Choice):
        return ["alarm", "quiet", "none", "alarm,alarm,quiet", ",".join(["alarm"] * 8)]
    if name == "seen" or isinstance(field, Flag):
        return ["yes", "no"]
    if isinstance(field, Choice):
        return list(field.options)
    kinds = ((Rate, rates), (Amount, AMOUNTS), (Count, COUNTS))
    return next((texts for kind, texts in kinds if isinstance(field, kind) and field.stored), [])


def _table(choose, rates, readings):
    names = choose(NAMES)
    weights = [choose([1, 3, 7, 10**7]) for _ in names]
    rows = (
        ":".join([name, f"{weight}/{sum(weights)}", *(choose(rates) for _ in range(readings))])
        for name, weight in zip(names, weights, strict=True)
    )
    return ";".join(
        [":".join(["Source", "Share", *[choose(["Fails", "Fails the pressure test"])] * readings]), *rows]
    )
