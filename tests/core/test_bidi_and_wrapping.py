"""Marks of direction, and labels in scripts that have no spaces."""

from xml.etree import ElementTree

import pytest

from bayes_core import messages
from bayes_core.figures.text import width, wrapped
from bayes_core.markup import Html, tag
from bayes_core.markup.bidi import ordered
from bayes_core.markup.tree import plain
from tests.labs.test_moodle import job
from tests.support.languages import speak

SHOWN = str.maketrans({"\u2066": "[", "\u2067": "<", "\u2068": "{", "\u2069": "]", "\u200e": None})


@pytest.fixture
def hebrew():
    speak("he")
    yield
    messages.use(b"")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("א 1\xa0:\xa07,999.", "א [1\xa0:\xa07,999]."),
        ("(א 2 × (1 − 0.9))", "(א [2 × (1 − 0.9)])"),
        ("1.23×10⁻⁵% א ≈÷7 א −3", "[1.23×10⁻⁵%] א [≈÷7] א [−3]"),
        ("א 1: 15%", "א 1: 15%"),
        ("ב-15", "ב-15"),
        ("“a 1/0”", "“{a [1/0]]”"),
        ("P(א | ב ג)", "[P({א] | {ב ג])]"),
    ],
)
def test_what_is_isolated(hebrew, text, marked):
    assert ordered(text).translate(SHOWN) == marked


def test_marks_stay_out_of_code_and_records(hebrew):
    assert tag("textarea", "1 - 2") == "<textarea>1 - 2</textarea>"
    label = tag("text", "1 - 2", x=0)
    assert label.translate(SHOWN) == '<text x="0"><[1 - 2]]</text>'
    assert plain(label) == plain(Html(str(label))) == "1 - 2"


def test_moodle_gets_bare_keys(hebrew):
    questions = ElementTree.fromstring(job({})["file"])
    keys = [
        each.text
        for path in ("text", "tolerance")
        for each in questions.iterfind(f"*[@type='numerical']/answer/{path}")
    ]
    assert keys
    assert all(key.isascii() for key in keys)


def test_other_languages_get_no_marks():
    assert tag("text", "1 - 2") == "<text>1 - 2</text>"


def test_chinese_labels_wrap_but_not_before_a_comma():
    assert wrapped("没有任何警报，无法计算比例", 40) == ["没有任何警报，", "无法计算比例"]
    assert wrapped("没有任何警报无法计算比例", 40) == ["没有任何警报", "无法计算比例"]


def test_marks_and_vowel_points_take_no_room():
    assert width("٥٪\u061c") == width("٥٪")
    assert width("مُعَرَّف") == width("معرف")
