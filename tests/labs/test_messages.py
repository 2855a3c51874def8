"""In a made-up language, no kind and no refusal shows any English, and links keep their one form."""

import ast
import json
from gettext import GNUTranslations
from xml.etree import ElementTree

import pytest

from bayes_core import messages, runner
from bayes_core.kinds.practice.feedback import CELLS, GROUPS
from bayes_core.labs import KINDS, lab_class
from bayes_core.labs.protocol import restore
from bayes_core.worker import respond
from bayes_site.messages import extract
from tests.labs import message_cases as cases
from tests.support import pseudo
from tests.support.labs import ask, make
from tests.support.learner import Learner
from tests.support.reader import Reader, View
from tests.support.sites import ROOT


@pytest.fixture(scope="module", autouse=True)
def met():
    """The messages that have been looked up."""
    found = set()

    def spy(look_up):
        return lambda catalogue, *key: (found.update(key), look_up(catalogue, *key))[1]

    with pytest.MonkeyPatch.context() as patch:
        for name in ("gettext", "ngettext", "pgettext"):
            patch.setattr(GNUTranslations, name, spy(getattr(GNUTranslations, name)))
        messages.use(pseudo.catalogue(compiled=True))
        yield found
    messages.use(b"")


def spec(kind, options):
    return {"id": "0", "kind": kind, "options": options, "live": []}


def english(kind, options, replies):
    """In the replies, in their labs' values, and in the report of the last few."""
    found = set()
    for reply in replies:
        values = restore(spec(kind, options), reply["position"])[0].values().values()
        texts = [reply["summary"], *reply["problems"], *(f"{value.label} {value.text}" for value in values)]
        found |= pseudo.english_in(reply["html"]) | pseudo.english(" ".join(texts))
    positions = [reply["position"] for reply in replies]
    return found | pseudo.english_in(work("report", kind, options, positions[:1] + positions[-2:])["file"])


def work(job, kind, options, positions, note=""):
    labs = [{"lesson": "Б", "url": "/", "spec": spec(kind, options), "position": each} for each in positions]
    captures = [lab | {"name": name, "time": "2027"} for name, lab in zip("ABC", labs, strict=False)]
    given = {"site": "В", "review": "", "time": "2027", "prompts": [], "stylesheet": "", "language": "ru"}
    given |= {
        "job": job,
        "note": note,
        "labs": labs,
        "captures": captures * (job != "json" and lab_class(kind).capturable),
    }
    return json.loads(respond(json.dumps(given)))


def test_every_kind_is_tried():
    assert {kind for kind, _ in cases.LABS} == set(KINDS)


@pytest.mark.parametrize(("kind", "options"), cases.LABS)
def test_first_moves(kind, options):
    view = View(ask(kind, options)["html"])
    events = [
        {"control": name, "text": stops[at], "slid": True}
        for name, stops in view.sliders.items()
        for at in (0, -1)
    ]
    events += [{"control": name, "text": text} for name, text in view.radios]
    events += [{"action": action} for action in ("hide", *view.buttons)]
    replies = [ask(kind, options, event) for event in ({}, *events)]
    replies += [
        ask(kind, options, {"action": "commit"}, **each["position"]) for each in replies if kind == "predict"
    ]
    assert english(kind, options, replies) == set()


@pytest.mark.parametrize("kind", cases.LINKS)
def test_links(kind):
    """A refusal quotes the link, and lists the words that a link may hold."""
    fields = lab_class(kind).fields
    keys = " ".join([*fields, *(word for field in fields.values() for word in getattr(field, "options", ()))])
    for options in [options for name, options in cases.LABS if name == kind][
        : 1 if kind in ("decision", "practice") else 3
    ]:
        links = (dict(part.split("=") for part in link.split()) for link in cases.LINKS[kind])
        replies = [ask(kind, options, link=link) for link in links]
        assert (
            english(kind, options, [each for each in replies if not each["problems"]] or [ask(kind)]) == set()
        )
        refusals = " ".join(problem for reply in replies for problem in reply["problems"])
        assert pseudo.english(refusals) <= pseudo.english(f"{keys} {cases.LINKS[kind]}")


def test_pasted_cells():
    for form, box, cells in cases.PASTED:
        reply = ask("calculator", {"form": form}, {"action": f"paste {box} {cells}"})
        assert english("calculator", {"form": form}, [reply]) == set()


def test_typed_text():
    for kind, options, entries in cases.TYPED:
        reader = Reader(kind, **options)
        replies = [reader.enter(*entry).reply for entry in entries]
        assert english(kind, options, replies) <= pseudo.english(" ".join(text for _, text in entries))


@pytest.mark.parametrize(
    "options",
    [
        {"answer": "1/200", "hints": "Г"},
        {"answer": "undefined", **cases.SLIPS},
        {"answer": "15", "form": "number"},
    ],
)
def test_answers(options):
    learner = Learner("quiz", options := cases.PROSE | options)
    replies = [learner.type(given=text).press("check").reply for text in cases.ANSWERS]
    replies += [learner.type(given=str(n)).press("check").reply for n in range(21)]
    replies += [learner.press("help", "help").type(given="7").reply]
    assert english("quiz", options, replies) <= pseudo.english(" ".join(cases.ANSWERS))


