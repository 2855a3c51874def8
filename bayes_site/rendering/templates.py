"""Jinja templates: a site's own, then the built-in ones."""

import marshal
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from bayes_core import messages
from bayes_core.formatting import count
from bayes_core.markup import Html, tag
from bayes_site import cache
from bayes_site.assets import TEMPLATE
from bayes_site.errors import Problem, SourceError
from bayes_site.reading.languages import name_in
from bayes_site.reading.sources import read_source
from bayes_site.rendering.language_marks import marks, note
from bayes_site.rendering.translations import translations

BUILT_IN = TEMPLATE / "templates"


class _Environment(jinja2.Environment):
    def compile(self, source: Any, name: Any = None, filename: Any = None, *_: Any, **__: Any) -> Any:
        """Compiling is a twentieth of a small build, and half of the preview's work on a save."""
        recipe = sys.version, jinja2.__version__, Path(__file__).read_bytes()
        made = partial(super().compile, source, name, filename)
        key = cache.digest(source, name, filename, *recipe)
        return marshal.loads(cache.memo("templates", key, lambda: marshal.dumps(made())))


class Templates:
    def __init__(self, own: Path) -> None:
        self.own = own
        self._environment = _Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        for function in (messages._, messages.N_, messages.ngettext, messages.pgettext, tag):
            self._environment.globals[function.__name__] = _knowing_markup(function)
        self._environment.globals.update(
            count=count, translations=translations, marks=marks, in_language=note, language_name=name_in
        )
        self._environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
        self.blocks = {path.stem for folder in (own, BUILT_IN) for path in folder.glob("blocks/*.html")}

    def render(self, name: str, **context: object) -> str:
        """Raises `SourceError`."""
        try:
            return self._environment.get_template(name).render(context)
        except (jinja2.TemplateError, ArithmeticError, TypeError, ValueError, RecursionError) as error:
            raise SourceError([_problem(error)]) from error

    def ids(self) -> set[str]:
        """The ids that the templates spell out, which no heading or lab may take."""
        paths = (path for folder in (self.own, BUILT_IN) for path in folder.rglob("[!.]*.html"))
        texts = (path.read_text(encoding="utf-8", errors="replace") for path in paths)
        return {id for text in texts for id in re.findall(r'\sid="([\w-]+)"', text)}

    def problems(self) -> Iterator[Problem]:
        """Mistakes in the syntax of the site's own templates."""
        for path in self.own.rglob("[!.]*.html"):
            try:
                self._environment.get_template(path.relative_to(self.own).as_posix())
            except jinja2.TemplateSyntaxError as error:
                yield _problem(error)
            except SourceError as error:
                yield from error.problems

    def _load(self, name: str) -> tuple[str, str, None] | None:
        """`built-in/page.html` is always ours, so that a site's `page.html` can extend it."""
        for path in (self.own / name, BUILT_IN / name.removeprefix("built-in/")):
            if path.is_file():
                return read_source(path).text, str(path), None
        return None


def _knowing_markup(function: Callable[..., str]) -> Callable[..., str]:
    """Jinja knows the core's `Html` for markup, but the core would escape Jinja's."""

    def known(value: object) -> object:
        return Html(value) if isinstance(value, Markup) else value

    def call(*arguments: object, **values: object) -> str:
        try:
            return function(*map(known, arguments), **{name: known(x) for name, x in values.items()})
        except (KeyError, IndexError) as error:
            raise jinja2.TemplateError(f"the message has no value for {error}") from None
        except (TypeError, ValueError) as error:
            raise jinja2.TemplateError(str(error)) from None

    return call


def _problem(error: Exception) -> Problem:
    """The error at its line in a template. A fault in Python code that a template called is raised again."""
    frames = traceback.extract_tb(error.__traceback__)
    inside = [frame for frame in frames if frame.filename.endswith(".html")]
    if not inside or (
        frames[-1] is not inside[-1] and not isinstance(error, jinja2.TemplateError | RecursionError)
    ):
        raise error
    missing = isinstance(error, jinja2.TemplateNotFound)
    reason = f"there is no template {error}" if missing else getattr(error, "message", None) or error
    reason = re.sub(r"'[\w.]+ object' has no attribute '(.*)'", r"there is no “\1” here", str(reason))
    source = read_source(Path(inside[-1].filename))
    return source.problem(inside[-1].lineno or 1, f"This template cannot be used: {reason.rstrip('.')}.")
