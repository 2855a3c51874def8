"""What the labs about a two-state sensor share: its nouns, and its three rates."""

from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from bayes_core.bases.answering import AnswerLab
from bayes_core.figures.answer import answer
from bayes_core.figures.bars import Edge
from bayes_core.figures.cohort import Group
from bayes_core.figures.handles import Grips
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, percent, rate
from bayes_core.formatting.digits import magnitude
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Complement, Inflected, Noun, Rate
from bayes_core.labs.frame import held_fixed, remark
from bayes_core.labs.lab import Value
from bayes_core.labs.values import rate_value
from bayes_core.markup import Html, tag
from bayes_core.messages import N_, _, is_english, is_singular, per_language, pgettext
from bayes_core.models.sensor import Sensor
from bayes_core.nouns import Story, Word, of_noun
from bayes_core.parsing import MAX_COUNT
from bayes_core.probability import share

RATES = ("prior", "detection", "false-alarm")


class State(Inflected):
    """It agrees with the lab's `item`."""

    def load(self, state: dict[str, Any]) -> str:
        name = super().load(state)
        return name if is_english() else _said_of(self, name, state["item"])


@per_language(maxsize=32)
def _said_of(field: State, name: str, item: Word) -> str:
    # The catalogue's whole phrases are about its own parts, and not an author's noun.
    return item.said_of(name, whole=name != field.initial() or item == NamedLab.item.initial())


class NamedLab(AnswerLab):
    """Two states and two readings, which the author can rename."""

    terms = Choice(
        ("plain", "clinical"), "`clinical` gives prevalence, sensitivity and specificity.", scope="author"
    )
    item = Noun(N_("part, parts"), "What is counted.", scope="author")
    faulty = State(N_("faulty"), "The state that is asked about, as an adjective.", scope="author")
    healthy = State(N_("healthy"), "The other state.", scope="author")
    alarm = Noun(N_("alarm, alarms"), "The reading that suggests the first state.", scope="author")
    quiet = Noun(N_("quiet, quiet readings"), "The other reading.", scope="author")

    @cached_property
    def story(self) -> Story:
        states = {"faulty": self.faulty, "healthy": self.healthy}
        return Story(self.item, states, {"alarm": self.alarm, "quiet": self.quiet})

    @cached_property
    def labels(self) -> dict[str, str]:
        return {name: label for name, (label, _phrase) in self._names.items()}

    def coloured(self, state: str) -> str:
        """faulty parts, with the state in its colour."""
        return self.story.those(state, toned(self.story.states[state], state))

    def from_those(self, readings: Word, state: str) -> str:
        return _("{readings} from {those}", readings=readings.many, those=self.story.those(state))

    def share_question(self, readings: Word) -> str:
        return _(
            "What share of {readings} come from {those}?",
            readings=readings.many,
            those=self.coloured("faulty"),
        )

    def share_answer(
        self,
        part: Fraction | int,
        whole: Fraction | int,
        readings: Word,
        name: str,
        group: Group | None = None,
    ) -> Html:
        top = _("{count} from {those}", count=toned(count(part), "faulty"), those=self.story.those("faulty"))
        if is_singular(part):  # Not “1 from guilty people”.
            top = of_noun(toned(count(part), "faulty"), self.story.one_that_is("faulty"))
        return answer(
            percent(share(part, whole)),
            top,
            readings.counted(whole, tag("b", count(whole))),
            name=name,
            groups=(group.cell("faulty"), group.cells) if group else (None, None),
        )

    @cached_property
    def _names(self) -> dict[str, tuple[str, str]]:
        """What each rate is called: as a label, and within a sentence."""
        prior, detection = (_("Base rate"), _("base rate")), (_("Detection"), _("detection"))
        if self.terms == "clinical":
            prior, detection = (_("Prevalence"), _("prevalence")), (_("Sensitivity"), _("sensitivity"))
        elif self.state["faulty"] == NamedLab.faulty.initial():
            prior = _("Fault rate"), _("fault rate")
        false = _("false {alarms}", alarms=self.alarm.many)
        return {
            "prior": prior,
            "detection": detection,
            "false-alarm": (capital(false), false),
            "specificity": (_("Specificity"), _("specificity")),
        }