@pytest.mark.parametrize("seed", [0, 2, 4, 5, 6, "three-way-1", "three-way-3", "courtroom-1", "courtroom-3"])
def test_practice(seed):
    lab, learner = make("practice", seed=str(seed)), Learner("practice", options := {"seed": str(seed)})
    right = dict(zip(CELLS, map(str, lab.told.table.cells), strict=False))
    first, second = CELLS[:2]
    entries = [{first: right[first]}, {first: "5%"}, right, *({"group": group} for group in GROUPS)]
    entries += [
        {"given": str(value.exact)} for name, value in lab.values().items() if value.exact is not None
    ]
    entries += [{"given": text} for text in (pseudo.pseudo("undefined"), "0.123%", "250%")]
    entries += [
        {first: right[second], second: right[first], "given": "0.123%"},
        {"given": "4/53"},
        {first: "1"},
    ]
    replies = [learner.type(**entry).press("check").reply for entry in entries]
    replies += [learner.press("another", "help").reply]
    # A report gives the seed as a link holds it.
    assert english("practice", options, replies) <= pseudo.english(str(seed))


@pytest.mark.parametrize("code", cases.PROGRAMS)
def test_code(code):
    """Python's own account of an error stays as Python gives it."""
    run = runner.respond(json.dumps({"code": code, "checks": cases.PYTHON["checks"]}))
    learner = Learner("python", cases.PYTHON).type(code=code, run=run)
    replies = [learner.reply, learner.type(code="1").reply]
    pythons = (
        "None nan name is not defined No module named unsupported operand type for and int division by zero"
    )
    pythons += " invalid non printable character zero width space"
    pythons += (
        " leading zeros in decimal integer literals are not permitted use an 0o prefix for octal integers"
    )
    left = english("python", cases.PYTHON, replies[::-1]) - pseudo.english(f"{code} {pythons}")
    assert {word for word in left if not word.endswith(("Error", "Type"))} == set()


def test_the_workbook():
    def at(**link):
        return {"link": link, "work": {}, "drafts": {}}

    for kind, positions in (
        ("sensor", [at()]),
        ("sensor", [at(), at(prior="0.0100001")]),
        ("classifier", [at(), at(prior="0.5")]),
        ("odds", [at(), at()]),
    ):
        assert pseudo.english_in(work("compare", kind, {}, positions)["tables"]) == set()
    assert pseudo.english(work("json", "sensor", {}, [], note="Б" * 3000)["refusal"]) == set()
    assert pseudo.english_in(work("report", "quiz", {}, [at()])["file"]) == set()
    for kind, name in (("practice", "journal"), ("python", "run")):
        with pytest.raises(ValueError, match=r"^[^A-Za-z]+$"):
            lab_class(kind).fields[name].parse("Б")


def test_a_sheet_for_moodle():
    def job(**drafts):
        position = {"link": {}, "work": {}, "drafts": drafts}
        sheet = spec("worksheet", {"problems": "24", "stories": "clinic three-way courtroom"})
        return json.loads(respond(json.dumps({"job": "moodle", "spec": sheet, "position": position})))

    texts = [text.text for text in ElementTree.fromstring(job()["file"]).iter("text")]
    assert pseudo.english_in("".join(f"<div>{text}</div>" for text in texts)) == set()
    assert pseudo.english(job(seed="Б")["refusal"]) == set()


def test_numbers_are_shown_in_the_language_and_linked_in_one_form():
    reader = Reader("sensor").slide("prior", "0.5").enter("cohort", "20 000")
    assert reader.position["link"] == {"prior": "0.005", "cohort": "20000"}
    assert reader.lab.shown()["posterior"] == "8,29%"
    assert reader.lab.shown()["healthy"] == "19\u202f900"
    assert reader.lab.values()["posterior"].exact == make("sensor", prior="0.5%").counts.posterior


def test_a_count_takes_the_languages_own_plural():
    assert [make("sensor").alarm.counted(n).split()[1] for n in (1, 2, 21)] == ["аларм", "алармс", "аларм"]


def test_what_a_box_shows_in_the_language_can_be_typed_back():
    shown = Reader("sensor", prior="1 in 800").boxes["prior"]
    assert pseudo.english(shown) == set()
    assert Reader("sensor").enter("prior", shown).position["link"] == {"prior": "0.00125"}


def test_no_function_that_speaks_uses_the_underscore_for_anything_else():
    clashes = [
        f"{path.name}:{function.lineno}"
        for path in ROOT.glob("bayes_*/**/*.py")
        for function in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(function, ast.FunctionDef)
        if {type(node.ctx) for node in ast.walk(function) if getattr(node, "id", "") == "_"}
        == {ast.Load, ast.Store}
    ]
    assert clashes == []


def test_every_message_of_the_core_was_met(met):
    """It comes last. A new message needs a case, which shows that no English is glued to it."""
    ours = (each for each in extract() if any(file.startswith("bayes_core") for file, _ in each.locations))
    assert [each.id for each in ours if (each.id[0] if each.pluralizable else each.id) not in met] == []
