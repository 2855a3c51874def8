"""A story is told once, and every lab and number that names it follows."""

import re
from fractions import Fraction as F

import pytest

from bayes_core.labs import lab_class
from bayes_core.markup import Html
from bayes_core.markup.tree import plain
from bayes_site.errors import SourceError
from bayes_site.rendering.content import Reader
from tests.support.lessons import problems, prose, read, write


def block(first, options="", body=""):
    lines = "".join(":{}: {}\n".format(*option.split("=", 1)) for option in options.split("; ") if option)
    return f":::{first}\n{lines}\n{body}\n:::\n\n"


def scenario(name, options="", body=""):
    return block(f"{{scenario}} {name}", options, body)


def lab(kind, options, body=""):
    return block(f"{{lab}} {kind}", f"id=a; {options}", body)


RATES = "prior=0.5%; detection=98%; specificity=95%; cohort=100,000"
TABLE = "| Way | Share | Late |\n|-|-|-|\n| Bike | 60% | 5% |\n| Night bus | 40% | 20% |"
WORDS = "| Word | bad | good |\n|-|-|-|\n| slow | 30 | 10 |\n| free | 10 | 30 |"
STORIES = (
    scenario("clinic", f"item=person, people; faulty=ill; alarm=positive; quiet=negative; {RATES}")
    + scenario("leaflet", "prevalence=10%; sensitivity=80%; specificity=60%")
    + scenario("costs", "scenario=clinic; inspection=30; loss=600")
    + scenario("commute", "item=day; ask=Night bus; cohort=200", TABLE)
    + scenario("winter", "scenario=commute; shares=20%;80%")
    + scenario("reviews", "prior=30%; item=review", WORDS)
    + scenario("trial", "faulty-alarms=8; faulty-tested=10; healthy-alarms=1; healthy-tested=10; prior=20%")
    + scenario("batch", "faulty=50; faulty-alarm=40; healthy=950; healthy-alarm=95; ask=quiet")
    + scenario("nouns", "item=night; faulty=icy")
)


@pytest.mark.parametrize(
    ("kind", "options", "name", "text"),
    [
        ("sensor", "scenario=clinic", "posterior", "8.97%"),
        ("sensor", "scenario=clinic; prior=20%", "posterior", "83.05%"),
        ("sensor", "specificity=99%; scenario=clinic", "false-alarm", "1%"),
        ("sensor", "scenario=clinic; false-alarm=2%", "specificity", "98%"),
        ("sensor", "scenario=leaflet", "posterior", "18.18%"),
        ("sensor", "scenario=costs", "posterior", "8.97%"),
        ("sensor", "scenario=commute; prior=50%; detection=3%; specificity=99%", "numerator", "3"),
        ("sensor", "scenario=clinic; prior={value}`clinic.posterior`", "posterior", "65.88%"),
        ("odds", "scenario=clinic", "ratio-alarm", "19.6"),
        ("decision", "scenario=costs", "threshold", "5%"),
        ("partition", "scenario=clinic", "posterior.Ill", "8.97%"),
        ("derivation", "scenario=clinic; problem=diagnosis; prevalence=20%", "posterior", "83.05%"),
        ("calculator", "scenario=leaflet; specificity=90%", "posterior", "47.06%"),
        ("partition", "scenario=commute", "posterior", "72.73%"),
        ("partition", "shares=50%;50%; scenario=commute", "posterior", "80.00%"),
        ("partition", "scenario=winter; likelihoods=40%;10%", "posterior", "50.00%"),
        ("classifier", "scenario=reviews; message=slow; smoothing=no", "posterior", "56.25%"),
        ("estimate", "scenario=trial", "posterior", "66.67%"),
        ("practice", "scenario=batch", "denominator", "865"),
    ],
)
def test_a_lab_takes_the_story_and_its_own_options_win(tmp_path, kind, options, name, text):
    (placed,) = read(tmp_path, {"z.md": STORIES, "a.md": lab(kind, options)})["a"].labs
    # The browser has only the spec, and need not keep its order.
    for order in (list, reversed):
        again = lab_class(kind).authored("a", dict(order(placed.spec["options"].items())))
        assert again.shown()[name] == text


