"""The panels under the sensor lab's controls: its working, and its table of pairs."""

from collections.abc import Callable, Iterable
from itertools import product

from bayes_core.bases.story import MODELS, Words
from bayes_core.figures import equation as eq
from bayes_core.figures.table import table
from bayes_core.figures.text import capital, fit
from bayes_core.formatting import no_value, number, percent, rate
from bayes_core.labs.controls import button
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Content, Html, tag
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.probability import Update, share


def working(words: Words, result: Update, readings: Iterable[str], *, reveal: bool) -> Html:
    """Multiply, add, divide."""
    letter = words.letters()
    seen = eq.between(",", (eq.symbol(letter[reading]) for reading in readings))
    state = {name: eq.symbol(letter[name], name) for name in STATES}
    joint = {name: eq.number(number(result.joint[name]), name) for name in STATES}
    products = [
        eq.equation(
            [eq.probability(state[name]), eq.probability(seen, given=state[name])],
            eq.between("×", (eq.number(number(x[name]), name) for x in (result.prior, result.likelihood))),
            joint[name],
        )
        for name in STATES
    ]
    evidence = eq.number(number(result.evidence))
    shown = rate(result.posterior["faulty"]) if result.posterior else no_value()
    quotient = eq.equation(
        eq.probability(state["faulty"], given=seen),
        eq.fraction(joint["faulty"], evidence),
        eq.number(shown if reveal else HIDDEN, "faulty"),
    )
    total = eq.equation(eq.probability(seen), eq.between("+", joint.values()), evidence)
    return eq.working("The working", [("Multiply", products), ("Add", total), ("Divide", quotient)])


def pairs(
    words: Words, observe: Callable[[str, str, str], Update], chosen: tuple[str, str, str], *, reveal: bool
) -> Html:
    """Every first and second reading under every model. Each cell is a button that selects it."""
    rows: list[list[Content]] = []
    for first, second in product(READINGS, repeat=2):
        name = words.observed(first, second).one
        rows.append([capital(name)])
        for model, label in MODELS.items():
            result = observe(first, second, model)
            text = percent(share(result.joint["faulty"], result.evidence)) if reveal else HIDDEN
            rows[-1].append(
                button(
                    f"pair {first} {second} {model}",
                    tag("span", text, style=fit(text, 21)),
                    aria_label=f"{text}: {name}, {label.lower()}",
                    aria_pressed="true" if (first, second, model) == chosen else "false",
                )
            )
    return table(f"Share that are {words.states['faulty']}, for every pair", ["Pair", *MODELS.values()], rows)
