import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planner.pddl.encoding.names import KEYWORDS, PddlNames, words_of


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Plague Marines (A)", "plague-marines-a"),
        ("Café Ærø", "cafe-aero"),
        ("Khârn's Straße", "kharns-strasse"),
        ("1st Company", "name-1st-company"),
        ("戦車", "name"),
        ("AND", "and-2"),
        ("?x ; (not\n:goal)", "x-not-goal"),
    ],
)
def test_names_stay_readable(text, name):
    assert PddlNames().add(text) == name


def test_names_that_differ_only_in_case_or_clash_with_a_number_stay_apart():
    names = PddlNames(reserved=["Move"])
    assert [names.add(text) for text in ("Tank", "TANK", "tank 2", "move")] == ["tank", "tank-2", "tank-2-2", "move-2"]


@given(st.lists(st.text() | st.sampled_from(sorted(KEYWORDS))))
def test_any_texts_get_distinct_legal_names(texts):
    names = PddlNames()
    given_out = [names.add(text) for text in texts]
    assert len(set(given_out) - KEYWORDS) == len(texts)
    assert all(re.fullmatch(r"[a-z][a-z0-9-]*", name) for name in given_out)


def test_a_domains_words_leave_out_comments_variables_and_keywords():
    assert words_of("(:action Fall-Back :parameters (?my-unit - unit)) ; run away") == {"fall-back", "unit"}
