"""What the labs' trimmed standard library holds."""

from collections.abc import Iterable

# The standard modules that bayes_core may import. Whatever these import at load comes with them.
# To add one that has a stand-in below, remove the stand-in.
MODULES = (
    "__future__",
    "abc",
    "bisect",
    "collections",
    "collections.abc",
    "contextlib",
    "enum",
    "fractions",
    "functools",
    "html",
    "html.parser",
    "importlib",
    "itertools",
    "json",
    "math",
    "operator",
    "re",
    "sys",
    "types",
    "typing",
    "unicodedata",
)

# Modules that the ones above import only inside a function, where packing cannot see it.
LATE_IMPORTS = (
    "_pylong",  # arithmetic on huge integers
    "annotationlib",
    "decimal",
    "encodings.ascii",
    "encodings.latin_1",
    "heapq",  # Counter.most_common
    "warnings",
    "weakref",  # functools.singledispatch
)

# What a site's own labs may import besides, each with what it imports only inside a function, or from C.
# Only a site that imports one ships it.
OPTIONAL: dict[str, tuple[str, ...]] = {
    "array": (),
    "calendar": (),
    "cmath": (),
    "colorsys": (),
    "copy": (),
    "csv": (),
    "dataclasses": (),
    "datetime": ("_strptime",),
    "decimal": (),
    "graphlib": (),
    "heapq": (),
    "io": (),
    "numbers": (),
    "random": (),
    "statistics": (),
    "string": (),
    "textwrap": (),
}

# What reading a catalogue takes. Only a site that has one ships them.
FOR_CATALOGUE = ("gettext", "io", "struct")

# Pyodide's start-up imports an event loop, a package installer and much of the standard library, all
# for features that the labs never use: they only pass strings in and out. These sources take the
# place of the modules that do so, and give just the names that the start-up looks up.
STAND_INS = {
    "asyncio/__init__.py": """
class Future: ...
class InvalidStateError(Exception): ...
class CancelledError(BaseException): ...
def ensure_future(*args): raise NotImplementedError("The labs' Python has no event loop")
get_event_loop = ensure_future
""",
    # A snapshot expects Python to hold just these JavaScript objects, in this order.
    "pyodide/__init__.py": """
from pyodide_js._api import scheduleCallback
from pyodide_js import loadedPackages
""",
    "pyodide/code.py": "from _pyodide._base import eval_code",
    "pyodide/_package_loader.py": """
class Path:
    def __str__(self): return "/usr/lib"
SITE_PACKAGES = DSO_DIR = Path()
def init_loaded_packages(): ...
""",
    # Without Pyodide's hook and the traceback module, the interpreter prints a traceback by itself.
    "traceback.py": "",
    "_pyodide/__init__.py": """
from . import _base, _importhook
def set_excepthook(): ...
""",
    # Runs code, and returns the value of a final expression.
    "_pyodide/_base.py": """
import _ast
from importlib import import_module as pyimport_impl
def eval_code(source, globals=None, *args, **options):
    scope = {} if globals is None else globals
    module = compile(source, "<exec>", "exec", _ast.PyCF_ONLY_AST)
    last = module.body.pop() if isinstance(module.body[-1], _ast.Expr) else None
    exec(compile(module, "<exec>", "exec"), scope)
    return last and eval(compile(_ast.Expression(last.value), "<exec>", "eval"), scope)
""",
    # Pyodide looks up the first of these functions, typing the second, and dataclasses the others.
    # That wants a signature only for a docstring, and does without.
    "inspect.py": """
def iscoroutinefunction(function): return False
def getattr_static(value, name): return object.__getattribute__(value, name)
def signature(*args, **options): raise ValueError("The labs' Python has no signatures")
def unwrap(function):
    while hasattr(function, "__wrapped__"): function = function.__wrapped__
    return function
""",
    # These two use the rest of inspect: for the help text of Pyodide's methods, and for calls to JavaScript.
    "_pyodide/docstring.py": "def get_cmeth_docstring(function): return ''",
    "_pyodide/jsbind.py": """
from _pyodide_core import JsFuncSignature, js2py_default_call_result as to_python, py2js_default as to_js
no_default = object()
default_signature = JsFuncSignature(None, False, 0, (), (), to_js, (), (), (), to_js, to_python)
""",
    # The names of 2,000 entities, which html.unescape reads. The build writes only these.
    "html/entities.py": r"""html5 = {"amp;": "&", "lt;": "<", "gt;": ">", "quot;": '"', "nbsp;": "\xa0"}""",
}


def needed_by(imports: Iterable[str]) -> set[str]:
    """What to add to the library for a site whose labs import these."""
    return {name for used in imports if used in OPTIONAL for name in (used, *OPTIONAL[used])}
