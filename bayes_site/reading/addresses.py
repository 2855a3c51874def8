"""Where each page stands in a built site."""

import re
from urllib.parse import quote


def page_url(name: str) -> str:
    """From the site's root."""
    return "" if name == "index" else f"{quote(name)}/"


def page_path(name: str) -> str:
    return "index.html" if name == "index" else f"{name}/index.html"


def reserved_file(name: str) -> str | None:
    """The site's own file, if any, that stands where a page of this name needs a folder."""
    top = r"404\.html|sitemap\.xml|(search|labs|offline|manifest)\.json|offline\.bin|offline-worker\.js"
    own = rf"({top}|(assets|licences)/[^/]*\.[^/]*|(.*?/)?index\.html)(?=/|$)"
    found = re.match(own, name, re.IGNORECASE)
    return found[0] if found else None


def root_from(name: str, folder: str = "") -> str:
    """`folder` is a translation's, such as `es/`."""
    return "../" * (folder + page_path(name)).count("/") or "./"
