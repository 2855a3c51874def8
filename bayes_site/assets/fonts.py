"""The site's three typefaces, cut down to what pages use, and their @font-face rules."""

import io
import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bayes_site import cache, npm
from bayes_site.assets import glyphs

TEXT_FACES = (
    ("Counting Serif", 400, "normal"),
    ("Counting Serif", 400, "italic"),
    ("Counting Serif", 600, "normal"),
    ("Counting Sans", 400, "normal"),
    ("Counting Sans", 600, "normal"),
)
MATH_FAMILY = "STIX Two Math"
MATHS = "stix-two-math-basic-400-normal.woff2"

# A subset is a modified font, and the Open Font License keeps the name "Source" for Adobe's own.
PACKAGES = {"Counting Serif": "source-serif-4", "Counting Sans": "source-sans-3"}
LICENCE = "This Font Software is licensed under the SIL Open Font License, Version 1.1."

# Figures place their labels by the widths of Source Sans. Until it comes, one of these is shrunk to match.
SANS_FALLBACKS = {
    400: ("Arial", "ArialMT", "Liberation Sans", "Roboto"),
    600: ("Arial Bold", "Arial-BoldMT", "Liberation Sans Bold", "Roboto Bold"),
}
FALLBACK_SIZE = {400: "92%", 600: "90%"}

TEXT_FEATURES = "ccmp,kern,liga,locl,mark,mkmk,tnum"
BASIC_FEATURES = "kern,liga,tnum"

# The text faces lack these, and borrow them from the maths font.
SIGNS = "U+207A,U+2080-208B,U+2190,U+2192,U+221E,U+2248,U+2260,U+2264-2265,U+2713"

# The packages' text faces have only ¹²³. The rest are made from each face's own shapes.
POWERS = "U+2070,U+2074-2079,U+207B"

# What nearly every page in English keeps to, with borrowed words and the switch's “Español”.
BASIC_TEXT = ",".join(
    (
        POWERS,
        "U+0-25,U+27-3F,U+41-5B,U+5D,U+61-7A,U+7C",  # ASCII, less &@\\^_`{}~
        "U+A0,U+A3,U+AD,U+B2-B3,U+B7,U+B9,U+D7,U+E9,U+F1,U+F7,U+2191,U+2193,U+2212",
        "U+2009-200F,U+2013-2014,U+2018-2019,U+201C-201D,U+2026,U+202F,U+2060-2064",
    )
)

# Bold and italic prose is nearly always words and plain numbers.
RARELY_STRESSED = f"{POWERS},U+23-24,U+2A,U+3C,U+3E,U+5B,U+5D,U+7C,U+A3,U+B2-B3,U+B9,U+F1,U+2191,U+2193"

# Those of the built-in labs, and of formulas in Latin letters.
BASIC_MATHS = ",".join(
    (
        SIGNS,
        POWERS,
        "U+20-3F,U+41-5A,U+61-7A,U+7C",  # Not [] or {}, each of which comes in 13 sizes.
        "U+A0,U+AC,U+B2-B3,U+B7,U+B9,U+D7,U+F7",
        "U+2009,U+2013,U+2019,U+201C-201D,U+2026,U+202F,U+2061-2064,U+2211-2212,U+2223",
        "U+210E,U+1D434-1D467",  # italics
    )
)

# Those of most lessons. A site whose formulas need more gets a larger font.
MATH_CHARACTERS = ",".join(
    (
        BASIC_MATHS,
        "U+20-7E,U+AF,U+B0-B1",
        "U+2C6,U+2DC,U+302-305,U+203E,U+20D7,U+23DE-23DF",  # accents, and braces over and under
        "U+391-3A9,U+3B1-3C9",  # Greek
        "U+2014,U+2016,U+2018,U+2032-2033",
        "U+2191,U+2193-2194,U+21D0,U+21D2,U+21D4,U+27F6,U+27F9-27FA",  # arrows
        "U+2200,U+2202-2203,U+2205,U+2208-2209,U+220F,U+2216-2217,U+221A,U+221D",
        "U+2227-222B,U+2236,U+223C,U+2261,U+226A-226B,U+2282,U+2286,U+22A5,U+22C5,U+22EF",  # operators
        "U+1D6FC-1D714,U+1D716,U+1D719",  # italic Greek
    )
)
_ITALICS = (0x1D6A4, 0x1D6A5, *range(0x1D6FC, 0x1D71C))


@dataclass(frozen=True)
class Fonts:
    files: dict[str, bytes]
    css: str
    """The @font-face rules, whose URLs are the names in `files`."""
    preload: tuple[str, ...]


def whole(basic: str) -> str:
    """The name of the file that has all of Latin-1 for a basic face."""
    return basic.replace("-basic-", "-latin-")