def test_a_labs_own_table_wins(tmp_path):
    own = lab("partition", "scenario=winter", TABLE.replace("5%", "20%"))
    assert read(tmp_path, {"a.md": STORIES + own})["a"].labs[0].instance.shown()["posterior"] == "40.00%"


def test_a_name_that_means_something_else_is_not_taken(tmp_path):
    counts = "faulty=50; faulty-alarm=40; healthy=950; healthy-alarm=95"
    files = {
        "z.md": STORIES + scenario("mixed", "faulty=ill; ask=Brant; seed=0"),
        "a.md": lab("practice", f"scenario=mixed; {counts}"),
        "b.md": lab("calculator", "scenario=commute"),
    }
    pages = read(tmp_path, files)
    assert "ask" not in pages["a"].labs[0].spec["options"]
    assert pages["b"].labs[0].spec["options"]["item"] == "days"


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("clinic.posterior", "8.97%"),
        ("clinic.posterior prior=20%", "83.05%"),
        ("clinic.posterior prevalence=20%", "83.05%"),
        ("clinic.posterior readings=alarm,alarm", "65.88%"),
        ("z/clinic.faulty", "500"),
        ("clinic.ratio-alarm", "19.6"),
        ("clinic.sensitivity", "98%"),
        ("clinic.threshold inspection=1 loss=4", "25%"),
        ("clinic.noun.faulty", "ill"),
        ("clinic.plural.item", "people"),
        ("leaflet.numerator cohort=100", "8"),
        ("costs.threshold", "5%"),
        ("costs.posterior", "8.97%"),
        ("commute.numerator.Night bus", "16"),
        ("winter.prior.Bike", "20%"),
        ("reviews.first.slow", "30"),
        ("reviews.posterior message=slow smoothing=no", "56.25%"),
        ("trial.healthy-tested", "10"),
        ("nouns.plural.item", "nights"),
    ],
)
def test_values(tmp_path, query, text):
    assert plain(Html(prose(read(tmp_path, {"z.md": STORIES, "a.md": f"{{value}}`{query}`"})["a"]))) == text


def test_a_lab_keeps_its_name_unless_it_has_no_values(tmp_path):
    value = "{value}`clinic.posterior`"
    files = {
        "z.md": STORIES,
        "a.md": block("{lab} sensor", "id=clinic; scenario=clinic; prior=20%") + value,
        "b.md": block("{lab} predict", "id=clinic; answer=clinic.posterior", "Q\n\n---\n\nA") + value,
        "c.md": "{value}`a/clinic.posterior`",
    }
    pages = read(tmp_path, files)
    assert [plain(Html(prose(pages[name]))) for name in "abc"] == ["83.05%", "8.97%", "83.05%"]


def test_its_answer_is_hidden_with_each_lab_that_tells_it(tmp_path):
    labs = lab("sensor", "scenario=clinic") + block("{lab} odds", "id=b; scenario=clinic")
    page = read(tmp_path, {"a.md": f"{STORIES}{labs}{{value}}`clinic.posterior` {{value}}`clinic.prior`"})[
        "a"
    ]
    assert sorted(re.findall(r'data-of="(\w)" data-answer', prose(page))) == ["a", "b"]


