from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from dtlearn.tutor.lessons import Mistake, Number
from hypothesis import given, settings
from hypothesis import strategies as st

import dtlearn as dt
from dtlearn.tutor import lessons, sums
from dtlearn.tutor.catalogue import exercises

from . import paper

HINTS = ["one", "two"]
DAYS = dt.load("baseball")
PLAY = DAYS.iloc[:, -1]
SUNNY = DAYS[DAYS["Outlook"] == "Sunny"]
OUTLOOK = [[3, 2], [0, 4], [2, 3]]


@pytest.mark.parametrize(
    "answer",
    [0.247, 0.246, 0.2464, 0.2471, "0,247", " 0.247 ", "37/150", "24.7%", Fraction(37, 150)]
    + [Decimal("0.247"), np.float32(0.247), np.array([0.247]), pd.Series([0.247])],
)
def test_honest_answers_pass(answer):
    assert exercises()["gain-outlook"].judge(answer).status == "correct"


@pytest.mark.parametrize(
    ("rows", "feature", "printed"),
    [(DAYS, "Humidity", 0.151), (SUNNY, "Humidity", 0.970), (SUNNY, "Temperature", 0.570)]
    + [(SUNNY, "Wind", 0.019)],
)
def test_textbook_values_pass(rows, feature, printed):
    exercise = Number("n", "N", hints=HINTS, **lessons.gain_of(rows[feature], rows.iloc[:, -1]))
    assert exercise.judge(printed).status == "correct"


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        *[(value, "too-few-digits") for value in (0.25, 0.24, 0.2, 0.3)],
        *[(value, "unweighted-mean") for value in (0.293, 0.29)],
        *[(value, "not-finite") for value in (np.nan, np.inf, "nan")],
        *[(value, "wrong-type") for value in (True, np.True_, None, "1/0", "", (0, 247), len, 1j)],
        (10**400, "wrong-type"),
        (0.171, "natural-log"),
        (0.074, "base-10-log"),
        (0.694, "remainder-for-gain"),
        (0.249, "rounded-early"),
        (24.7, "percentage"),
        (0.555, None),
        (1e308, None),
    ],
)
def test_wrong_answers_are_named(answer, kind):
    verdict = exercises()["gain-outlook"].judge(answer)
    assert (verdict.status, verdict.kind) == ("incorrect", kind)


def test_a_whole_number_is_met_exactly():
    exercise = Number("n", "N", hints=HINTS, answer=5)
    assert [exercise.judge(n).status for n in (5.0, "5", 5.001)] == ["correct"] * 2 + ["incorrect"]


def test_a_message_uses_the_exercises_own_counts():
    message = exercises()["gain-outlook"].judge(0.293).message
    assert "Rain holds 5 of the 14 rows and Overcast only 4" in message


@pytest.mark.parametrize(
    ("family", "table"),
    [
        (lessons.impurity_of(PLAY, "gini"), paper.impurity([5, 9], "gini")),
        (lessons.remainder_of(DAYS["Outlook"], PLAY), paper.remainder(OUTLOOK)),
        (lessons.gain_of(DAYS["Outlook"], PLAY, "gini"), paper.gain(OUTLOOK, "gini")),
        (
            lessons.gain_of(SUNNY["Temperature"], SUNNY.iloc[:, -1], root=PLAY),
            paper.gain([[0, 1], [2, 0], [1, 1]], root=[5, 9]),
        ),
        (lessons.split_information_of(DAYS["Outlook"], PLAY), paper.split_information(OUTLOOK)),
        (lessons.ratio_of(DAYS["Outlook"], PLAY), paper.ratio(OUTLOOK)),
    ],
)
def test_each_family_matches_the_sums_on_paper(family, table):
    values = {mistake.kind: mistake.like for mistake in reversed(family["mistakes"])}
    assert values | {"right": family["answer"]} == pytest.approx(table)


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(
    st.lists(st.lists(st.integers(0, 9), min_size=3, max_size=3).filter(any), min_size=2),
    st.sampled_from(["entropy", "gini"]),
)
def test_gain_mistakes_match_the_sums_on_paper(branches, criterion):
    found = sums.gain_mistakes(branches, criterion) | {"right": sums.gain(branches, criterion)}
    assert found == pytest.approx(paper.gain(branches, criterion), abs=1e-9)


def test_the_harness_finds_a_badly_made_exercise(faults):
    mistakes = [Mistake("natural-log", "It is 0.5.", 0.3), Mistake("base-10-log", "No.", 0.3)]
    exercise = Number("n", "N", hints=["one"], answer=0.5, mistakes=mistakes)
    found = "\n".join(faults(exercise, {"right": 0.6, "natural-log": 0.3}))
    for fault in ["two hints", "no answer for 'base-10", "'right' was", "look alike", "away"]:
        assert fault in found


def test_a_mistake_may_be_a_numpy_integer():
    slip = Mistake("counts-for-proportions", "A count.", like=np.int64(3))
    exercise = Number("share", "A share", hints=HINTS, answer=3 / 7, mistakes=[slip])
    assert exercise.judge(3).kind == "counts-for-proportions"
    assert exercise.judge(0.43).kind == "too-few-digits"


def test_a_short_answer_far_from_right_is_called_wrong():
    judge = exercises()["gain-outlook"].judge
    assert "not right" in judge(0.3).message
    assert "not right" not in judge(0.2).message
