"""The core in a language: CLDR's numbers, and for a few languages the words that a reader types."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bayes_core import messages
from bayes_site.reading.catalogue import read_catalogue
from tests.support.lessons import write

# Between them, they have every pair of marks and every place for the sign that CLDR gives.
LANGUAGES = (
    *("de", "es", "es-MX", "fr", "fr-CH", "de-CH", "de-AT", "pl", "sv", "hi", "tr", "eu", "zh", "he"),
    *("ar", "ar-EG", "ar-MA", "fa", "bn", "ff-Adlm", "nqo", "dje", "tlh"),
)

_ENGLISH = {
    "scales": "thousand=3|million=6|billion=9",
    "parts": "half|halves|third|thirds|quarter|quarters|fifths|tenths|hundredths|dozen",
    "percent": "percent|per cent",
    "about": "about|roughly|approx.",
    "so": "the answer is|it is|so",
    "undefined": "undefined|not defined|no answer",
    "or": "or|which is",
    "against": "against",
    "in": "in|in every|out of|per",
    "of": "of",
    "to": "to",
}
_WORDS = {
    "de": "Tausend=3|Million=6|einer Million=6|Millionen=6|Billion=12; Hälfte|-tel; Prozent;"
    "etwa|ungefähr|ca.; also|die Antwort ist; nicht definiert; oder; dagegen; aus|pro; von; zu",
    "es": "mil=3|millón=6|un millón=6|millones=6|mil millones=9; tercios|cuartos; por ciento; aprox.|un;"
    "es|la respuesta es; no definido; o; en contra; de cada|entre|por; de; a",
    "tr": "bin=3; yarım; yüzde; yaklaşık; cevap; tanımsız; veya; karşı; içinde; içinden; karşılık",
    "zh": "千=3|万=4|亿=8; 成|半; 百分之; 大约|约; 答案是; 无定义; 或; 反对; 每; 的; 比",
}
_ONE_IN = {"de": "{some} von {whole}", "es": "{some} de cada {whole}", "zh": "{whole}分之{some}"}


def po(language):
    words = zip(_ENGLISH.values(), _WORDS[language].split(";"), strict=True) if language in _WORDS else ()
    text = "".join(f'msgctxt "typed words"\nmsgid "{a}"\nmsgstr "{b.strip()}"\n\n' for a, b in words)
    return f'{text}msgid "{{some}} in {{whole}}"\nmsgstr "{_ONE_IN.get(language, "")}"\n'


def speak(language):
    messages.use(catalogue(language))


@cache
def catalogue(language):
    # Without the shipped catalogues, so that the sentences stay in English.
    with TemporaryDirectory() as folder, patch("bayes_site.reading.catalogue.SHIPPED", Path(folder)):
        problems = []
        compiled = read_catalogue(
            write(Path(folder), {f"locale/{language}.po": po(language)}), language, problems
        )
    assert problems == []
    return compiled
