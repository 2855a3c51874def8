from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core import InputError
from bayes_core.labs.fields import Rate, Text
from bayes_core.labs.table_field import Table, join_cells, split_cells
from tests.support.labs import ask


def typing(control, text):
    return {"control": control, "text": text}


def test_a_box_is_in_per_cent_and_a_link_is_a_probability():
    reply = ask("sensor", event=typing("prior", "20"), live=["posterior"])
    assert reply["position"]["link"] == {"prior": "0.2"}
    assert reply["live"] == {"posterior": "81.82%"}


def test_a_link_holds_only_what_differs_from_the_authored_lab():
    assert ask("sensor", link={"prior": "1/100", "cohort": "1,000"})["position"]["link"] == {"cohort": "1000"}


def test_refused_text_stays_beside_its_message_through_other_edits():
    first = ask("sensor", event=typing("prior", "<abc>"), link={"prior": "0.2"})
    second = ask("sensor", event=typing("detection", "80"), **first["position"])
    assert second["position"]["link"] == {"prior": "0.2", "detection": "0.8"}
    assert 'value="&lt;abc&gt;"' in second["html"]
    assert second["summary"] == "“<abc>” is not a number. The result is out of date."
    assert ask("sensor", event=typing("prior", "2"), **second["position"])["position"]["drafts"] == {}


def test_the_good_parts_of_a_link_apply():
    reply = ask("sensor", link={"prior": "5", "detection": "0.8", "colour": "red", "item": "cat"})
    assert reply["position"]["link"] == {"detection": "0.8"}
    assert [problem.split("”")[0] for problem in reply["problems"]] == [
        f"The link’s “{part}" for part in ("prior=5", "colour=red", "item=cat")
    ]


def test_reset_clears_everything_but_keeps_an_answer_hidden():
    reply = ask(
        "sensor", event={"action": "reset"}, link={"prior": "0.2", "reveal": "no"}, drafts={"cohort": ""}
    )
    assert reply["position"] == {"link": {"reveal": "no"}, "work": {}, "drafts": {}}


@given(st.lists(st.lists(st.text(), min_size=1), min_size=1))
def test_any_cells_survive_a_link(rows):
    assert split_cells(join_cells(rows)) == rows


TABLE = Table(None, "", columns=(Text(None, ""), Rate(None, "")), rows=(2, 3), most_columns=3)


def test_a_tables_cells_are_edited_by_name():
    grid = TABLE.edit(TABLE.parse(r"Who:Share;A\:1:60%;B:0.4"), "1.1", "12.5")
    assert grid.rows == (("A:1", Fraction(3, 5)), ("B", Fraction(1, 8)))
    assert TABLE.dump(grid) == r"Who:Share;A\:1:0.6;B:0.125"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Who:Share;A:1", "2 to 3 rows, not 1"),
        ("Who;A;B", "2 to 3 columns, not 1"),
        ("Who:Share;A:1;B", "“B” has 1 cell, not 2"),
        ("Who:Share;A:1;A:0", "Two rows are named “A”"),
        ("Who:Share;A:5;B:0", "Row “A”, column “Share”.*Did you mean 5%"),
    ],
)
def test_bad_tables(text, message):
    with pytest.raises(InputError, match=message):
        TABLE.parse(text)
