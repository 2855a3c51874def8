"""The `rate` lab: a belief about an unknown rate, and how results change it."""

from collections.abc import Iterator
from fractions import Fraction

from bayes_core.bases.beliefs import MOST_TRIALS, chance_value, end_values, shape
from bayes_core.figures.answer import answer, answer_beside
from bayes_core.figures.handles import grips
from bayes_core.figures.text import capital, fit, toned
from bayes_core.formatting import brief, count, rate
from bayes_core.formatting.links import exact
from bayes_core.formatting.tiny import Chance, Tiny, any_number, any_percent
from bayes_core.kinds.rate import remarks, working
from bayes_core.kinds.rate.fields import RANDOM
from bayes_core.kinds.rate.figures import figure, window_of
from bayes_core.kinds.rate.state import DRAWS, VIEWS, RateState
from bayes_core.labs import controls
from bayes_core.labs.frame import frame
from bayes_core.labs.lab import HIDDEN, Value
from bayes_core.labs.values import count_value, rate_value, result_value
from bayes_core.markup import Content, Html, join, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import _, labelled, pgettext, sentences, stopped
from bayes_core.models.candidates import Candidates
from bayes_core.models.intervals import Z
from bayes_core.probability import share


class RateLab(RateState):
    """A belief about an unknown rate: a beta prior, the likelihood of some counts, and the posterior.

    [Statistical methods](methods.md#unknown-rates) gives the formulas.

        :::{lab} rate
        :id: detection
        :item: faulty part
        :success: alarm
        :failure: miss
        :successes: 18
        :trials: 20
        :::

    Some options change other defaults, so that one line is enough:

    | Given | The lab |
    |---|---|
    | `threshold` | Asks how likely the rate is to be above it, with its slider |
    | `candidates` | Opens on the grid, with a slider that refines it and a tab for the curve |
    | `true-rate` or `seed` | Has buttons that draw from the hidden rate |
    | `results` | Counts them, and shows the posterior after each of the last ten |
    | `rival-alpha` or `rival-beta` | Shows both priors and both posteriors |

    On the grid, `evidence` is the total of the products. With up to 21 candidates, each has the values
    `prior.70`, `likelihood.70`, `joint.70` and `posterior.70`, by its nearest whole percentage.

        :::{lab} rate
        :id: eleven
        :candidates: 11
        :results: SSFSSSFSFS
        :controls: add shuffle candidates
        :show: prior likelihood trail equation table
        :::

    `show: wilson` adds the values `wilson-low` and `wilson-high`, and allows a `level` of 90%, 95% or 99%.
    `show: rival` adds `rival-mean`, `rival-low` and `rival-high`. With `draw` or `peek` there is
    `true-rate`, which is “?” until the figure marks it.

        :::{lab} rate
        :id: mystery
        :true-rate: random
        :show: prior wilson
        :::
    """

    def wording(self) -> str:
        if self.ask == "above":
            return self._asked(rate(self.threshold))
        if self.ask == "next":
            return _(
                "What is the chance of {success} on the next {item}?",
                success=self.success.one,
                item=self.item.one,
            )
        return _("What is the true rate of {successes}?", successes=self.success.many)

    def answer(self) -> Html:
        mean = any_percent(self.mean)
        if self.ask == "above":
            above = _("is above {rate}", rate=tag("b", rate(self.threshold)))
            text = any_percent(self.tails[1])
            return answer(text, _("of the posterior"), above, name="above", tone="posterior", quotient=False)
        if self.ask == "next" and not self.grid:
            top, bottom = (
                _("{counted} + {prior}", counted=noun.counted(number), prior=toned(shape(added), "prior"))
                for noun, number, added in (
                    (self.success, self.successes, self.alpha),
                    (self.item, self.trials, self.alpha + self.beta),
                )
            )
            return answer(mean, top, bottom, name="mean", tone="posterior")
        if self.ask == "next":
            lines = _("the candidates’ mean"), _("weighted by belief")
            return answer(mean, *lines, name="mean", tone="posterior", quotient=False)
        caption, interval = _("{level} likely to be", level=rate(self.level)), remarks.interval(self)
        beside = [
            tag("span", tag("span", caption, style=fit(caption, 52)), class_="muted"),
            " ",
            tag("span", tag("b", interval, style=fit(interval, 50))),
        ]
        return answer_beside(mean, beside, "mean", "posterior")

    def spoken(self) -> str:
        told = [remarks.estimate(self), remarks.beyond(self) if self.has_threshold else None]
        return plain(sentences(self._data(), *(reversed(told) if self.ask == "above" else told)))

    def summary(self) -> str:
        return self.spoken() if self.reveal else sentences(self._data(), super().summary())

    def values(self) -> dict[str, Value]:
        grid, posterior, interval = self.grid, self.posterior, _("Credible interval")
        values = self.prior_values() | {
            "successes": count_value(capital(self.success.many), self.successes),
            "failures": count_value(capital(self.failure.many), self.failures),
            "trials": count_value(capital(self.item.many), self.trials),
            "observed": result_value(_("Observed share"), share(self.successes, self.trials), answer=False),
            "threshold": rate_value(_("Threshold"), self.threshold),
        }
        if "draw" in self.controls_ or self.peek:
            known = rate_value(_("True rate"), self.true_rate)
            values["true-rate"] = known if self.peek else known._replace(text=HIDDEN)
        if grid:
            values |= self._grid_values(grid)
        else:
            values |= {
                "prior-mean": result_value(_("Prior mean"), self.prior.mean, answer=False),
                "weight": result_value(
                    _("Weight of the data in the mean"), share(self.trials, sum(posterior)), answer=False
                ),
                "posterior-alpha": Value(_("Posterior α"), shape(posterior.a), posterior.a, answer=True),
                "posterior-beta": Value(_("Posterior β"), shape(posterior.b), posterior.b, answer=True),
                "mode": result_value(_("Most probable rate"), posterior.mode),
            }
        if "wilson" in self.show:
            values |= end_values("wilson-", _("Wilson interval"), self.wilson)
        if "rival" in self.show:
            values["rival-mean"] = result_value(labelled(_("Rival posterior"), _("Mean")), self.rival.value)
            values |= end_values("rival-", labelled(_("Rival posterior"), interval), self.rival)
        ends = zip(end_values("", interval, self.interval).items(), remarks.end_texts(self), strict=True)
        return values | {
            "mean": chance_value(
                _("Mean, and the chance for the next {item}", item=self.item.one), self.mean
            ),
            **{name: value._replace(text=text) for (name, value), text in ends},
            "above": chance_value(_("Chance that the rate is above the threshold"), self.tails[1]),
            "below": chance_value(_("Chance that it is not"), self.tails[0]),
        }

    def settings(self) -> dict[str, str]:
        secret = not self.peek and self.state["true-rate"] != RANDOM
        return {name: x for name, x in super().settings().items() if name != "true-rate" or not secret}

    def captured(self) -> dict[str, Value]:
        """Less the working of each candidate, and whatever the lab does not show."""
        unseen = ["threshold", "above", "below"] * (not self.has_threshold) + ["true-rate"] * (not self.peek)
        return {
            name: value for name, value in self.values().items() if "." not in name and name not in unseen
        }

    def framing(self) -> object:
        return window_of(self)

    def view(self) -> Html:
        inputs = join(self._controls())
        headline = self.headline([self._asked(rate(Fraction(9999, 10_000)))] if self.ask == "above" else [])
        tabs = controls.view_tabs(self, _("Figure"), VIEWS, self.views)
        picture = _("The posterior over the rates from 0 to 100%.")
        draw = {"equation": working.equation, "table": working.every_line}
        panels = [
            draw[name](self.grid, reveal=self.reveal) for name in self.show if name in draw and self.grid
        ]
        stage = [
            headline,
            tabs,
            figure(self, sentences(picture, self.summary()), grips(inputs).get("threshold")),
        ]
        return frame(stage, inputs, remarks.remarks(self), panels)

    def _asked(self, threshold: str) -> str:
        return _(
            "How likely is it that the rate of {successes} is above {rate}?",
            successes=self.success.many,
            rate=threshold,
        )

    def _data(self) -> str:
        counted = self.success.counted(self.successes), self.item.counted(self.trials)
        return stopped(_("{successes} in {trials}", successes=counted[0], trials=counted[1]))

    def _grid_values(self, grid: Candidates) -> dict[str, Value]:
        best = grid.rate(grid.best[0]) if len(grid.best) == 1 else None
        values = {
            "candidates": count_value(_("Candidates"), self.candidates),
            "evidence": _number_value(_("Evidence"), grid.evidence),
            "mode": Value(_("Most probable rate"), brief(best), best, True)
            if best
            else result_value(_("Most probable rate"), best),
        }
        for index in range(self.candidates if self.candidates <= working.MOST_ROWS else 0):
            line, name = grid.line(index), brief(grid.rate(index))
            key = (200 * index + grid.steps) // (2 * grid.steps)
            values |= {
                f"prior.{key}": chance_value(labelled(name, _("Prior")), line.prior, answer=False),
                f"likelihood.{key}": _number_value(labelled(name, _("Likelihood")), line.likelihood),
                f"joint.{key}": _number_value(
                    labelled(name, pgettext("of a multiplication", "Product")), line.joint
                ),
                f"posterior.{key}": chance_value(labelled(name, _("Posterior")), line.posterior),
            }
        return values

    def _controls(self) -> Iterator[Content]:
        offered = self.controls_
        yield self._buttons()
        if "true-rate" in offered:
            yield controls.slider(self, "true-rate", _("True rate"), hint=_("a change clears the data"))
        for name, noun in (("successes", self.success), ("trials", self.item)):
            if name in offered:
                yield self.count_slider(name, capital(noun.many), "likelihood")
        if "candidates" in offered:
            yield controls.slider(self, "candidates", _("Candidates"))
        hints = (_("imagined {results}", results=noun.many) for noun in (self.success, self.failure))
        yield self.belief_sliders(offered, *hints)
        if "threshold" in offered:
            yield controls.slider(self, "threshold", _("Threshold"))
        if "level" in offered and "wilson" in self.show:
            yield controls.radios(self, "level", _("Interval"), {exact(level): rate(level) for level in Z})
        elif "level" in offered:
            yield self.level_slider()

    def _buttons(self) -> Iterator[Html]:
        offered, full = self.controls_, "true" if self.trials == MOST_TRIALS else None

        def adder(action: str, *label: Content, name: str | None = None) -> Html:
            return controls.button(action, label, class_="primary", aria_disabled=full, aria_label=name)

        row: list[Content] = []
        if "add" in offered:
            for action, noun in (("success", self.success), ("failure", self.failure)):
                row.append(adder(action, _("+ {result}", result=capital(noun.one))))
        if "shuffle" in offered:
            row.append(controls.button("shuffle", pgettext("a button", "Shuffle")))
        if "add" in offered and "draw" not in offered:
            row.append(controls.button("clear", pgettext("a button", "Clear")))
        if row:
            yield tag("div", row, class_="presses")
        if "draw" in offered:
            draws = (
                adder(f"draw {n}", count(n), name=_("Draw {trials}", trials=self.item.counted(n)))
                for n in DRAWS
            )
            yield tag(
                "div",
                tag("span", pgettext("before buttons that draw at random", "Draw")),
                draws,
                class_="presses",
            )
            peek = controls.button("peek", _("Hide the rate") if self.peek else _("Show the rate"))
            again = _("New rate") if self.state["true-rate"] == RANDOM else _("Start again")
            yield tag("div", peek, controls.button("afresh", again), class_="presses")


def _number_value(label: str, chance: Chance) -> Value:
    return Value(label, any_number(chance), None if isinstance(chance, Tiny) else chance)
