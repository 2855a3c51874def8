"""The words round a typed answer, in a language other than English. Its catalogue lists them."""

import re

from bayes_core.messages import is_english, per_language, pgettext

_NUMBER_WORDS = "hundred,thousand,llion,halves,thirds,quarters,ths"


def without_chatter(text: str) -> str:
    """“etwa 25 Prozent” gives “≈ 25%”, and “585 Alarme” gives “585”."""
    if not is_english():
        for pattern, meaning in _rules():
            text = pattern.sub(meaning, text)
    return text


@per_language(maxsize=1)
def _rules() -> list[tuple[re.Pattern[str], str]]:
    idle = pgettext("typed round an answer, and ignored; divided by commas", "it is,the answer is,chance")
    about = pgettext("typed before a rough answer; divided by commas", "about,roughly,approx.")
    percent = pgettext("typed for the % sign; divided by commas", "percent,per cent")
    undefined = pgettext("typed for an undefined answer; divided by commas", "not defined,no answer")
    numbers = pgettext(
        "parts of the words that change a number before them; divided by commas",
        "hundred,thousand,llion,halves,thirds,quarters,ths",
    )
    rules = [
        (rf"^\W*(?:{_any(undefined)})\W*$", "undefined"),
        (rf"(?<=\d)\s*(?:{_any(percent)})(?![^\W\d])", "%"),
        (rf"(?<![^\W\d])(?:{_any(idle)})(?![a-z]):?", " "),
        (rf"(?<![^\W\d])(?:{_any(about)})(?![a-z])", "≈"),
    ]
    # One word for what is counted. Without the list, it could be a word for “million”.
    if numbers != _NUMBER_WORDS:
        word = r"(?:\s+[^\W\d]{4,}|\s*[^\W\d\x00-\u2e7f]+)"
        rules.append((rf"(?<=[\d%])(?!.*(?:{_any(numbers)})){word}[\s.。]*$", ""))
    return [(re.compile(pattern, re.IGNORECASE), meaning) for pattern, meaning in rules]


def _any(words: str) -> str:
    found = sorted(filter(None, map(str.strip, words.split(","))), key=len, reverse=True)
    return "|".join(map(re.escape, found)) or "(?!)"
