"""The effects language: how phrases are read, and what is refused."""

import json
from pathlib import Path

import pytest

from planner import InputError
from planner.scenario import limits
from planner.scenario.effects.changes import Deed, Reroll
from planner.scenario.effects.conditions import read_condition
from planner.scenario.effects.effect import Effect, core_stratagems
from planner.scenario.effects.moments import Period, When
from planner.scenario.effects.phrases import has_keywords
from planner.scenario.files import load_army, read_army, read_scenario

MODEL = "{name: Guard, base: 32, move: 6, toughness: 4, save: 3, wounds: 2, leadership: 6, control: 1}"


def effect(**keys):
    return Effect.model_validate({"name": "Trial"} | {key.rstrip("_"): value for key, value in keys.items()})


def army_file(folder, *, own=(), each=(), units=1, abilities=""):
    """The army's effects start on line 2, and with none of those the first unit's start on line 8."""
    lines = ["effects:", *(f"  - {line}" for line in own), "units:"]
    for number in range(units):
        lines += [f"  - name: Squad {number}", f"    at: [{2 + 2 * number}, 2]", "    points: 10"]
        lines += [f"    abilities: [{abilities}]", "    effects:", *(f"      - {line}" for line in each)]
        lines.append(f"    models: [{MODEL}]")
    path = folder / "army.yaml"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def scenario_file(folder, own=""):
    blue = f"{{name: Blue, units: [{{name: Post, at: [30, 40], points: 1, models: [{MODEL}]}}]}}"
    path = folder / "game.yaml"
    path.write_text(
        f"format: 1\nname: Trial\ntable: {{width: 60, depth: 44}}\nsides:\n"
        f"  - {{name: Red, army: army.yaml, effects: [{own}]}}\n  - {blue}\n"
    )
    return path


def refusal(path: Path) -> str:
    with pytest.raises(InputError) as error:
        load_army(path)
    return str(error.value)


@pytest.mark.parametrize(
    ("spellings", "meaning"),
    [
        (["+1 to hit", "+1 To HIT", "+ 1  to hit."], ("hit", 1)),
        (["-1 to be hit", "−1 to be hit", "–1 to be hit"], ("be_hit", -1)),
        (["reroll hit 1s", "Re-roll hit 1s", "re\u2011roll Hit 1s"], ("reroll_hits", Reroll.ONES)),
        (["reroll wounds", "re-roll failed wounds", "Twin-linked", "[TWIN LINKED]"], ("reroll_wounds", 2)),
        (['move 12"', "move 12”", "Move 12 inches", "move 12in", "move 12''", "move 12"], ("least_move", 12)),
        (["+2 move", '+2" move'], ("move", 2)),
        (["invulnerable 4+", "4++ invulnerable save", "Invulnerable Save 4+"], ("invulnerable", 4)),
        (["+1 attack", "+1 Attacks"], ("attacks", 1)),
        (["worsen AP by 1"], ("ap", -1)),
    ],
)
def test_a_change_is_read_in_any_case_dash_or_inch_mark(spellings, meaning):
    assert [effect(do=each).modifiers for each in spellings] == [[meaning]] * len(spellings)


def test_a_condition_is_turned_round_wherever_its_not_stands():
    spellings = ["not target engaged", "Target not engaged", "target is not engaged"]
    (condition,) = set(map(read_condition, spellings))
    assert (condition.negated, condition.of_other, condition.test.name) == (True, True, "ENGAGED")


@pytest.mark.parametrize(
    ("wanted", "fits"),
    [
        ("monster/vehicle", True),
        ("Monsters or Vehicles", True),
        ("vehicle + T'au Empire", True),
        ("vehicle + fly", False),
        ("non-titanic", True),
        ("non-vehicle", False),
    ],
)
def test_keywords_are_alternatives_or_all_needed_or_barred(wanted, fits):
    assert has_keywords(wanted, ["vehicle", "t’au empire"]) == fits


def test_an_effect_takes_an_order_only_if_there_is_something_to_choose():
    heals, once = (
        effect(when="Command Phase", do="heals D3"),
        effect(when="fighting", uses="once per battle", do="lance"),
    )
    assert (heals.is_chosen, heals.moment, heals.deeds[0].meaning) == (False, When.COMMAND_PHASE, Deed.HEAL)
    assert (once.is_chosen, once.limit) == (True, (1, Period.BATTLE))
    assert all(each.is_chosen for each in core_stratagems())


