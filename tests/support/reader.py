"""A reader who uses a lab as the page would, without a browser."""

from functools import lru_cache
from typing import NamedTuple

from bayes_core.markup import Node
from bayes_core.markup.tree import children, letters
from tests.support.labs import ask, make, text_of


class Box(NamedTuple):
    text: str
    marked: bool
    sign: str


class View:
    """The controls in a lab's HTML, and any results that the page would not mark as out of date."""

    def __init__(self, html):
        self.boxes, self.sliders, self.radios, self.buttons, self.unmarkable = {}, {}, [], {}, []
        self._walk(html, set(), "")

    def _walk(self, parent, around, shown):
        for node in (part for part in children(parent) if isinstance(part, Node)):
            found, marked = node.attributes, "aria-invalid" in node.attributes
            classes = around | set(found["class"].split()) if "class" in found else around
            if found.get("type") == "text":
                self.boxes[found["name"]] = Box(found["value"], marked, shown.removeprefix(found["value"]))
            elif node.element == "textarea":
                self.boxes[found["name"]] = Box(letters(node).removeprefix("\n"), marked, "")
            elif "data-stops" in found:
                self.sliders[found["data-for"]] = found["data-stops"].split(" ")
            elif found.get("type") == "radio":
                self.radios.append((found["name"], found["value"]))
            elif "data-action" in found and not {"hidden", "disabled"} & found.keys():
                self.buttons[found["data-action"]] = letters(node)
            if "out" not in classes and (
                node.element in ("svg", "math") or "data-value" in found or "echo" in classes
            ):
                self.unmarkable.append(found)
            if node.element not in ("svg", "math"):
                self._walk(node, classes, found.get("data-shown", shown))


_view = lru_cache(maxsize=1)(View)


class Reader:
    def __init__(self, kind="partition", link=None, **options):
        self.kind, self.options = kind, {name.replace("_", "-"): text for name, text in options.items()}
        self.reply = ask(kind, self.options, link=link or {})
        assert self.reply["problems"] == []
        self._authored = make(kind, **self.options)

    @property
    def position(self):
        return self.reply["position"]

    @property
    def drafts(self):
        return self.position["drafts"]

    @property
    def lab(self):
        return self._authored.linked(self.position["link"])

    @property
    def view(self):
        return _view(self.reply["html"])

    @property
    def boxes(self):
        return {name: box.text for name, box in self.view.boxes.items()}

    @property
    def marked(self):
        return {name: box.text for name, box in self.view.boxes.items() if box.marked}

    @property
    def text(self):
        return text_of(self.reply["html"]).replace("\xa0", " ")

    @property
    def answer(self):
        assert self.drafts == {}
        return self.lab.values()["posterior"].text

    def column(self, index, table="table"):
        cells = ((name.split("."), text) for name, text in self.boxes.items())
        return [text for name, text in cells if name[::2] == [table, str(index)] and name[1] != "head"]

    def enter(self, control, text):
        return self.send(control=control, text=text)

    def type(self, entries):
        """The page sends each key from where the typing began, so only a box's last text counts."""
        for control, text in entries.items():
            assert control in self.view.boxes or (control, text) in self.view.radios
            self.enter(control, text)
        return self

    def slide(self, control, stop):
        return self.send(control=control, text=stop, slid=True)

    def press(self, action):
        assert action in (*self.view.buttons, "reset")
        return self.send(action=action)

    def tap(self, label):
        return self.press(next(action for action, text in self.view.buttons.items() if text == label))

    def send(self, **event):
        self.reply = ask(self.kind, self.options, event, **self.position)
        return self
