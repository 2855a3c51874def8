import operator
from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core import InputError, formatting
from bayes_core.formatting.links import exact
from bayes_core.labs.fields import Amount, Rate
from bayes_core.parsing import parse_count, parse_number, parse_probability

ONE_IN_100 = (
    "0.01|.01|1%|1 %|1/100|1 in 100|1e-2|0,01| 1% |\xa01\u202f%\xa0|1 OUT OF 100|10 in 1,000|１％|+1%"
)


@pytest.mark.parametrize(
    "text", [*ONE_IN_100.split("|"), "1 per cent", "1.000%", "1,0%", "1×10⁻²", "2 / 200"]
)
def test_one_in_a_hundred(text):
    assert parse_probability(text) == F(1, 100)


@pytest.mark.parametrize("text", ["0.5", "0,5", "0.5%", "1/200", "1 in 200", "5e-1"])
def test_a_box_with_a_per_cent_sign(text):
    assert parse_probability(text, percent_box=True) == F(1, 200)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("16/(16+49)", F(16, 65)),
        ("16 out of 16 + 49", F(16, 65)),
        ("0.9*0.01 / [0.9 x 0.01 + 0.05×0.99]", F(2, 13)),
        ("(0.9)(0.01)/(0.9·0.01 + 0.05·0.99)", F(2, 13)),
        ("1.2%/2.6%", F(6, 13)),
        ("(1/2) ÷ (3/4)", F(2, 3)),
        ("1/2 * 3/5", F(3, 10)),
        ("100% − 5%", F(19, 20)),
        ("90% of 20", 18),
        ("1/2 of 1/5", F(1, 10)),
        ("0.5 of 0.02 + 0.06 + 0.03", F(1, 10)),
        ("1 - 75.4%", F("0.246")),
        ("24.6%\u200b", F("0.246")),
        ("1 - 0.9²", F(19, 100)),
        ("0.5**3", F(1, 8)),
        ("2^-2", F(1, 4)),
        ("10⁻³", F(1, 1000)),
        ("2.46 x 10^-1", F("0.246")),
        ("1.2*10^-2 / 2.6*10^-2", F(6, 13)),
        ("0·246", F("0.246")),
        ("33 1/3%", F(1, 3)),
        ("33⅓ %", F(1, 3)),
        ("½", F(1, 2)),
        ("½%", F(1, 200)),
        ("1 000/2 000", F(1, 2)),
        ("5 per 100,000", F(1, 20_000)),
        ("1 in a million", F(1, 10**6)),
        ("1 in 2.5 million", F(1, 2_500_000)),
        ("1,5/2,25", F(2, 3)),
    ],
)
def test_sums_and_other_spellings(text, value):
    assert parse_number(text).value == value


@pytest.mark.parametrize(
    ("text", "value"), [("100-5", F(95, 100)), ("33 1/3", F(1, 3)), ("1 - 1/3", F(2, 3))]
)
def test_a_sum_beside_a_per_cent_sign(text, value):
    assert parse_probability(text, percent_box=True) == value


@pytest.mark.parametrize(("text", "value"), [("12,50", "12.5"), ("2,5", "2.5"), ("€ 1.234,50", "1234.5")])
def test_prices_with_a_decimal_comma(text, value):
    assert Amount("0", "").parse(text) == F(value)


SUMS = st.recursive(
    st.integers(1, 99).map(lambda n: (str(n), F(n))),
    lambda sums: st.builds(
        lambda a, sign, b: (f"({a[0]}){sign}({b[0]})", OPERATIONS[sign](a[1], b[1])),
        sums,
        st.sampled_from("+*/"),
        sums,
    ),
    max_leaves=8,
)
OPERATIONS = {"+": operator.add, "*": operator.mul, "/": operator.truediv}


@given(SUMS)
def test_any_small_sum_is_exact(made):
    assert parse_number(made[0]).value == made[1]


def test_a_ratio_of_expected_counts():
    assert parse_probability("85.5/345.375") == F("85.5") / F("345.375")


@pytest.mark.parametrize("text", ["10000", "10,000", "10 000", "10\u202f000", "10'000", "1e4", "10,000.0"])
def test_counts(text):
    assert parse_count(text) == 10_000