class PriorLab(NamedLab):
    """Adds the share of parts that are in the first state."""

    prior = Rate("1%", "The share of parts that are faulty.")

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        """Unless they are given, the view is the first of `views`, and the cohort holds a faulty part."""
        lab, defaults = super().authored(id, options), {}
        if views := lab.state.get("views"):
            defaults["view"] = views[0]
        if "cohort" in cls.fields and 0 < lab.prior * lab.state["cohort"] < 1:
            whole = lab.prior.denominator if lab.prior.numerator == 1 else 10 ** -magnitude(lab.prior)
            defaults["cohort"] = str(min(whole, MAX_COUNT))
        return super().authored(id, {**defaults, **options})

    def prior_slider(self) -> Html:
        hint = _("of all {items}", items=self.item.many)
        return controls.slider(self, "prior", self.labels["prior"], hint=hint)

    def rate_phrase(self, name: str) -> str:
        value = rate(self.locate(name)[1])
        return pgettext("as in: fault rate 1%", "{name} {rate}", name=self._names[name][1], rate=value)


class RatedLab(PriorLab):
    """Adds the sensor's rates. `offered` is always the names, among `RATES`, that the reader may move."""

    detection = Rate("90%", "The share of faulty parts that alarm.")
    false_alarm = Rate("5%", "The share of healthy parts that alarm.")
    specificity = Complement(false_alarm, "100% minus `false-alarm`: another way to set it.")

    @cached_property
    def sensor(self) -> Sensor:
        return Sensor(self.prior, self.detection, self.false_alarm)

    def rate_values(self) -> dict[str, Value]:
        return {name: rate_value(label, self.locate(name)[1]) for name, label in self.labels.items()}

    def rate_sliders(self, offered: Container[str], *, symbols: bool = False) -> Iterator[Html]:
        """Each slider's hint is its symbol, or else the whole that it is a share of."""
        faulty, healthy, alarm, quiet = self.story.letters().values()
        hints = {
            "prior": (f"P({faulty})", ""),
            "detection": (f"P({alarm} | {faulty})", "faulty"),
            "false-alarm": (f"P({alarm} | {healthy})", "healthy"),
            "specificity": (f"P({quiet} | {healthy})", "healthy"),
        }
        for name in (self._on_show(name) for name in RATES if name in offered):
            hint, state = hints[name]
            if not symbols:
                hint = (
                    _("of {those}", those=self.story.those(state))
                    if state
                    else _("of all {items}", items=self.item.many)
                )
            yield controls.slider(self, name, self.labels[name], hint=hint, tone=state)

    def bar_edges(self, offered: Grips) -> list[Edge]:
        """For one reading: where the false alarms end sets their rate, and the true ones, the prior."""
        prior, detection = float(self.prior), float(self.detection)
        false = (
            offered["specificity"].complement() if "specificity" in offered else offered.get("false-alarm")
        )
        edges: list[Edge] = []
        if false:
            edges.append((false, lambda rate: prior * detection + (1 - prior) * rate))
        if "prior" in offered:
            edges.append((offered["prior"]._replace(tone="faulty"), lambda share: share * detection))
        return edges

    def held_fixed(self, offered: Container[str], *more: str) -> Html | None:
        """A remark that gives the rates which have no slider, and then `more`."""
        fixed = (self._on_show(name) for name in RATES if name not in offered)
        return remark(text) if (text := held_fixed([*map(self.rate_phrase, fixed), *more])) else None

    def _on_show(self, name: str) -> str:
        return "specificity" if name == "false-alarm" and self.terms == "clinical" else name
