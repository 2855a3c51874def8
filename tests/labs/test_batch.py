import re
from fractions import Fraction

import pytest

from bayes_core.kinds.batch import BatchLab
from tests.support.labs import ask, make, text_of


def blocks(lab):
    return re.search('<path d="([^"]*)" class="area', lab.view())[1].count("M")


def test_the_answer_is_the_latest_batch():
    lab = make("batch", batches="2")
    assert lab.summary() == (
        "Batch 2: 15 of 63 alarms came from faulty parts, 23.81%. "
        "In 2 batches, shares run from 14.29% to 23.81%. Pooled, they give 19.05%."
    )
    assert lab.values()["posterior"].exact == Fraction(2, 13)


def test_a_batch_with_no_alarm_is_counted_and_not_drawn():
    lab = make("batch", size="20", batches="30")
    empty = sum(batch.alarms == 0 for batch in lab.drawn)
    assert empty > 0
    assert blocks(lab) == 30 - empty
    assert f"Batches with no alarm: {empty}" in text_of(lab.view())


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": "5", "batches": "1"}, "The latest batch had no alarms"),
        ({"detection": "0", "false_alarm": "0"}, "never any alarms"),
    ],
)
def test_undefined_has_its_reason(options, reason):
    lab = make("batch", **options)
    assert {lab.shown()[name] for name in ("share", "lowest", "highest", "pooled")} == {"undefined"}
    assert reason in lab.view()


def test_one_more_keeps_the_others_and_redraw_replaces_them():
    lab = make("batch", batches="3")
    assert lab.step("more").drawn[:-1] == lab.drawn != lab.step("afresh").drawn
    assert make("batch", seed="999,999").step("afresh").seed == 1


@pytest.mark.parametrize(("size", "batches"), [("1,000,000", "1"), ("10,000", "100"), ("1", "1,000")])
def test_one_more_stops_at_the_limit(size, batches):
    lab = make("batch", size=size, batches=batches)
    assert lab.step("more") is lab
    assert "That is the limit" in lab.view()


def test_more_than_a_million_parts_is_refused_until_the_other_number_falls():
    refused = ask("batch", event={"control": "size", "text": "1,000,000"})
    assert "more than a million parts" in refused["html"].split("lab--size-message")[-1]
    mended = ask("batch", event={"control": "batches", "text": "1"}, **refused["position"])
    assert mended["position"] == {"link": {"size": "1000000", "batches": "1"}, "work": {}, "drafts": {}}


@pytest.mark.parametrize("bad", [{"size": "10001"}, {"batches": "1001"}])
def test_a_link_loses_only_its_bad_part(bad):
    assert ask("batch", link=bad | {"seed": "2"})["position"]["link"] == {"seed": "2"}


def test_the_sliders_alone_are_never_refused():
    assert make("batch", size=BatchLab.size.stops[-1], batches=BatchLab.batches.stops[-1]).drawn


def test_a_hidden_answer_is_nowhere():
    shown, lab = make("batch", seed="3").shown(), make("batch", seed="3", reveal="no")
    page = lab.view() + lab.summary() + str(lab.shown())
    assert not [name for name in ("share", "posterior", "pooled", "lowest") if shown[name] in page]
