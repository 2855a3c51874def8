"""The `levels` lab: a test with several results, each with its own likelihood ratio."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Self

from bayes_core.bases.graded import GradedLab, ratio_value
from bayes_core.errors import InputError, quoted
from bayes_core.figures.canvas import blank, short
from bayes_core.figures.handles import Grip, Grips, grips
from bayes_core.figures.plot import PLAIN
from bayes_core.figures.table import table
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, number, percent
from bayes_core.kinds.levels import figures, remarks
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Count, Field, Noun, Text, not_one_of
from bayes_core.labs.frame import frame, held_fixed, remark
from bayes_core.labs.lab import HIDDEN, Value
from bayes_core.labs.table_field import Table
from bayes_core.labs.values import count_value, posterior_label, rate_value, result_value
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import N_, _, is_english, labelled, listed, sentences, stopped
from bayes_core.models.levels import Levels
from bayes_core.models.odds import Ratio
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.probability import Update

VIEWS = {"results": N_("Each result"), "collapsed": N_("Yes or no"), "roc": N_("ROC curve")}
CONTROLS = ("result", "last-positive", "prior", "counts", "reveal")
MOST_RESULTS = 12

# By the view, and by whether a heading names the state.
_QUESTIONS = {
    ("results", False): N_("The result is {result}. How likely is it that the {item} is {state}?"),
    ("collapsed", False): N_("Told only {result}, how likely is it that the {item} is {state}?"),
    ("results", True): N_("The result is {result}. How likely is {state}?"),
    ("collapsed", True): N_("Told only {result}, how likely is {state}?"),
}


def _key(name: str) -> str:
    """What a name has in common with the way that it is typed in a link: ≤18 and <= 18."""
    plain = name.translate({ord("≤"): "<=", ord("≥"): ">=", ord("–"): "-", ord("−"): "-", ord(" "): ""})
    return plain.casefold()


class LevelsLab(GradedLab):
    """A test with several results, from a study's counts. Each has its own likelihood ratio and posterior.

    Each view answers one question: `results`, the posterior after one result; `collapsed`, what is left of
    it if the test reports only positive or negative; `roc`, the area under the ROC curve. Unless `faulty`
    and `healthy` are given, the table's headings name the states. A value such as `ratio.high` ends with
    the name of a result. The counts here are those of Guyatt and others (1990), American Journal of
    Medicine 88:205.

        :::{lab} levels
        :id: ferritin
        :terms: clinical
        :item: patient
        :prior: 36%
        :result: 19–45

        | Ferritin, µg/L | Iron deficient | Not |
        |---|--:|--:|
        | ≤18 | 47 | 2 |
        | 19–45 | 23 | 13 |
        | 46–100 | 7 | 27 |
        | >100 | 8 | 108 |
        :::
    """

    counts = Table(
        N_("Reading:Faulty:Healthy;high:60:10;raised:30:40;slight:8:150;normal:2:800"),
        "A result, then how many faulty and how many healthy parts gave it. The most suspicious comes first.",
        columns=(Text(None, "A result."), *[Count(None, "How many gave it.")] * 2),
        rows=(2, MOST_RESULTS),
    )
    result = Text("", "The result that was seen. If it is not given, the first.")
    last_positive = Text(
        "",
        "The last result that counts as positive. If it is not given, the one that makes detection less "
        "false alarms greatest.",
    )
    view_ = Choice(tuple(VIEWS), "The question on show. If it is not given, the first of `views`.")

    alarm = Noun(N_("positive, positives"), "The suspicious results, as one.", scope="author")
    quiet = Noun(N_("negative, negatives"), "The other results, as one.", scope="author")
    views = Choices(tuple(VIEWS), " ".join(VIEWS), "The questions to offer.")
    controls_ = Choices(
        CONTROLS,
        "result last-positive prior counts",
        "The controls to offer. The first two show only in the views that they change. `counts` is a fold "
        "of boxes.",
    )
    show = Choices(("table", "equation"), "equation", "Panels under the controls.")

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        lab, nouns = super().authored(id, options), {}
        for state, heading in zip(STATES, lab.counts.header[1:], strict=True):
            if "counts" in options and state not in options:
                if len(heading) > cls.faulty.most:
                    message = f"{quoted(heading)} is too long to name a state in a sentence. Add :{state}:"
                    raise InputError(f"{message} with a shorter name.", "counts")
                # HIV positive keeps its capitals, and so does a German noun.
                kept = heading[1:2].isupper() or not is_english()
                nouns[state] = heading if kept else heading[0].lower() + heading[1:]
        if nouns.get("faulty", lab.state["faulty"]) != lab.state["faulty"]:
            nouns["item"] = _("case, cases")
        return super().authored(id, {**nouns, **options})

    @cached_property
    def names(self) -> list[str]:
        return self.counts.column(0)

    @cached_property
    def levels(self) -> Levels:
        return Levels(self.counts.column(1), self.counts.column(2))

    @cached_property
    def chosen(self) -> int:
        return self._row("result", self.names) if self.result else 0

    @cached_property
    def positives(self) -> int:
        return (
            self._row("last-positive", self.names[:-1]) + 1 if self.last_positive else self.levels.best_cut()
        )

    @cached_property
    def rows(self) -> list[figures.Row]:
        return self._rows(self.levels, self.names)

    @cached_property
    def pooled(self) -> Levels:
        return self.levels.collapsed(self.positives)

    @cached_property
    def pools(self) -> list[figures.Row]:
        return self._rows(self.pooled, [word.one for word in self.story.readings.values()])

    @property
    def pool(self) -> int:
        """The one that holds the result that was seen."""
        return int(self.chosen >= self.positives)

    @cached_property
    def update(self) -> Update:
        """On what the view is told: the result, or only its pool."""
        levels, row = (self.pooled, self.pool) if self.view_ == "collapsed" else (self.levels, self.chosen)
        return levels.observe(self.prior, row)

    def check(self) -> None:
        for name, rows in (("result", self.names), ("last-positive", self.names[:-1])):
            if self.state[name]:
                self._row(name, rows)

    def locate(self, control: str) -> tuple[Field[Any], Any]:
        """A result that was left out, or spelt another way, still has its radio button checked."""
        if control in ("result", "last-positive"):
            return self.fields[control], self.names[
                self.chosen if control == "result" else self.positives - 1
            ]
        return super().locate(control)

    def step(self, action: str) -> Self:
        picks = {f"result {row}": name for row, name in enumerate(self.names)}
        return self.replace(result=picks[action]) if action in picks else super().step(action)

    def wording(self) -> str:
        return self._wording(self.view_, self.names[self.chosen], self.pools[self.pool].name)

    def headlines(self) -> tuple[str, str, str, str]:
        if self.view_ == "roc":
            return self.area(self.levels.auc)
        if self.view_ == "results":
            return self.weighed(self.update)
        own = self.rows[self.chosen]
        gives = _("would give {chance}", chance=tag("b", percent(own.chance)))
        itself = _("the result {result}", result=quoted(own.name))
        return percent(self.pools[self.pool].chance), itself, gives, "collapsed"

    def values(self) -> dict[str, Value]:
        levels, pooled, own = self.levels, self.pooled, self.rows[self.chosen]
        false_alarm, detection = pooled.roc[1] if levels.defined else (None, None)
        values = {
            "prior": rate_value(self.labels["prior"], self.prior),
            "result": Value(_("Result"), own.name),
            "ratio": ratio_value(_("Likelihood ratio"), levels.ratio(self.chosen)),
            "posterior": result_value(posterior_label(self.faulty), own.chance),
            "auc": self.area_value(levels.auc),
            "last-positive": Value(self._cut_label(), self.names[self.positives - 1]),
            "detection": result_value(self.labels["detection"], detection, answer=False),
            "false-alarm": result_value(self.labels["false-alarm"], false_alarm, answer=False),
            "specificity": result_value(
                self.labels["specificity"], None if false_alarm is None else 1 - false_alarm, answer=False
            ),
            "collapsed": result_value(_("Posterior, once collapsed"), self.pools[self.pool].chance),
            "auc-collapsed": self.area_value(pooled.auc)._replace(label=_("Area, once collapsed")),
        }
        for state, column, heading in zip(STATES, levels, self.counts.header[1:], strict=True):
            values[state] = count_value(listed([_("Total"), heading]), sum(column))
            for name, cell in zip(self.names, column, strict=True):
                values[f"{state}.{name}"] = count_value(listed([name, heading]), cell)
        ends = [(levels, self.rows, [f".{name}" for name in self.names])]
        for source, rows, suffixes in (*ends, (pooled, self.pools, [f"-{each}" for each in READINGS])):
            for index, (row, end) in enumerate(zip(rows, suffixes, strict=True)):
                label = listed([_("Likelihood ratio"), row.name])
                values[f"ratio{end}"] = ratio_value(label, source.ratio(index))
                values[f"posterior{end}"] = result_value(posterior_label(row.name), row.chance)
        return values

    def captured(self) -> dict[str, Value]:
        values = self.values()
        cells = [f"{state}.{name}" for name in self.names for state in STATES]
        cut = ["last-positive", "detection", "false-alarm"]
        results = {
            "results": ["result", "ratio", "posterior"],
            "collapsed": ["result", *cut, "posterior", "collapsed"],
            "roc": [*cut, "auc-collapsed", "auc"],
        }
        return {name: values[name] for name in (*cells, "prior", *results[self.view_])}

    def view(self) -> Html:
        inputs = join(self._controls())
        name, pool = (max(each, key=len) for each in (self.names, [row.name for row in self.pools]))
        headline = self.headline(self._wording(view, name, pool) for view in self.views or [self.view_])
        tabs = controls.view_tabs(self, _("Question"), VIEWS, self.views)
        panels = [
            self._table() if "table" in self.show else None,
            self.working(self.update) if "equation" in self.show and self._has_working() else None,
        ]
        stage = [headline, tabs, self._figure(grips(inputs))]
        return frame(stage, inputs, self._remarks(), [*filter(None, panels)])

    def _has_working(self) -> bool:
        return self.levels.defined and self.view_ != "roc"

    def _row(self, field: str, names: list[str]) -> int:
        text, keys = self.state[field], [_key(name) for name in names]
        if _key(text) not in keys:
            raise not_one_of(text, map(quoted, names), field)
        return names.index(text) if text in names else keys.index(_key(text))

    def _rows(self, levels: Levels, names: list[str]) -> list[figures.Row]:
        ratios = map(levels.ratio, range(len(names)))
        odds = Ratio(self.prior, 1 - self.prior)
        return [
            figures.Row(name, ratio_value("", ratio).text, odds.times(ratio).probability)
            for name, ratio in zip(names, ratios, strict=True)
        ]

    def _wording(self, view: str, result: str, pool: str) -> str:
        if view == "roc":
            return self.area_question()
        told = quoted(result if view == "results" else pool)
        state = toned(quoted(self.counts.header[1]) if self._is_headed else self.faulty, "faulty")
        return _(_QUESTIONS[view, self._is_headed], result=told, item=self.item.one, state=state)

    @property
    def _is_headed(self) -> bool:
        """Whether the state's name is a heading, such as Disease, which may not follow “is”."""
        name: str = self.state["faulty"]
        return name.casefold() == self.counts.header[1].casefold() and name != self.fields["faulty"].initial()

    def _cut_label(self) -> str:
        return capital(_("{alarm} as far as", alarm=self.alarm.one))

    def _figure(self, offered: Grips) -> Html:
        key, height = f"{self.id}--{self.view_}", figures.height(len(self.names))
        if not self.levels.defined:
            return blank(key, _("No counts to compare"), height=height)
        if self.view_ == "results":
            headings = self.counts.header[1:]
            return figures.results(key, self.levels, self.rows, headings, self.chosen, reveal=self.reveal)
        if self.view_ == "roc":
            return self._roc(height, offered.get("last-positive"))
        if not self.reveal:
            return blank(key, _("The figure would give the answer away"), height=height)
        return figures.pooling(key, self.rows, self.pools, self.positives, self.chosen)

    def _roc(self, height: float, grip: Grip | None) -> Html:
        points, told = self.levels.roc, []
        plot = self.roc(points, height)
        corners = (f"{short(plot.x.at(x))} {short(plot.y.at(y))}" for x, y in (*points, self.pooled.roc[1]))
        plot.canvas.path(f"M{'L'.join(corners)}Z", f"ribbon shade tone-{PLAIN}")
        for row, (name, point) in enumerate(zip(self.names[:-1], points[1:], strict=False), 1):
            cut = row == self.positives
            # In a crowd, each label would need a long leader.
            label = name if cut or len(points) < 8 else ""
            plot.point(*point, "faulty" if cut else PLAIN, label, hollow=not cut)
            told.append(stopped(listed([labelled(self._cut_label(), name), self.roc_point(*point)])))
        if grip:
            cut_row = self.positives - 1  # With no choice made, the lab chooses.
            grip = grip._replace(nearest=cut_row, value=cut_row, text=self.names[cut_row], tone="faulty")
        plot.handle(grip, lambda row: points[int(row) + 1])
        return plot.render(sentences(_("ROC curve."), *told))

    def _table(self) -> Html:
        header, cells = self.counts
        rows: list[list[Content]] = [
            [row.name, *map(count, line[1:]), row.ratio, percent(row.chance) if self.reveal else HIDDEN]
            for row, line in zip(self.rows, cells, strict=True)
        ]
        headings = [header[0], *map(toned, header[1:], STATES), _("Ratio"), _("Posterior")]
        return table(_("Each result’s counts, ratio and posterior"), headings, rows)

    def _controls(self) -> Iterator[Html]:
        offered, names = self.controls_, self.names
        # Many results take several lines of radios, which would push the slider off the answer's screen.
        prior = [self.prior_slider()] if "prior" in offered and self.view_ != "roc" else []
        crowded = len(names) > figures.ROOMY
        yield from prior if crowded else ()
        if "result" in offered and self.view_ != "roc":
            yield controls.radios(self, "result", self.counts.header[0], {name: name for name in names})
        if "last-positive" in offered and self.view_ != "results":
            yield controls.radios(self, "last-positive", self._cut_label(), {x: x for x in names[:-1]})
        yield from () if crowded else prior
        if "counts" in offered:
            header = self.counts.header
            cells: list[Content] = [tag("span"), map(toned, header[1:], STATES)]
            for row, name in enumerate(names):
                boxes = {f"counts.{row}.{column}": listed([name, header[column]]) for column in (1, 2)}
                cells += [tag("span", name), [controls.box(self, *box) for box in boxes.items()]]
                cells += [controls.message(self, box) for box in boxes]
            yield self.boxes_fold(_("Counts"), cells, "tallies by-result")
        if "reveal" in offered:
            yield controls.reveal_radios(self)

    def _remarks(self) -> Iterator[Html | None]:
        levels = self.levels
        if not levels.defined:
            yield remarks.empty(self.story, levels)
        elif self.view_ == "roc":
            if rows := levels.out_of_order():
                yield remarks.disorder(*(self.names[row] for row in rows))
            area = number(self.pooled.auc) if self.reveal else HIDDEN
            why = N_("With only two results, the area is {area}. The strips along the curve are lost.")
            left = _(why, area=area)
            yield remark(sentences(self.area_meaning(), left if levels.auc != self.pooled.auc else None))
        elif self.reveal:
            seen = self.pools[self.pool] if self.view_ == "collapsed" else self.rows[self.chosen]
            yield remarks.special_case(self.story, self.update, seen.name)
            if self.view_ == "collapsed":
                yield remark(_("Each bar is the chance if the result is known, and its mark if it is not."))
        if self.view_ != "roc":
            fixed = held_fixed([self.rate_phrase("prior")] * ("prior" not in self.controls_))
            yield remark(sentences(_("The counts are taken at face value."), fixed))
