"""Links plain ES modules by content-hashed names, with no bundler."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bayes_site.errors import BuildError

# Only comments that start a line, and JSDoc casts, go: finding the rest takes a parser.
COMMENT = re.compile(r"^[ \t]*(?://.*|/\*(?s:.*?)\*/)[ \t]*\n?|/\*\* @type .*?\*/ ?", re.MULTILINE)

REFERENCE = re.compile(
    r"""
    (?: (?P<static> ^(?:import|export)\b [^;"'`=()]*? \bfrom\s* | ^import\s* )
      | \bimport\(\s*
      | \bnew\ URL\(\s* (?= "[^"]+" ,\s* import\.meta\.url )
    ) "(?P<target> [^"]+ )"
    """,
    re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True)
class Script:
    path: str
    data: bytes
    imports: tuple[str, ...]
    """The paths of all that it imports statically, at any depth."""


def link(
    sources: Mapping[str, str], packages: Mapping[str, str], hashed: Callable[[str, bytes], str]
) -> dict[str, Script]:
    """Each of `sources`, by file name, with its references rewritten.

    `packages` gives the path for each bare specifier. A script's name hashes all the code that it
    can reach, so a change renames every script that leads to it, even round a cycle.
    """
    code = {f"./{name}": COMMENT.sub("", text) for name, text in sources.items()}
    references = {name: list(REFERENCE.finditer(text)) for name, text in code.items()}
    for name, found in references.items():
        for target in (match["target"] for match in found):
            if target not in code and target not in packages:
                raise BuildError(f'The script {name[2:]} refers to "{target}", which does not exist.')

    def reach(start: str, static_only: bool) -> list[str]:
        seen = [start]
        for name in seen:
            for match in references.get(name, ()):
                if match["target"] not in seen and (match["static"] or not static_only):
                    seen.append(match["target"])
        return seen

    paths = dict(packages)
    for name in code:
        reached = [(other, code.get(other, packages.get(other))) for other in reach(name, False)]
        paths[name] = hashed(name[2:], repr(reached).encode())

    def beside(target: str) -> str:
        return f'"./{paths[target].rpartition("/")[2]}"'

    def rewrite(match: re.Match[str]) -> str:
        return match[0].removesuffix(f'"{match["target"]}"') + beside(match["target"])

    linked = {}
    for name, text in code.items():
        imports = reach(name, True)[1:]
        text = REFERENCE.sub(rewrite, text)
        if name.endswith("worker.js"):
            # A page cannot preload for a worker. Naming its whole graph saves a round trip for each level.
            text += "".join(f"\nimport {beside(target)};" for target in imports)
        linked[name[2:]] = Script(paths[name], text.encode(), tuple(paths[target] for target in imports))
    return linked
