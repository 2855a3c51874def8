"""The `derivation` lab: an argument a step at a time, each lighting its part of the area picture."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self

from bayes_core.bases.hypotheses import controls as inputs
from bayes_core.bases.hypotheses import views
from bayes_core.bases.hypotheses.fields import MOST_HYPOTHESES, ClinicalRate, hypotheses_table
from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.bases.hypotheses.phrases import Phrases, Wording, check_names
from bayes_core.errors import InputError, quoted
from bayes_core.figures.areas import tone
from bayes_core.figures.handles import grips
from bayes_core.kinds.derivation import steps as derivation_steps
from bayes_core.kinds.derivation.steps import Notation, Step
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Count
from bayes_core.labs.frame import frame, remark
from bayes_core.labs.lab import Value
from bayes_core.labs.values import rate_value
from bayes_core.markup import Html, join, tag
from bayes_core.messages import N_, _, labelled, sentences, stopped

CLINICAL = {
    "prevalence": N_("Prevalence"),
    "sensitivity": N_("Sensitivity"),
    "specificity": N_("Specificity"),
}


class DerivationLab(HypothesesLab):
    """A worked argument. Each step gives its rule, its symbols and its live numbers, and lights the picture.

    All the steps show in print and with no JavaScript. `theorem` derives Bayes' theorem in four steps, for
    a table like that of a `partition` lab with one reading:

        :::{lab} derivation
        :id: proof
        :ask: Brant

        | Supplier | Share | Fails |
        |---|---|---|
        | Alder | 60% | 2% |
        | Brant | 40% | 5% |
        :::

    `diagnosis` solves a test result in three: complements, total probability, Bayes' theorem. It needs no
    table; its rows are Ill and Healthy. To rename them, give a table of two rows, the illness first.

        :::{lab} derivation
        :id: worked
        :problem: diagnosis
        :prevalence: 0.5%
        :sensitivity: 98%
        :specificity: 95%
        :::

    The values are those of a `partition` lab. A diagnosis also has its three rates.
    """

    eager = ("next",)

    problem = Choice(("theorem", "diagnosis"), "What is worked out.", scope="author")
    table = hypotheses_table(f"2 to {MOST_HYPOTHESES} hypotheses: a name, a share and a likelihood.", 1)
    prevalence = ClinicalRate("", "In a diagnosis, the share that are ill: another way to set the table.")
    sensitivity = ClinicalRate("", "The share of the ill who test positive.")
    specificity = ClinicalRate("", "The share of the healthy who test negative.")
    step_ = Count("1", "The step on show.", least=1, most=4)
    controls_ = Choices(
        ("shares", "likelihoods", "ask", "seen", "first-share"),
        "shares likelihoods",
        "The controls to offer. In a diagnosis, `shares` is the prevalence, and `likelihoods` are the "
        "sensitivity and the specificity. With two rows, `first-share` is one slider in place of two.",
    )
    symbols = Phrases(
        Wording(12),
        "What formulas call every row and both outcomes, in place of initials: `Fails = fails`.",
    )

    @property
    def clinical(self) -> bool:
        return self.problem == "diagnosis"

    @property
    def last(self) -> int:
        return 3 if self.clinical else 4

    @cached_property
    def notation(self) -> Notation:
        return Notation(self, self.in_force(self.symbols), signs=self.clinical)

    @cached_property
    def steps(self) -> list[Step]:
        return (derivation_steps.diagnosis if self.clinical else derivation_steps.theorem)(self.notation)

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        if options.get("problem", "").strip().lower() == "diagnosis":
            clinic = {
                # Translators: A table, as a link holds it. Translate the words, and keep the numbers.
                "table": _("State:Share:Positive;Ill:0.5%:98%;Healthy:99.5%:5%"),
                "opposite": _("Negative"),
            }
            options = {"item": _("person, people"), **({} if "table" in options else clinic), **options}
        return super().authored(id, options)

    def check_phrases(self) -> None:
        super().check_phrases()
        names = [*self.names, *self.possible[0]]
        check_names("symbols", self.symbols, names)
        if self.symbols and (missing := [name for name in names if name not in self.symbols]):
            raise InputError(f"Give a symbol for {', '.join(map(quoted, missing))} too.", "symbols")
        if len({*self.symbols.values()}) < len(self.symbols):
            raise InputError("Two of these have the same symbol. Give each its own.", "symbols")

    def slider_name(self, control: str) -> str:
        return "shares" if control == "prevalence" and not self.clinical else super().slider_name(control)

    def check(self) -> None:
        super().check()
        if self.clinical and len(self.names) != 2:
            raise InputError(_("A diagnosis needs a table of two rows."), "table")
        if self.step_ > self.last:
            raise InputError(_("There are only {count} steps.", count=self.last), "step")

    def step(self, action: str) -> Self:
        if action in ("next", "onward"):
            return self.replace(step_=self.step_ % self.last + 1)
        return super().step(action)

    def summary(self) -> str:
        step = _(
            "Step {number} of {count}: {name}.",
            number=self.step_,
            count=self.last,
            name=self.steps[self.step_ - 1].name,
        )
        return sentences(step, super().summary())

    def values(self) -> dict[str, Value]:
        rates = CLINICAL.items() if self.clinical else ()
        return {name: rate_value(_(label), self.locate(name)[1]) for name, label in rates} | super().values()

    def view(self) -> Html:
        sliders = join(self._controls())
        # The steps need some of a phone's screen, and two columns have only one line of names.
        trim = 2.75 if len(self.names) == 2 else 0
        figure = views.picture(self, grips(sliders), light=self.steps[self.step_ - 1].light, trim=trim)
        key = self.notation.key()
        remarks = [remark(key) if key else None, views.remarks(self, self.controls_, key=False)]
        return frame([self.headline(), figure], [self._stepper(), self._steps(), sliders], remarks)

    def _stepper(self) -> Html:
        # The build follows `next` ahead of time. That is worth its bytes only for the author's numbers.
        action = "onward" if self.changes("link").keys() - {"step"} else "next"
        label = _("Next step") if self.step_ < self.last else _("Start again")
        onward = controls.button(action, label, class_="primary", id=f"{self.id}--next")
        return tag(
            "div", controls.number_radios(self, "step", _("Step"), self.last), onward, class_="stepper"
        )

    def _steps(self) -> Html:
        items = (
            tag(
                "li",
                tag("p", sentences(tag("b", stopped(f"{n}. {step.name}")), step.rule)),
                step.lines,
                class_="current" if n == self.step_ else None,
            )
            for n, step in enumerate(self.steps, 1)
        )
        return tag(
            "div", tag("ol", items), class_="steps out", tabindex=0, role="group", aria_label=_("The steps")
        )

    def _controls(self) -> Iterator[Html]:
        for name in self.controls_:
            if name == "ask":
                yield inputs.ask_radios(self)
            elif name == "seen":
                yield inputs.seen_radios(self)
            elif self.clinical:
                yield from map(
                    self._clinical_slider, [*CLINICAL][1:] if name == "likelihoods" else [*CLINICAL][:1]
                )
            elif name == "likelihoods":
                yield inputs.likelihood_sliders(self)
            elif name == "first-share" and len(self.names) == 2:
                label = labelled(self.table.header[1], self.names[0])
                yield controls.slider(self, "prevalence", label, tone=tone(0))
            else:
                yield inputs.share_sliders(self)

    def _clinical_slider(self, name: str) -> Html:
        ill, healthy = self.notation.letters
        positive, negative = self.notation.outcomes
        hint, colour = {
            "prevalence": (f"P({ill})", ""),
            "sensitivity": (f"P({positive} | {ill})", tone(0)),
            "specificity": (f"P({negative} | {healthy})", tone(1)),
        }[name]
        return controls.slider(self, name, _(CLINICAL[name]), hint=hint, tone=colour)