def test_it_draws_nothing(tmp_path):
    text = "# T\n\n@First.\n\n@:::{lab} sensor\n:id: a\n:::\n\nAfter.\n\n@Before.\n\n@"
    text += ":::{lab} odds\n:id: b\n:::\n"
    names = iter("wxyz")
    with_them = re.sub("@", lambda _: scenario(next(names), "", TABLE), text)
    pages = read(tmp_path, {"a.md": with_them, "b.md": text.replace("@", "")})
    seen = [(p.description, [(x.before, x.lab.id, x.after) for x in p.spreads]) for p in map(pages.get, "ab")]
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (lab("sensor", "scenario=clinc"), 3, "no scenario “clinc”. Did you mean “clinic”?"),
        ("{value}`clinc.prior`", 1, "no lab or scenario “clinc”. Did you mean “clinic”?"),
        ("{value}`clinic.posteror`", 1, "no value “posteror”. Did you mean “posterior”?"),
        ("{value}`clinic.posterior priour=1%`", 1, "no field “priour”. Did you mean “prior”?"),
        ("{value}`clinic.threshold`", 1, "depends on “inspection”, “loss”"),
        ("{value}`clinic.policy`", 1, "depends on “inspection”, “loss”"),
        ("{value}`leaflet.numerator`", 1, "depends on “cohort”"),
        ("{value}`nouns.posterior`", 1, "depends on “prior”, “detection”, “false-alarm”"),
        ("{value}`reviews.posterior`", 1, "depends on “message”"),
        ("{live}`clinic.prior`", 1, "no controls to follow"),
        (lab("sensor", "scenario=commute"), 3, "cannot take “table”"),
        (lab("sensor", "scenario=trial"), 3, "make up its own “detection”, “false-alarm”"),
        (lab("estimate", "scenario=clinic"), 3, "make up its own “faulty-alarms”"),
        (lab("classifier", "scenario=commute"), 3, "make up its own “prior”, “counts”"),
        (lab("partition", "scenario=reviews"), 3, "make up its own “table”"),
        (lab("practice", "scenario=clinic"), 3, "cannot take “prior”"),
        (lab("workbook", "scenario=nouns"), 3, "none of the options"),
        (lab("partition", "scenario=commute", TABLE.replace("Night", "Day")), 3, "“ask” does not fit"),
        (scenario("trial", "prior=1%"), 1, "of a.md already has a scenario “trial”"),
        (scenario("s", "prior=1%; detecton=9%"), 3, "no option “detecton”. Did you mean “detection”?"),
        (scenario("s", "prior=5"), 2, "Did you mean 5%?"),
        (scenario("s", "prior=1%; prevalence=2%"), 3, "Line 2 already sets this rate"),
        (scenario("s", "false-alarm=1%; specificity=90%"), 2, "A later option sets “false-alarm”"),
        (scenario("s", "faulty-alarms=30; faulty-tested=20"), 2, "20"),
        (scenario("s", "shares=50%;50%"), 2, "the scenario has none"),
        (scenario("s", "prior=1%", TABLE), 2, "holds its own rates"),
        (scenario("s", "ask=Tram", TABLE), 2, "“Tram” is not one of"),
        (scenario("s", "", TABLE.replace("60%", "50%")), 3, "add up to 90%"),
        (scenario("s", "", TABLE.replace("20%", "2o%")), 6, "“2o%” is not a number"),
        (scenario("s", "", WORDS + "\n| odd | x | 1 |"), 7, "“x” is not a number"),
        (scenario("s", "", TABLE.replace("20%", "{value}`clinic.prio`")), 6, "Did you mean “prior”?"),
        (scenario("s", "prior=1%", "Some prose."), 4, "draws nothing"),
        (scenario("s", "scenario=clinc"), 2, "Did you mean “clinic”?"),
        (scenario("s", "scenario=t") + scenario("t", "scenario=s"), 1, "would build on itself"),
        (scenario("s", "prior={value}`s.posterior`"), 1, "would build on itself"),
        (scenario("", "prior=1%"), 1, "name goes on its first line"),
        (scenario("two words", "prior=1%"), 1, "single hyphens"),
    ],
)
def test_mistakes(tmp_path, text, line, words):
    (problem,) = problems(tmp_path, {"a.md": STORIES, "b.md": text})
    assert (problem.file[-4:], problem.line) == ("b.md", line)
    assert words in problem.message