def collect() -> Fonts:
    """The font files and their rules.

    A page loads the basic ones. A browser tries the last rule first, and fetches an earlier one's file only
    for a character that the basic one lacks.
    Basic text faces are `optional`: one that comes late waits for the next page, so no line ever moves.
    A formula cannot be laid out without its font, so that one applies whenever it comes.
    """
    files = {MATHS: _maths(BASIC_MATHS), whole(MATHS): _maths(MATH_CHARACTERS)}
    rules = [
        _rule(MATH_FAMILY, 400, "normal", whole(MATHS), "swap", _without(MATH_CHARACTERS, BASIC_MATHS)),
        _rule(MATH_FAMILY, 400, "normal", MATHS, "swap"),
    ]
    preload = []
    for family, weight, style in TEXT_FACES:
        package = PACKAGES[family]
        ranges = json.loads(npm.read(f"@fontsource/{package}/unicode.json"))
        ranges["latin"] += f",{POWERS}"
        if family == "Counting Sans":
            rules.append(_fallback_rule(family, weight, ranges["latin"]))
        stressed = family == "Counting Serif" and (weight, style) != (400, "normal")
        held = _without(BASIC_TEXT, RARELY_STRESSED) if stressed else BASIC_TEXT
        for script in ("latin-ext", "latin"):
            name = f"{package}-{script}-{weight}-{style}.woff2"
            files[name] = _subset(f"{package}/files/{name}", ranges[script], TEXT_FEATURES, family)
            rules.append(_rule(family, weight, style, name, "swap", _without(ranges[script], held)))
        preload.append(basic := name.replace("latin", "basic"))
        files[basic] = _subset(f"{package}/files/{name}", held, BASIC_FEATURES, family)
        rules.append(_rule(family, weight, style, basic, "optional", ranges["latin"]))
        rules.append(_rule(family, weight, style, MATHS, "optional", SIGNS))
    return Fonts(files, "".join(rules), (*preload, MATHS))


def maths_with(characters: set[str]) -> bytes | None:
    """A maths font that has these characters; or None, if the basic one does."""
    # A browser draws a lone letter with its italic, which is another character.
    italics = {
        point
        for point in _ITALICS
        if chr(int(unicodedata.decomposition(chr(point))[7:] or "0", 16)) in characters
    }
    needed = {ord(char) for char in characters if char >= " "} | italics
    if needed <= _points(BASIC_MATHS):
        return None
    more = sorted(needed - _points(MATH_CHARACTERS))
    return _maths(",".join([MATH_CHARACTERS, *(f"U+{point:X}" for point in more)]))


def _points(characters: str) -> set[int]:
    ranges = (part.removeprefix("U+").split("-") for part in characters.split(","))
    return {point for ends in ranges for point in range(int(ends[0], 16), int(ends[-1], 16) + 1)}


def _without(characters: str, others: str) -> str:
    left = _points(characters) - _points(others)
    firsts, lasts = (sorted(point for point in left if point + step not in left) for step in (-1, 1))
    return ",".join(f"U+{first:X}-{last:X}" for first, last in zip(firsts, lasts, strict=True))


def _maths(characters: str) -> bytes:
    return _subset(f"stix-two-math/files/{whole(MATHS)}", characters, "ssty,dtls,flac", MATH_FAMILY)


def _rule(family: str, weight: int, style: str, file: str, display: str, characters: str = "") -> str:
    limit = f";unicode-range:{characters}" if characters else ""
    return (
        f'@font-face{{font-family:"{family}";font-weight:{weight};font-style:{style};'
        f'font-display:{display};src:url("{file}"){limit}}}\n'
    )


def _fallback_rule(family: str, weight: int, characters: str) -> str:
    sources = ",".join(f'local("{name}")' for name in SANS_FALLBACKS[weight])
    return (
        f'@font-face{{font-family:"{family}";font-weight:{weight};src:{sources};'
        f"size-adjust:{FALLBACK_SIZE[weight]};unicode-range:{characters}}}\n"
    )


def _subset(source: str, characters: str, features: str, family: str) -> bytes:
    original = npm.read(f"@fontsource/{source}")

    def make() -> bytes:
        # Importing fontTools takes longer than the rest of a warm build's assets.
        from fontTools import subset

        options = subset.Options(flavor="woff2", hinting=False, layout_features=features.split(","))
        options.name_IDs = [0, 5, 14]  # the copyright notice, the version and the licence's address
        font = subset.load_font(io.BytesIO(original), options)
        if family != MATH_FAMILY and POWERS in characters:
            glyphs.add_powers(font)
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=subset.parse_unicodes(characters))
        subsetter.subset(font)
        _name(font, family)
        if family == MATH_FAMILY and characters != BASIC_MATHS:
            glyphs.place_accents(font)
        buffer = io.BytesIO()
        subset.save_font(font, buffer, options)
        return buffer.getvalue()

    key = cache.digest(
        original,
        characters,
        features,
        family,
        *(Path(file).read_bytes() for file in (__file__, glyphs.__file__)),
    )
    return cache.memo("fonts", key, make)


def _name(font: Any, family: str) -> None:
    """The licence goes inside the font too, since downloaded figures and reports carry it away."""
    style = "Italic" if font["post"].italicAngle else "Regular"
    if font["OS/2"].usWeightClass == 600:
        family += " SemiBold"
    postscript = f"{family.replace(' ', '')}-{style}"
    names = {1: family, 2: style, 3: postscript, 4: f"{family} {style}", 6: postscript, 13: LICENCE}
    for number, text in names.items():
        font["name"].setName(text, number, platformID=3, platEncID=1, langID=0x409)
