"""Two events: the reader gives what is known of them, and the rest is worked out."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice

from bayes_core.figures.answer import answer
from bayes_core.figures.areas import Captions, areas, ceiling
from bayes_core.figures.table import scrolling, table
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import marked, no_value
from bayes_core.kinds.calculator.sheets.events_working import to_absurdity, to_answer
from bayes_core.kinds.calculator.sheets.notation import HINTS, Notation, as_given, shown, told_apart
from bayes_core.kinds.calculator.sheets.sheet import Sheet
from bayes_core.kinds.calculator.words import exactly, heading, said
from bayes_core.labs import controls
from bayes_core.labs.frame import remark
from bayes_core.labs.lab import Value
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import _, all_of, one_of, pgettext, sentences
from bayes_core.models.identities import opposite
from bayes_core.models.two_events import (
    NAMES,
    RATIOS,
    SHARES,
    Fit,
    Known,
    clash,
    is_independent,
    settles,
    solve,
    terms,
)
from bayes_core.probability import update

_ORDER = (*HINTS, *(name for name in NAMES if name not in HINTS))
_ON_SHOW = 7
_LONGEST_SYMBOL = 5
_USUAL_QUESTIONS = ("a", "a-if-b", "b-if-a", "b")


class EventsSheet(Sheet):
    fields = ("known", "independent", "wanted", "event-a", "event-b")

    @cached_property
    def say(self) -> Notation:
        return Notation(self.lab.event_a, self.lab.event_b)

    @cached_property
    def fit(self) -> Fit | None:
        return solve(self.lab.known)

    @cached_property
    def clash(self) -> Known:
        return {} if self.fit else clash(self.lab.known)

    @cached_property
    def used(self) -> Known:
        """A rounded number that the others give exactly is left out."""
        return {name: x for name, x in self.lab.known.items() if self.fit and name not in self.fit.rough}

    @cached_property
    def terms(self) -> dict[str, tuple[int, int]]:
        """Of all that is settled."""
        found = {name: pair for name in NAMES if self.fit and (pair := self.fit.terms(name))}
        if is_independent(self.used):  # However little else is known.
            found = dict.fromkeys(RATIOS, (1, 1)) | found
        return found | {name: value.as_integer_ratio() for name, value in self.used.items()}

    @cached_property
    def found(self) -> dict[str, Fraction]:
        return {name: Fraction(*pair) for name, pair in self.terms.items() if pair[1]}

    @cached_property
    def wanted(self) -> str:
        if self.lab.wanted != "auto":
            return self.lab.wanted
        given = self.lab.known
        unknown = [name for name in _USUAL_QUESTIONS if name not in given and opposite(name) not in given]
        settled = [name for name in unknown if name in self.terms]
        return [*settled, *(name for name in unknown if name != "a"), "a-and-b"][0]

    def text(self, name: str) -> str:
        if name in self.found:
            return shown(name, self.found[name])
        if name in self.terms:
            return _("infinite") if self.terms[name][0] else no_value()
        return _("unknown") if self.fit else _("impossible")

    def form(self) -> Iterator[Content]:
        yield tag("div", self._boxes(), class_="knowns")
        if self.lab.known:  # On paper, most of the boxes would be empty, and some folded away.
            yield tag(
                "p", _("Given: {numbers}.", numbers=self._stated(self.lab.known)), class_="as-given out"
            )

    def _boxes(self) -> Iterator[Content]:
        lab = self.lab
        yield tag(
            "p",
            _("Fill in what you know, and leave the rest. Press a result to see its working."),
            class_="told",
        )
        yield map(self._line, _ORDER[:_ON_SHOW])
        options = {"no": _("Not given"), "yes": _("Yes")}
        yield controls.radios(lab, "independent", _("Independent?"), options)
        rest = _ORDER[_ON_SHOW:]
        given = [self.say.symbol(name) for name in rest if name in lab.known]
        more = (
            _("More, with {given} filled in", given=all_of(given))
            if given
            else _("More probabilities, and ratios")
        )
        yield tag("details", tag("summary", more), map(self._line, rest), id=f"{lab.id}--more", class_="fold")
        names = (
            controls.entry(lab, "event-a", _("First event")),
            controls.entry(lab, "event-b", _("Second event")),
        )
        naming = tag("details", tag("summary", _("Name the events")), names, id=f"{lab.id}--event-names")
        clear = controls.button("clear", _("Clear the numbers"), id=f"{lab.id}--clear", data_hold=True)
        yield tag("div", tag("span", clear, controls.undo(lab, "clear")), naming, class_="extras")

    def wording(self) -> str:
        return self.say.question(self.wanted)

    def answer(self) -> Html:
        name = self.wanted
        hint = _(HINTS[name]) if name in HINTS else ""
        return answer(self._large(), tag("b", self.say.symbol(name)), hint, tone=self._tone(), quotient=False)

    def echo(self) -> tuple[str, str]:
        return self.say.symbol(self.wanted), toned(self._large(), self._tone())

    def sentence(self) -> str:
        name = self.wanted
        if not self.fit:
            return self._why_impossible()
        if name in self.found:
            fraction = (
                exactly(self.found[name])
                if name in SHARES and shown(name, self.found[name]).rounded
                else None
            )
            return sentences(self.say.statement(name, self.text(name)), fraction)
        if name in self.terms:
            return _("With these numbers, {name} would have 0 below the line.", name=self.say.symbol(name))
        return sentences(*self._what_is_missing(self.fit))

    def figure(self) -> Iterator[Html]:
        seen = "not-b" if "not-b" in self.wanted else "b"
        rows = {self.say.event(key): key for key in ("a", "not-a")}
        if all(f"{key}-and-{seen}" in self.found and key in self.found for key in rows.values()):
            priors = {name: self.found[key] for name, key in rows.items()}
            result = update(
                priors, {name: self.found.get(f"{seen}-if-{key}", 0) for name, key in rows.items()}
            )
            event = self.say.event(seen)
            captions = Captions(_("All cases"), _("Only the shaded parts, {seen}", seen=event), event)
            asked = int(self.wanted.startswith("not-a"))
            top = ceiling(result) if self.lab.zoom else Fraction(1)
            yield areas(f"{self.lab.id}--events", result, asked, captions, top=top)
        yield said(self.sentence(), answers=self.wanted in self.found)

    def remarks(self) -> Iterator[Html]:
        for name in self.fit.rough if self.fit else ():
            told = {
                "name": self.say.symbol(name),
                "given": as_given(name, self.lab.known[name]),
                "value": told_apart(name, self.found[name], self.lab.known[name]),
            }
            yield remark(
                _(
                    "The other numbers make {name} {value}. That rounds to your {given}, and is used in its "
                    "place.",
                    **told,
                )
            )
        if self.found.get("ratio-b") == 1 and not self.lab.independent:
            yield remark(
                _("The two events are independent: knowing one does not change the chance of the other.")
            )

    def panels(self) -> Iterator[Html]:
        # Longer names would push a formula off a phone's screen.
        say = self.say if max(map(len, self.say)) <= _LONGEST_SYMBOL else Notation(_("A"), _("B"))
        lines = join(to_absurdity(say, self.clash))
        if self.wanted in self.found and self.wanted not in self.used:
            lines = join(to_answer(say, self.used, self.found, self.wanted))
        if lines:
            steps = scrolling(tag("div", lines, class_="steps-apart"), _("The working"), "working out")
            key = (
                _("{letter} is “{name}”.", letter=x, name=y)
                for x, y in zip(say, self.say, strict=True)
                if x != y
            )
            yield tag("div", heading(_("The working."), *key), steps)
        if self.used:
            yield self._cells()

    def values(self) -> dict[str, Value]:
        def value(name: str, label: str) -> Value:
            return Value(label, self.text(name), self.found.get(name), name not in self.lab.known)

        values = {name: value(name, self.say.symbol(name)) for name in _ORDER}
        for name, given in self.clash.items():
            values[name] = Value(values[name].label, shown(name, given), given)
        return values | {"posterior": value(self.wanted, self.wording())}

    def _large(self) -> str:
        text = self.text(self.wanted)
        return text if self.wanted in self.found else capital(text)

    def _tone(self) -> str:
        return "none" if self.wanted not in self.found else "2" if self.wanted.startswith("not-a") else "1"

    def _line(self, name: str) -> Html:
        lab, control, symbol = self.lab, f"known.{name}", self.say.symbol(name)
        label = tag(
            "label",
            symbol,
            tag("small", " ", _(HINTS[name])) if name in HINTS else None,
            for_=f"{lab.id}--{control}",
        )
        result: Content = None
        if lab.reveal and name in self.clash:
            result = tag("b", pgettext("a number, with the others", "clashes"), class_="out")
        elif lab.reveal and self.fit and lab.known and name not in lab.known:
            text = self.text(name) if name in self.terms else "?"
            result = controls.button(
                f"want {name}",
                tag("span", symbol, " ", class_="unseen"),
                text,
                class_="out",
                id=f"{lab.id}--want-{name}",
                aria_pressed="true" if name == self.wanted else "false",
                data_hold=True,
            )
        parts = label, result, controls.box(lab, control), controls.message(lab, control)
        return tag("div", parts, class_="line quantity")

    def _stated(self, known: Known) -> str:
        return all_of(f"{self.say.symbol(name)}\xa0=\xa0{as_given(name, x)}" for name, x in known.items())

    def _why_impossible(self) -> str:
        *others, name = self.clash
        rest = {other: self.clash[other] for other in others}
        told = {
            "others": self._stated(rest),
            "name": self.say.symbol(name),
            "given": as_given(name, self.clash[name]),
        }
        if name == "ratio-b" and self.lab.independent:
            return _("With {others}, the two events cannot be independent.", **told)
        fit = solve(rest)
        if fit and (value := fit.value(name)) is not None:
            told["value"] = told_apart(name, value, self.clash[name])
            why = _("With {others}, {name} must be {value}, not {given}.", **told)
            return sentences(why, _("Correct one of them, or leave one out."))
        if fit and (ends := fit.bounds(name)) and not ends[0] <= self.clash[name] <= ends[1]:
            low, high = (told_apart(name, end, self.clash[name]) for end in ends)
            return _(
                "With {others}, {name} must lie between {low} and {high}, so it cannot be {given}.",
                low=low,
                high=high,
                **told,
            )
        return _("No two events can have {others}.", others=self._stated(self.clash))

    def _what_is_missing(self, fit: Fit) -> Iterator[str]:
        name, given = self.wanted, frozenset(self.used)
        if not given:
            yield _("Give any three numbers that do not follow from one another, and the rest is worked out.")
            return
        ends = fit.bounds(name)
        if fit.twofold:
            both = one_of(
                shown(name, Fraction(*terms(name, corner)))
                for corner in fit.corners
                if terms(name, corner)[1]
            )
            yield _(
                "These numbers fit two different cases, in which {name} is {values}.",
                name=self.say.symbol(name),
                values=both,
            )
        elif ends and ends[1] - ends[0] < 1:
            low, high = (shown(name, end) for end in ends)
            yield _(
                "So far, {name} could be anything from {low} to {high}.",
                name=self.say.symbol(name),
                low=low,
                high=high,
            )
        else:
            yield _("This is not yet enough to find {name}.", name=self.say.symbol(name))
        unknown = [
            other for other in HINTS if other not in self.terms and not settles(frozenset([other]), name)
        ]
        enough = [other for other in unknown if fit.twofold or settles(given | {other}, name)]
        rest = [other for other in unknown if other not in enough and (len(given) < 2 or not enough)]
        pairs = ((x, y) for i, y in enumerate(rest) for x in rest[:i] if settles(given | {x, y}, name))
        ways: list[str] = [*map(self.say.unbroken, enough[:5])]
        for x, y in islice(pairs, 1):
            ways.append(_("both {first} and {last}", first=self.say.unbroken(x), last=self.say.unbroken(y)))
        if ways:
            yield _("It would do to add {names}.", names=one_of(ways))

    def _cells(self) -> Html:
        def cell(name: str) -> str:
            return marked(shown(name, self.found[name])) if name in self.found else "?"

        seen, say = ("b", "not-b"), self.say
        rows: list[list[Content]] = [
            [toned(say.event(a), tone), *(cell(f"{a}-and-{b}") for b in seen), cell(a)]
            for a, tone in (("a", "1"), ("not-a", "2"))
        ]
        rows.append([_("Total"), *map(cell, seen), shown("a", Fraction(1))])
        caption = capital(_("joint probabilities, with totals in the margins"))
        header = [tag("span", _("Event"), class_="unseen"), *map(say.event, seen), _("Total")]
        return tag("div", table(caption, header, rows, totals=True), class_="compact")