@pytest.mark.parametrize("text", ["1.000.000", "1,000,000", "10,00,000", "1.000.000,00"])
def test_millions_are_not_ambiguous(text):
    assert parse_count(text) == 10**6


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (parse_probability, "5", "Did you mean 5%"),
        (parse_probability, "1,000%", "could mean 1000 or 1\\."),
        (parse_probability, "12,345%", "could mean 12345 or 12.345"),
        (parse_probability, "1 in 10.000", "could mean 10000 or 10\\."),
        (parse_count, "10.000", "could mean 10000 or 10\\."),
        (parse_probability, " ", "Enter a number"),
        (parse_probability, "abc", "“abc” is not a number"),
        (parse_probability, "nan", "not a number"),
        (parse_probability, "1/2/3", "Add brackets"),
        (parse_probability, "1 1/2", "Did you mean 1 1/2%"),
        (parse_probability, "0.1.2", "not a number"),
        (parse_count, "10,0000", "could mean 100000, 10000 or 10\\."),
        (parse_count, "10,00", "could mean 1000, 10000 or 10\\."),
        (parse_count, "10,0", "could mean 100, 10000 or 10\\."),
        (parse_count, "10 0000", "Did you mean 100,000"),
        (parse_count, "£500", "not a number"),
        (parse_probability, "1 in 10,0000", "could mean"),
        (parse_probability, "1 in 2,50", "could mean"),
        (parse_probability, "0,5 / 1,125", "could mean 1125 or 1.125"),
        (parse_probability, "1-2%", "range"),
        (parse_probability, "85% (17/20)", "note in brackets"),
        (parse_probability, "0.85 [95% CI 0.78–0.91]", "note in brackets"),
        (parse_count, "45(9)", "note in brackets"),
        (parse_probability, "5 x 10-3", "power of ten"),
        (parse_probability, "0.2 of 0.5", "times here, or out of"),
        (parse_probability, "1 - 0.5 - 0.7", "negative"),
        (parse_probability, "(1/2", "not closed"),
        (parse_probability, "1/2)", "not a number"),
        (parse_probability, "1 +", "not a number"),
        (parse_probability, "__import__('os')", "not a number"),
        (parse_probability, "9^9^9", "not a number"),
        (parse_probability, "2^0.5", "whole number"),
        (parse_probability, "((9^99)^99)^99", "too many digits"),
        (parse_probability, "0^-1", "0 below the line"),
        (parse_probability, "(" * 99 + "1", "not closed"),
        (parse_probability, "1+" * 50 + "1", "a sum 100"),
        (parse_count, "1,0000,0", "not in threes"),
        (parse_probability, "-1%", "negative"),
        (parse_probability, "−1%", "negative"),
        (parse_probability, "101%", "more than 100%"),
        (parse_probability, "3/2", "more than 100%"),
        (parse_probability, "1/0", "0 below the line"),
        (parse_probability, "1/2%", "not both"),
        (parse_probability, "1e999999999", "exponent"),
        (parse_probability, "1e-31", "exponent"),
        (parse_probability, "1" * 10_000, "at most 40 characters"),
        (parse_count, "2.5", "whole number"),
        (parse_count, "1000000000001", "to 1,000,000,000,000"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_refusals(parse, text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


NUMBER_LIKE = st.text("0123456789.,%/e- in×⁻²'()*^+½", max_size=44) | st.text(max_size=12)


@given(NUMBER_LIKE, st.booleans())
def test_parsing_gives_a_number_or_a_refusal(text, counting):
    with suppress(InputError):
        assert parse_number(text, counting=counting).value >= 0


TYPED = st.from_regex(r"[0-9]{0,3}(\.[0-9]{1,36})?(e-[0-9]{1,2})?(/[0-9]{1,30})?", fullmatch=True)


@given(TYPED, st.sampled_from([Rate("0", ""), Amount("0", "")]))
def test_whatever_a_box_accepts_survives_the_link_and_the_box(text, field):
    try:
        value = field.edit(F(0), "", text)
    except InputError:
        return
    assert field.parse(field.dump(value)) == value == field.parse_box(field.dump_box(value))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, "undefined"),
        (F(0), "0%"),
        (F(1), "100%"),
        (F(1, 100), "1.00%"),
        (F("0.12345"), "12.35%"),
        (F("0.123449999999999999999"), "12.34%"),
        (F("0.005"), "0.500%"),
        (F("0.001005"), "0.101%"),
        (F("0.009996"), "1.00%"),
        (F("0.99994"), "99.99%"),
        (F("0.99995"), ">99.99%"),
        (1 - F(1, 10**5000), ">99.99%"),
        (F("1e-6"), "0.000100%"),
        (F("9.87e-7"), "9.87×10⁻⁵%"),
        (F("9.9999e-9"), "1.00×10⁻⁶%"),
        (F(1, 10**5000), "1.00×10⁻⁴⁹⁹⁸%"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_percent(value, text):
    assert formatting.percent(value) == text


@pytest.mark.parametrize(
    ("show", "value", "text"),
    [
        (formatting.count, "9405", "9,405"),
        (formatting.count, "259.875", "259.875"),
        (formatting.count, "100/3", "≈33.33"),
        (formatting.count, "10000/3", "≈3,333"),
        (formatting.count, "0.0009", "0.0009"),
        (formatting.count, "1/300000", "≈3.33×10⁻⁶"),
        (formatting.rate, "0.005", "0.5%"),
        (formatting.rate, "1/3", "≈33.33%"),
        (formatting.number, "0.010575", "0.010575"),
        (formatting.number, "0.00342225", "≈0.003422"),
        (formatting.number, "0.9999999", ">0.9999"),
        (formatting.number, "1234567.8", "≈1,234,568"),
        (exact, "1/3", "1/3"),
        (exact, "1e-30", "1e-30"),
    ],
)
def test_other_forms(show, value, text):
    assert show(F(value)) == text
