import re
from pathlib import Path

from ruamel.yaml import YAML

from planner import Battle
from planner.scenario.effects.effect import Effect, core_stratagems
from planner.scenario.effects.moments import WHEN, When
from tests.builders import unit
from tests.tournament.playing import tournament

EFFECTS, STRATAGEMS = (Path(__file__).parents[2] / f"docs/{name}.md" for name in ("effects", "stratagems"))


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_examples_of_effects_can_be_played():
    battle = Battle(tournament([unit("A", (10, 10), **YAML(typ="safe").load(example(EFFECTS, "yaml")))]))
    assert "Vow" in {order.name for order in battle.legal_orders()}


def test_the_example_of_a_window_spends_a_point(capsys):
    exec(example(STRATAGEMS, "python"), {})
    assert capsys.readouterr().out == "(1, 0)\n"


def test_every_key_moment_and_core_stratagem_is_documented():
    words = [field.alias or name for name, field in Effect.model_fields.items()]
    words += [word for word, moment in WHEN.items() if moment != When.ROLLING]
    assert [word for word in words if f"`{word}`" not in EFFECTS.read_text(encoding="utf-8")] == []
    page = STRATAGEMS.read_text(encoding="utf-8")
    assert [each.name for each in core_stratagems() if f"| {each.name} | {each.cost} |" not in page] == []
