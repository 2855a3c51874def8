"""What the labs about a two-state sensor share: its nouns, and its three rates."""

from collections.abc import Container, Iterator
from functools import cached_property

from bayes_core.bases.story import Words
from bayes_core.formatting import rate
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Complement, Noun, Rate, Text
from bayes_core.labs.frame import remark
from bayes_core.labs.lab import Lab, Value
from bayes_core.markup import Html
from bayes_core.models.sensor import Sensor

RATES = ("prior", "detection", "false-alarm")


class NamedLab(Lab):
    """Two states and two readings, which the author can rename."""

    terms = Choice(
        ("plain", "clinical"), "`clinical` gives prevalence, sensitivity and specificity.", scope="author"
    )
    item = Noun("part", "What is counted.", scope="author")
    faulty = Text("faulty", "The state that is asked about, as an adjective.", scope="author")
    healthy = Text("healthy", "The other state.", scope="author")
    alarm = Noun("alarm", "The reading that suggests the first state.", scope="author")
    quiet = Noun("quiet, quiet readings", "The other reading.", scope="author")

    @cached_property
    def words(self) -> Words:
        states = {"faulty": self.faulty, "healthy": self.healthy}
        return Words(self.item, states, {"alarm": self.alarm, "quiet": self.quiet})

    @cached_property
    def labels(self) -> dict[str, str]:
        """What each rate is called, by its field's name."""
        plain = ("Fault rate" if self.faulty == "faulty" else "Base rate", "Detection")
        prior, detection = ("Prevalence", "Sensitivity") if self.terms == "clinical" else plain
        return {
            "prior": prior,
            "detection": detection,
            "false-alarm": f"False {self.alarm.many}",
            "specificity": "Specificity",
        }


class RatedLab(NamedLab):
    """Adds the three rates. `offered` is always the names, among `RATES`, that the reader may move."""

    prior = Rate("1%", "The share of parts that are faulty.")
    detection = Rate("90%", "The share of faulty parts that alarm.")
    false_alarm = Rate("5%", "The share of healthy parts that alarm.")
    specificity = Complement(false_alarm, "100% minus `false-alarm`: another way to set it.")

    @cached_property
    def sensor(self) -> Sensor:
        return Sensor(self.prior, self.detection, self.false_alarm)

    def rate_values(self) -> dict[str, Value]:
        rates = {name: self.locate(name)[1] for name in self.labels}
        return {name: Value(self.labels[name], rate(exact), exact) for name, exact in rates.items()}

    def rate_sliders(self, offered: Container[str], *, symbols: bool = False) -> Iterator[Html]:
        """Each slider's hint is its symbol, or else the whole that it is a share of."""
        faulty, healthy, alarm, quiet = self.words.letters().values()
        hints = {
            "prior": (f"P({faulty})", ""),
            "detection": (f"P({alarm} | {faulty})", "faulty"),
            "false-alarm": (f"P({alarm} | {healthy})", "healthy"),
            "specificity": (f"P({quiet} | {healthy})", "healthy"),
        }
        for name in (self._on_show(name) for name in RATES if name in offered):
            symbol, state = hints[name]
            whole = f"of {self.words.those(state)}" if state else f"of all {self.item.many}"
            yield controls.slider(
                self, name, self.labels[name], hint=symbol if symbols else whole, tone=state
            )

    def held_fixed(self, offered: Container[str], *more: str) -> Html | None:
        """A remark that gives the rates which have no slider, and then `more`."""
        fixed = [self._on_show(name) for name in RATES if name not in offered]
        held = [*(f"{self.labels[name].lower()} {rate(self.locate(name)[1])}" for name in fixed), *more]
        return remark(f"Held fixed: {', '.join(held)}.") if held else None

    def _on_show(self, name: str) -> str:
        return "specificity" if name == "false-alarm" and self.terms == "clinical" else name
