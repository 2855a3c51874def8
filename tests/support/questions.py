"""The guesses and quizzes that the course ships."""

import re

from tests.support.sites import CONTENT, PAGES, page_data

LESSONS = [
    name
    for name in PAGES
    if re.search(r"\{lab\} (predict|quiz)", (CONTENT / f"{name}.md").read_text(encoding="utf-8"))
]


def questions(site, lesson):
    """Each one's options, by its id."""
    specs = (lab["spec"] for lab in page_data(site, lesson)["labs"])
    return {spec["id"]: spec["options"] for spec in specs if spec["kind"] in ("predict", "quiz")}