def test_a_mistake_is_reported_once_however_many_use_it(tmp_path):
    user = lab("sensor", "scenario=s") + "{value}`s.prior` {live}`a.prior` [x](?a.prior=1%)"
    files = {"a.md": user, "b.md": scenario("t", "scenario=s") + user, "z.md": scenario("s", "prior=5")}
    assert [(problem.file[-4:], problem.line) for problem in problems(tmp_path, files)] == [("z.md", 2)]


OWN_KIND = """
from bayes_core.formatting import rate
from bayes_core.labs.fields import Amount, Rate
from bayes_core.labs.lab import Lab, Value
from bayes_core.markup import tag

class Own(Lab):
    prevalence = Rate("50%", "")
    size = Amount("2", "")
    def view(self): return tag("p", "")
    def summary(self): return ""
    def values(self): return {"risk": Value("Risk", rate(x := self.prevalence * self.size), x)}
"""


def test_a_sites_own_kind(tmp_path):
    text = scenario("s", "prior=10%; size=3") + lab("own", "scenario=s") + "{value}`a.risk` {value}`s.risk`"
    assert plain(Html(prose(read(tmp_path, {"labs/own.py": OWN_KIND, "a.md": text})["a"]))) == "30% 30%"
    (problem,) = problems(tmp_path, {"a.md": STORIES + lab("own", "scenario=clinic")})
    assert "would make up its own “size”" in problem.message


def test_an_edit_renders_again_just_the_pages_that_use_it(tmp_path):
    files = {
        "index.md": scenario("other", "prior=1%") + "{value}`other.prior`",
        "z.md": scenario("s", RATES),
        "lab.md": scenario("t", "scenario=s") + lab("sensor", "scenario=t") + "{live}`a.prior`",
        "value.md": "{value}`t.prior`",
        "far.md": "{value}`lab/a.prior`",
    }
    reader = Reader(write(tmp_path, files))

    def reread(files):
        write(tmp_path, files)
        return {page.name: page for page in reader.read().site.pages}

    before, after = reread({}), reread({"z.md": files["z.md"].replace("0.5%", "7%")})
    assert [plain(Html(prose(after[name]))) for name in ("lab", "value", "far")] == ["7%"] * 3
    assert after["index"].spreads is before["index"].spreads
    for broken, words in (
        (files["z.md"] * 2, "already has"),
        (b"\xff", "UTF-8"),
        ("", "no scenario “s”"),
        (":::{scenario} s\n:prior: 3%\n", "never closed"),
    ):
        with pytest.raises(SourceError, match=words):
            reread({"z.md": broken})
    assert "3%" in prose(reread({"z.md": ":::{scenario} s\n:prior: 3%\n:::"})["far"])


@pytest.mark.parametrize("kind", ["partition", "calculator"])
def test_a_table_takes_the_range_and_the_form_of_the_three_rates(tmp_path, kind):
    story = "prior=0.1%; prior-form=1 in N; prior-range=0.01% to 1%; detection=1; false-alarm=1%"
    files = {"a.md": scenario("rare", f"{story}; false-alarm-form=1 in N") + lab(kind, "scenario=rare")}
    made = read(tmp_path, files)["a"].labs[0].instance
    assert [made.shown()[name] for name in ("prior.Faulty", "likelihood.Healthy")] == [
        "1 in 1,000",
        "1 in 100",
    ]
    assert made.state["shares-range"] == made.state.get("prevalence-range", (F(1, 10_000), F(1, 100)))
    assert made.state["shares-range"] == (F(1, 10_000), F(1, 100))


@pytest.mark.parametrize("text", ["Is it {value}`clinic.prior`?", "What is $P(H \\mid E)$?"])
def test_a_question_is_plain_text(tmp_path, text):
    (problem,) = problems(
        tmp_path, {"a.md": STORIES + lab("partition", f"scenario=commute; question={text}")}
    )
    assert "plain text" in problem.message
    read(tmp_path, {"a.md": lab("sensor", "question=Pay $5, or $10?")})
