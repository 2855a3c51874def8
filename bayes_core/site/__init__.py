"""What a site adds to the core. The build sets these two, and puts the files of the site's `labs/` here."""

NAMES: tuple[str, ...] = ()
"""Its own kinds."""

CATALOGUE = b""
"""Its messages, as a compiled gettext catalogue. With none, they are in English."""
