"""The one number grammar: text as people type it, to exact fractions."""

import re
import unicodedata
from fractions import Fraction
from math import comb
from typing import Literal, NamedTuple

from bayes_core.errors import Ambiguous, InputError, quoted
from bayes_core.messages import _, per_language
from bayes_core.parsing.conventions import UNSEEN as UNSEEN
from bayes_core.parsing.conventions import word_for_out_of as word_for_out_of
from bayes_core.parsing.expression import Token, evaluate
from bayes_core.parsing.numerals import Habit, decimal_mark, either, read_numeral, typeable
from bayes_core.parsing.typed import Typed, as_given, folded, part_of

MAX_LENGTH = 40
MAX_SUM_LENGTH = 100
MAX_EXPONENT = 30
MAX_COUNT = 10**12

_SCALES = {"": 1, "k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SIGNS = str.maketrans("⁄÷−–—’×✕⋅∙[]{}", "//---'**··()()", UNSEEN)
_ASIDE = re.compile(r"([^-−–+*×^(\[]*[0-9%]) ?[(\[]([^()\[\]]+)[)\]]")
_FLAT_POWER = re.compile(r"(?:^|[×xX*·]) ?(10[-−–]([1-9]))(?![0-9.,])")
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r" ?(per ?cent|pct)\b\.?", "%"),
        (r" (out of|per|in)( every)? ", " in "),
        (r"\ba (?=thousand|million|billion)", "1 "),
        (r"\*\*", "^"),
        (r"(?<![0-9.,·])([0-9]+)·([0-9]+)(?![0-9.,])", r"\1.\2"),  # A raised decimal point: 0·246.
        (r"·|(?<![a-z])x(?![a-z])", "*"),
        (r"(?<=[0-9.,]) ?\* ?10 ?\^ ?(?:\(([+-]?[0-9]+)\)|([+-]?[0-9]+))", r"e\1\2"),
    )
]
_CHOOSE = re.compile(
    r"(?<![0-9a-z.,])(?:([0-9]{1,3}) ?(?:c|choose) ?([0-9]{1,3})|c ?\(([0-9]{1,3}), ?([0-9]{1,3})\))"
    r"(?![0-9.,])"
)
_CURRENCY = re.compile(r"(?:\b(?:us|ca|au|nz|hk|[acr]))?[$£€¥₹₩₽₺₪₦₱]|(?<![a-z])(?:usd|eur|gbp|chf)(?![a-z])")
_TOKEN = re.compile(
    r" ?(?:(?P<whole>[0-9]+) (?P<top>[0-9]{1,2})/(?P<bottom>[0-9]+)(?![0-9.,])"
    r"|(?P<numeral>[.,]?[0-9](?:[0-9.,']| (?=[0-9]))*)(?:e(?P<exponent>[+-]?[0-9]+))?"
    r"(?: ?(?P<scale>k|thousand|million|billion)\b)?(?=(?P<percent> ?%)?)"
    r"|(?P<sign>[-+*/^%()]|in\b|of\b)|.)"
)


class Number(NamedTuple):
    value: Fraction
    """With any per cent sign applied."""
    form: Literal["bare", "percent", "ratio", "sum"]
    """A sum with no division and no per cent sign in it is as bare as its numbers."""
    step: Fraction
    """The worth of the last digit typed. It is 0 for a ratio or a sum, which is exact."""


@per_language(maxsize=1024)
def parse_number(text: str, *, counting: bool = False, money: bool = False) -> Number:
    """Any non-negative number, or a small sum.

    When `counting`, 10,000 is ten thousand and 10.000 is ambiguous. `money` counts too, in any currency.
    The text is in the one form, so a reader's goes through `typed` first.
    """
    text = text.strip()
    if len(text) > MAX_SUM_LENGTH:
        raise _too_long()
    plain = _CURRENCY.sub("", _plain(text)).strip() if money else _plain(text)
    if not plain:
        raise InputError(_("Enter a number."))
    _ask_about_pasted_forms(folded(text.given) if isinstance(text, Typed) else text)
    found = list(_TOKEN.finditer(plain.removeprefix("+")))
    # With each number as n: n%, n/n, n*(n-n).
    shape = "".join(each["sign"] or "n" for each in found)
    habit: Habit = "money" if money else "count" if counting or shape != "n" else "rate"
    if marks := {decimal_mark(each["numeral"] or "") for each in found} - {""}:
        # In 85.5/345.375 the first term shows that the point is a decimal point.
        habit = "point" if "." in marks else "comma"
    try:
        read = [_token(text, each, "rate" if each["percent"] else habit) for each in found]
        tokens = [token for token, _step in read]
        _refuse_lookalikes(text, shape, tokens)
        value = evaluate(tokens)
    except SyntaxError:
        raise InputError(_("{text} is not a number.", text=quoted(as_given(text)))) from None
    if value < 0 or plain[0] == "-":
        raise InputError(_("This cannot be negative."))

    if shape in ("n", "n%"):
        step = read[0][1]
        return Number(value, "bare", step) if shape == "n" else Number(value, "percent", step / 100)
    if shape in ("n/n", "(n/n)", "ninn", "nofn"):
        return Number(value, "ratio", Fraction(0))
    # 16/65 × 100 is a percentage without its sign.
    bare = not re.search("[%/io]", shape) or ("%" not in shape and re.search(r"\* ?100$", plain))
    return Number(value, "bare" if bare else "sum", Fraction(0))


