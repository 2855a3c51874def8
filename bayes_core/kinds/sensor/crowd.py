"""The sensor lab's crowd: its steps, what is said of each, and the buttons that go through them."""

from bayes_core.bases.two_states import RatedLab
from bayes_core.figures.cohort import Cohort
from bayes_core.figures.crowd import STEPS, Crowd
from bayes_core.labs import controls
from bayes_core.labs.fields import Count, Inflected
from bayes_core.markup import Html, tag
from bayes_core.markup.tree import children
from bayes_core.messages import N_, _, pgettext


class CrowdLab(RatedLab):
    step_ = Count("1", "The crowd's step on show.", least=1, most=len(STEPS))
    device = Inflected(N_("sensor"), "What the crowd goes through.", scope="author")

    def captions(self, cohort: Cohort) -> list[str]:
        item, chosen = self.item, cohort.chosen.name
        other = next(group.name for group in cohort.groups if group is not cohort.chosen)
        return [
            _("The {items} arrive all mixed up.", items=item.many),
            _("Sort them: {faulty} or {healthy}.", faulty=self.faulty, healthy=self.healthy),
            _("Through the {device}, into four heaps.", device=self.device),
            _("Set the {readings} aside.", readings=other.many),
            _("The {readings} close up into the answer.", readings=chosen.many),
        ]

    def crowd(self, cohort: Cohort) -> Html:
        """The step on show comes first, as the same element at every step. The others are for paper."""
        crowd, captions = Crowd(cohort, self.device, reveal=self.reveal), self.captions(cohort)

        def still(step: int, key: str) -> Html:
            figure = crowd.draw(f"{self.id}--{key}", step, still=step != self.step_)
            if step != self.step_:  # Deeper down, a capture or a figure file does not take it for the figure.
                figure = tag("div", tag("div", children(figure)), class_="figure")
            caption = tag("span", tag("b", str(step)), " ", captions[step - 1], class_="caption")
            return tag("div", figure, caption, style=f"order:{step}", class_="still")

        others = [still(step, f"crowd-{step}") for step in STEPS if step != self.step_]
        return tag("div", still(self.step_, "crowd"), others, class_="crowd")

    def stepper(self) -> Html:
        labels = [tag("span", pgettext("a button", "Play")), tag("span", pgettext("a button", "Pause"))]
        play = tag(
            "button", labels, type="button", class_="primary", id=f"{self.id}--play", data_plays="step"
        )
        return tag("div", controls.number_radios(self, "step", _("Step"), len(STEPS)), play, class_="stepper")
