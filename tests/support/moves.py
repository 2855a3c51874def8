"""Following old links by the very rule that the pages run, under Node."""

import json
import subprocess
from urllib.parse import urlsplit

from bayes_site.publishing.old_addresses import OldAddresses
from tests.support.sites import ROOT

SCRIPT = """
import { readFileSync } from "node:fs";
const [rule, asked] = JSON.parse(readFileSync(0, "utf8"));
const { follow } = await import(rule);
const arrivals = asked.map(([moves, link]) => {
  const url = new URL(link, "https://example.org");
  return (moves ? follow(moves, url) : url).href.slice(url.origin.length);
});
console.log(JSON.stringify(arrivals));
"""


def page_of(link):
    return urlsplit(link).path.strip("/") or "index"


def arrivals(content, links):
    """Where each link, from the site's root, leads. None may need a second step."""
    old, rule = OldAddresses(content, content.site), (ROOT / "site_template/js/moved/rule.js").as_uri()

    def step(links):
        asked = json.dumps([rule, [(old.data(page_of(link)), link) for link in links]])
        command = ["node", "--input-type=module", "--eval", SCRIPT]
        return json.loads(subprocess.check_output(command, input=asked, encoding="utf-8"))

    arrived = step(links)
    assert step(arrived) == arrived
    return arrived


def lesson(front, sections="", labs="", title="A lesson"):
    parts = [f"## On {id} {{#{id}}}\n\n{'Words. ' * 200}\n" for id in sections.split()]
    parts += [f":::{{lab}} sensor\n:id: {id}\n:::\n" for id in labs.split()]
    return f"---\n{front}\n---\n# {title}\n\n" + "\n".join(parts)


GUESS = ":::{lab} predict\n:id: hunch\n:answer: 20%\n\nHow likely?\n\n---\n\nSo.\n:::\n"
MOVED = {
    "index.md": lesson("moved-from: {b: welcome}", "welcome"),
    "a.md": lesson(
        "redirect-from: older\nmoved-from:\n  a: before as after\n  b: right\n  gone: first",
        "right first kept",
        "stays after",
    ),
    "b.md": lesson(
        "moved-from:\n  a: explore as play, alarm as bell, left, café, guess as hunch\n"
        "  index: [hello]\n  older: early\n  gone:\n    - second\n    - relic",
        "left café hello early second play",
        "bell relic",
        "The new lesson",
    )
    + GUESS,
}
