"""An answer is marked as the page marked it, in whatever language that was."""

import pytest

from bayes_core import messages
from bayes_site.rendering.content import Reader
from tests.support.classroom import Classroom, cells
from tests.support.languages import speak


@pytest.fixture(autouse=True)
def english_afterwards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    messages.use(b"")


@pytest.mark.parametrize(("site", "job"), [("en", "json"), ("fr", "report"), ("ar-EG", "json")])
@pytest.mark.parametrize(
    ("language", "quiz", "practice"),
    [
        ("fr", "15,38 %", "1 600/6 500"),
        ("pt", "900/5.850", "1.600/6.500"),
        ("en", "900/5,850", "1,600/6,500"),
        ("tr", "%15,38", "yüzde 24,6"),
        ("ar-EG", "١٥٫٣٨٪", "١٦/٦٥"),
    ],
)
def test_the_students_language_need_not_be_the_sites(tmp_path, site, job, language, quiz, practice):
    room = Classroom(tmp_path, {"site.toml": f'language = "{site}"'})
    speak(language)
    file = room.file(job, guess="85", quiz=["90 %", quiz], practice=[practice, None, "50%"])
    assert cells(room.collect({f"a.{job.replace('report', 'html')}": file}), "first_result", "result") == [
        ("guess", "guess"),
        ("wrong", "right"),
        ("right", "right"),
        ("wrong", "wrong"),
    ]


@pytest.mark.parametrize(("done", "exported"), [("es", "en"), ("en", "es")])
@pytest.mark.parametrize(("since", "result"), [("", "right"), (":ask: quiet\n", "not re-marked")])
def test_a_starter_is_marked_whichever_page_exported_it(tmp_path, done, exported, since, result):
    lesson = f"---\nlanguage: {done}\n---\n# Alarms\n\n:::{{lab}} practice\n:id: practice\n%s:::\n"
    room = Classroom(tmp_path, {"alarms.md": lesson % "", "other.md": f"---\nlanguage: {exported}\n---\n# B"})
    with Reader(room.content).read().codes[exported].running():
        file = room.file(practice=["16/65"])
    (room.content / "alarms.md").write_text(lesson % since, encoding="utf-8")
    assert cells(room.collect({"a.json": file}), "result") == [result]
