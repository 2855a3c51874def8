"""A small course, and students whose files come from the real labs and exports."""

import csv
import io
import json
import zipfile
from itertools import count

from bayes_core.checks import read_checks
from bayes_core.labs.protocol import position_of
from bayes_core.runner import run
from bayes_core.work.jobs import respond
from bayes_site.cli import main
from tests.support.lessons import read, write

LESSON = """# Alarms

:::{lab} sensor
:id: alarm
:::

:::{lab} predict
:id: guess
:answer: alarm.posterior

How likely is a fault?

---

Most alarms are false.
:::

:::{lab} predict
:id: pick
:choices: Up | Down | The same
:right: Up

Which way?

---

It rises.
:::

:::{lab} quiz
:id: quiz
:answer: alarm.posterior
:slip-1: alarm.detection

After 1 alarm, how likely is a fault?

---

Count.

---

Divide.

---

This matches the detection rate.
:::

:::{lab} practice
:id: practice
:::

:::{lab} python
:id: code

```python starter
x = ...
```

```text checks
Is one
>>> x
1

Is positive
>>> x > 0
True
```
:::
"""


class Classroom:
    def __init__(self, folder, files=None):
        self.content, self.inbox, self.out = folder / "site", folder / "in", folder / "out"
        self.pages = read(self.content, {"alarms.md": LESSON} | (files or {}))
        self._hours = count()

    def file(self, job="json", name="", note="", time=None, **work):
        """`quiz=["90%", "2/13"]` makes two attempts. In `practice`, None turns to the next problem."""
        hour = next(self._hours)
        labs = [self._saved(lab, work[lab.id]) for lab in self.pages["alarms"].labs if lab.id in work]
        request = {"job": job, "site": "Front", "review": "", "captures": [], "prompts": [], "note": note}
        request |= {"time": time or f"2026-03-{1 + hour // 24:02}T{hour % 24:02}:00:01.000Z", "labs": labs}
        text = json.loads(respond(json.dumps(request | {"name": name, "stylesheet": "", "language": "en"})))
        return json.dumps(json.loads(text["file"]) | {"name": name}) if job == "json" else text["file"]

    def run(self, files=(), *, source=None, content=True):
        write(self.inbox, dict(files))
        options = ["--content", str(self.content)] * content
        return main(["collect", str(source or self.inbox), "--out", str(self.out), *options])

    def collect(self, files=(), **options):
        """The rows of results.csv."""
        assert self.run(files, **options) == 0
        with (self.out / "results.csv").open(encoding="utf-8-sig", newline="") as file:
            return [{key: x.removeprefix("\t") for key, x in row.items()} for row in csv.DictReader(file)]

    @property
    def page(self):
        return (self.out / "index.html").read_text(encoding="utf-8").replace("&nbsp;", " ")

    def _saved(self, placed, work):
        lab = placed.instance
        if placed.id == "guess":
            lab = lab.edit("guess", work).step("commit" if work else "skip")
        elif placed.id == "pick":
            lab = lab.step(f"choose {lab.choices.index(work)}")
        elif placed.id == "code":
            lab = lab.edit("code", work).replace(run=run(work, read_checks(lab.checks)))
        else:
            for text in work:
                lab = lab.edit("given", text).step("check") if text else lab.step("another")
        url = f"https://example.org/course/alarms/#{placed.id}"
        return {"lesson": "Alarms", "url": url, "spec": placed.spec, "position": position_of(lab)}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def cells(rows, *columns):
    return [tuple(row[name] for name in columns) if columns[1:] else row[columns[0]] for row in rows]