def test_its_words_give_every_condition():
    words = effect(cost=1, when="shooting", if_=["charged", 'target within 9"'], from_="Boss", do="lance").in_words()
    assert words == '1 CP, while Boss lives, when shooting, if charged and target within 9": lance, for the phase'


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("{name: A, do: rerol hits}", "Did you mean 'reroll hits'?"),
        ("{name: A, if: feeling lucky, do: lance}", "`warplan effects --phrases` lists them all"),
        ("{name: A, wen: shooting, do: lance}", "Did you mean 'when'?"),
        ("{name: A}", "do: missing"),
        ("{name: A, cost: 1, do: lance}", "say `when`"),
        ("{name: A, do: lance, lasts: turn}", "Give it `uses` or a `cost`"),
        ("{name: A, when: shooting, do: cover}", "`shot at`"),
        ("{name: A, when: shooting, do: +1 move}", "Write that part apart"),
        ("{name: A, when: shooting, cost: 1, do: arrives}", "`when` must be one of: enemy movement ends"),
        ("{name: A, for: target, do: lance}", "needs a `target`"),
        ("{name: A, from: Gaurd, do: lance}", "Did you mean 'Guard'?"),
        ("{name: A, weapons: Sabre, do: lance}", "no weapon named 'Sabre'"),
        ("{name: A, if: during Frenzy, do: lance}", "no effect that is used named 'frenzy'"),
        (f"{{name: A, do: {['lance'] * (limits.CHANGES + 1)}}}", f"the limit is {limits.CHANGES}"),
        (f"{{name: A, do: lance, if: {['led'] * 7}}}", f"the limit is {limits.EFFECT_CONDITIONS}"),
    ],
)
def test_a_fault_is_named_with_its_file_line_and_remedy(tmp_path, line, remedy):
    path = army_file(tmp_path, each=["{name: Fine, do: lance}", line])
    assert refusal(path).startswith(f"{path}:9: ")
    assert remedy in refusal(path)


@pytest.mark.parametrize(
    ("keys", "each", "units", "limit"),
    [
        ({}, limits.EFFECTS + 1, 1, limits.EFFECTS),
        ({}, limits.EFFECTS, 11, limits.ARMY_EFFECTS),
        ({"cost": 1, "when": "fighting"}, 30, 2, limits.CHOSEN_EFFECTS - len(core_stratagems())),
    ],
)
def test_too_many_effects_are_refused_with_the_limit(tmp_path, keys, each, units, limit):
    lines = [json.dumps({"name": f"Rule {number}", "do": "lance"} | keys) for number in range(each)]
    assert f"the limit is {limit}" in refusal(army_file(tmp_path, each=lines, units=units))


def test_a_scenario_has_its_sides_own_effects_and_then_the_armys(tmp_path):
    army_file(tmp_path, own=["{name: Creed, for: army, do: lance}"])
    scenario, _ = read_scenario(scenario_file(tmp_path, "{name: Ruse, cost: 1, when: shooting, do: +1 to hit}"))
    assert [each.name for each in scenario.sides[0].effects] == ["Ruse", "Creed"]


def test_a_fault_in_an_included_army_or_beside_it_has_its_own_file_and_line(tmp_path):
    army = army_file(tmp_path, own=["{name: Creed, do: lance}", "{name: Oath, do: lanse}"])
    game = scenario_file(tmp_path, "{name: Ruse, do: lanse}")
    with pytest.raises(InputError, match=f"^{army}:3: do"):
        read_scenario(game)
    army_file(tmp_path, own=["{name: Creed, do: lance}"])
    with pytest.raises(InputError, match=f"^{game}:5: do"):
        read_scenario(game)


def test_an_ability_with_an_effect_of_its_name_is_not_warned_of(tmp_path):
    own, each = ["{name: Creed, for: army, do: lance}"], ["{name: KEEN EYE (near), do: +1 to hit}"]
    warnings = read_army(army_file(tmp_path, own=own, each=each, abilities="Creed, Keen Eye, Luck"))[1]
    assert [warning.split("'")[1] for warning in warnings] == ["Luck"]
