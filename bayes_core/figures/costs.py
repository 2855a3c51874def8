"""Expected costs as bars: of each action on one part, and of each policy for a cohort."""

from collections.abc import Mapping
from fractions import Fraction

from bayes_core.figures.canvas import Canvas, span
from bayes_core.figures.long_words import too_wide
from bayes_core.figures.text import abreast, capital, fitting, least
from bayes_core.formatting import no_value, percent, relation
from bayes_core.formatting.money import money, told_apart
from bayes_core.markup import Html, join
from bayes_core.messages import _, all_of, labelled, listed, pgettext, sentences
from bayes_core.models.decision import Bill, Costs, cheapest

HEIGHT = 12.4
TONES = {"ship": "faulty", "inspect": "6"}
"""What shipping costs comes from the faulty parts, so it has their colour."""

FOLLOW = "3"
"""The tone of acting on the reading."""


def priced(cost: str, verb: str) -> str:
    """20 to inspect"""
    return _("{cost} to {act}", cost=cost, act=verb)


def action_bars(
    key: str, costs: Costs, chances: Mapping[str, Fraction | None], verbs: Mapping[str, str], state: str
) -> Html:
    """`chances` holds the chance of `state` in each situation, by its name. All bars share one scale."""
    canvas, spoken = Canvas(key, HEIGHT), []
    longest = max(costs.inspection, *(costs.loss * (chance or 0) for chance in chances.values())) or 1
    prices = {name: told_apart(costs.actions(p).values()) for name, p in chances.items() if p is not None}
    # The bars give way to long verbs and long numbers.
    start = max(least(*map(capital, verbs.values())) + 1, 20)
    full = max(98 - start - max(least(*(x for row in prices.values() for x in row.values())), 20), 10)
    for row, (name, chance) in enumerate(chances.items()):
        y, lead = 1 + 4.2 * row, span(labelled(name, ""), bold=True)
        if chance is None:
            canvas.text(0, y, join(lead, no_value()))
            canvas.placeholder(y + 0.5, 2.1, _("This never happens"))
            spoken.append(_("{situation}: undefined, since it never happens.", situation=name))
            continue
        expected = costs.actions(chance)
        best = cheapest(expected)
        advice = _("a tie") if best[1:] else _("so {act}", act=verbs[best[0]])
        share = pgettext("the chance of a state", "{chance} {state}", chance=percent(chance), state=state)
        verdict = span(advice, "" if best[1:] else TONES[best[0]], bold=True)
        canvas.ends(y, fitting(97 - least(verdict), join(lead, share), join(lead, percent(chance))), verdict)
        for line, (action, cost) in enumerate(expected.items(), 1):
            base, length = y + 1.25 * line, full * float(cost / longest)
            style = "bold" if action in best else "muted"
            canvas.text(0, base, capital(verbs[action]), room=start - 1, class_=style)
            canvas.area(start, base - 0.8, length, 0.95, TONES[action], name=f"{row} {action}")
            canvas.text(
                start + length + 1.5, base, prices[name][cost], room=98 - start - length, class_=style
            )
        canvas.line(start, y + 0.35, start, y + 2.75, "edge")
        amounts = listed(priced(prices[name][cost], verbs[action]) for action, cost in expected.items())
        spoken.append(
            _(
                "{situation}, {chance}: {costs}, {advice}.",
                situation=name,
                chance=share,
                costs=amounts,
                advice=advice,
            )
        )
    return canvas.render(sentences(_("Bars of expected cost."), *spoken))


def policy_bars(key: str, bills: Mapping[str, Bill], parts: tuple[str, str]) -> Html:
    """`bills` are by the policy's name. `parts` names a bill's two parts, which only the last one mixes."""
    canvas, spoken = Canvas(key, HEIGHT), []
    totals = {name: bill.total for name, bill in bills.items()}
    best, longest = cheapest(totals), max(totals.values()) or 1
    tones = (TONES["inspect"], TONES["ship"])
    for side, tone in enumerate(tones):
        canvas.area(96 * side, 0.3, 4, 0.7, tone)
    keys = (
        parts
        if abreast(*parts, room=89)
        else (pgettext("a part of a bill", "paid"), pgettext("a part of a bill", "lost"))
    )
    canvas.ends(1, *map(span, keys, tones), inset=5.5)
    shown = told_apart(totals.values())
    for row, (name, bill) in enumerate(bills.items()):
        y, style = 3 + 3.1 * row, "bold" if name in best else None
        verdict = _("{policy}: a tie", policy=name) if best[1:] else _("{policy}: cheapest", policy=name)
        title = verdict if name in best else name
        crowded = too_wide(97, join(title, shown[bill.total]))
        canvas.ends(y, name if crowded else title, shown[bill.total], class_=style)
        x = Fraction(0)
        for amount, tone in zip(bill, tones, strict=True):
            canvas.area(x, y + 0.4, 100 * amount / longest, 1.3, tone, name=f"{row} {tone}")
            x += 100 * amount / longest
        split = all_of(
            pgettext("a part of a bill", "{amount} {spent}", amount=money(amount), spent=part)
            for amount, part in zip(bill, parts, strict=True)
        )
        spoken.append(
            _("{policy}, {total}, from {parts}.", policy=title, total=shown[bill.total], parts=split)
        )
    paid, lost = map(money, bill)
    sign, total = relation(paid.rounded or lost.rounded, shown[bill.total])
    worked = join(span(paid.digits, tones[0]), " + ", span(lost.digits, tones[1]), f" {sign} {total}")
    canvas.text(0, 12.1, fitting(100, worked, join(span(paid, tones[0]), " + ", span(lost, tones[1]))))
    return canvas.render(sentences(_("Bars of expected cost."), *spoken))