def parse_probability(text: str, *, percent_box: bool = False) -> Fraction:
    """A bare number is a probability, except in a box with a per cent sign printed beside it."""
    value, form = parse_number(text)[:2]
    if form == "bare" and percent_box:
        value /= 100
    elif form == "bare" and 1 < value <= 100:
        raise InputError(
            _("A probability lies between 0 and 1. Did you mean {number}%?", number=text.strip())
        )
    if value > 1:
        raise InputError(_("This cannot be more than 100%."))
    return value


def parse_count(text: str, least: int = 0, most: int = MAX_COUNT) -> int:
    value, form = parse_number(text, counting=True)[:2]
    # No count has decimals, so these are thousands with a digit too many or too few.
    if slip := re.fullmatch(
        r"([1-9][0-9]{0,2}(?=,[0-9]{2}$)|[1-9][0-9]*(?=\.[0-9]{3}))(.)([0-9]+)", text.strip()
    ):
        raise either(text, *slip.groups())
    if form in ("percent", "ratio") or value.denominator != 1:
        raise InputError(_("Enter a whole number."))
    if not least <= value <= most:
        raise InputError(
            _("Enter a whole number from {least} to {most}.", least=typeable(least), most=typeable(most))
        )
    return int(value)


def _plain(text: str) -> str:
    """One spelling for each sign, in ASCII."""
    text = re.sub("[⁻⁺]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = re.sub("(?<=[0-9]) ?([¼-¾⅐-⅞])|([¼-¾⅐-⅞])", lambda x: f" {x[1]}" if x[1] else f"({x[2]})", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).split())
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return _CHOOSE.sub(_chosen, text)


def _chosen(found: re.Match[str]) -> str:
    """12C2, C(12, 2) or 12 choose 2."""
    if (ways := comb(*(int(term) for term in found.groups() if term))) >= 10**MAX_LENGTH:
        raise InputError(_("This has too many digits to keep exactly."))
    return f"({ways})"


def _token(text: str, found: re.Match[str], habit: Habit) -> tuple[Token, Fraction]:
    """A sign or a number, and the worth of its last digit."""
    if found["sign"]:
        return found["sign"], Fraction(0)
    if len(found[0].strip()) > MAX_LENGTH:
        raise _too_long()
    if found["whole"] and int(found["top"]) < int(found["bottom"]):
        return int(found["whole"]) + Fraction(int(found["top"]), int(found["bottom"])), Fraction(0)
    exponent = int(found["exponent"] or 0)
    if abs(exponent) > MAX_EXPONENT:
        raise InputError(_("An exponent must lie between −{most} and {most}.", most=MAX_EXPONENT))
    if found["exponent"] or found["scale"]:
        habit = "rate"
    if not (numeral := found["numeral"] and read_numeral(part_of(text, found["numeral"]), habit)):
        raise SyntaxError
    scale = _SCALES[found["scale"] or ""] * Fraction(10) ** exponent
    return numeral[0] * scale, numeral[1] * scale


def _ask_about_pasted_forms(text: str) -> None:
    """Papers print these, and arithmetic would take them for something else."""
    if aside := _ASIDE.fullmatch(text):
        first, product = aside[1], f"{aside[1]} × ({aside[2]})"
        message = _("Is this {number} with a note in brackets, or a product?", number=first)
        raise Ambiguous(message, text, (first, product))
    if flat := _FLAT_POWER.search(text):
        power, difference = f"10^-{flat[2]}", f"10 − {flat[2]}"
        message = _("Is {text} a power of ten, or a subtraction?", text=flat[1])
        raise Ambiguous(message, flat[1], (power, difference))


def _refuse_lookalikes(text: str, shape: str, tokens: list[Token]) -> None:
    """Sums that people type with another meaning."""
    if shape in ("n/n%", "ninn%", "nofn%"):
        raise InputError(_("Give a fraction or a percentage, not both."))
    numbers = [token for token in tokens if isinstance(token, Fraction)]
    if shape == "nofn" and 0 < numbers[0] < min(numbers[1], Fraction(1)):
        message = _("Does “of” mean times here, or out of?")
        if isinstance(text, Typed):  # The language may have one word for both.
            first, second = (as_given(part_of(text, x.strip())) for x in re.split("(?i)of", text))
            raise Ambiguous(message, folded(text.given), (f"{first} × {second}", f"({first})/({second})"))
        raise Ambiguous(message, "of", ("×", word_for_out_of()))
    complement = shape == "n-n%" and numbers[0] == 1 and numbers[1] > 10
    if shape in ("n-n", "n-n%", "n%-n%") and numbers[0] < numbers[1] and not complement:
        raise InputError(_("This looks like a range. Give one number, or a sum such as 100% − 5%."))


def _too_long() -> InputError:
    limits = {"number": MAX_LENGTH, "sum": MAX_SUM_LENGTH}
    return InputError(_("A number can have at most {number} characters, and a sum {sum}.", **limits))
