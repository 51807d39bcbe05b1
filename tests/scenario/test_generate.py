import math

import pytest

from planner.errors import InputError
from planner.scenario.files import load_scenario, save_scenario
from planner.scenario.generation.generate import generate_scenario

CASES = [(units, seed) for units in (1, 3, 6, 7, 20) for seed in range(4)] + [(21, 0), (45, 0), (46, 0), (100, 0)]


@pytest.mark.parametrize(("units", "seed"), CASES)
def test_both_sides_have_the_same_army_and_ground(units, seed):
    scenario = generate_scenario(units, seed=seed)
    red, blue = (side.units for side in scenario.sides)

    def turned(point):
        return round(scenario.table.width - point[0], 1), round(scenario.table.depth - point[1], 1)

    assert len(red) == units
    for ours, theirs in zip(red, blue, strict=True):
        assert ours.model_copy(update={"name": theirs.name, "at": turned(ours.at)}) == theirs
    markers = {objective.at for objective in scenario.objectives}
    assert len(markers) == 5 and markers == set(map(turned, markers))
    pieces = {(piece.kind, frozenset(piece.polygon)) for piece in scenario.terrain}
    assert pieces and pieces == {(kind, frozenset(map(turned, corners))) for kind, corners in pieces}
    assert min(math.dist(a.at, b.at) - a.radius - b.radius for a in red for b in blue) > 11.8


def test_a_seed_decides_the_scenario():
    assert generate_scenario(5, seed=1) == generate_scenario(5, seed=1)
    assert len({str(generate_scenario(5, seed=seed).units) for seed in range(10)}) == 10


def test_an_army_is_varied():
    army = generate_scenario(10).sides[0].units
    assert len({each.models[0].name for each in army}) == 10
    assert {"infantry", "swarm", "vehicle", "psyker", "fly"} <= {word for each in army for word in each.keywords}
    assert {piece.kind for piece in generate_scenario(10).terrain} == {"ruin", "cover", "wall", "impassable"}


def test_a_generated_scenario_survives_saving_with_every_ability_modelled(tmp_path, caplog):
    save_scenario(generate_scenario(10), tmp_path / "saved.yaml")
    assert load_scenario(tmp_path / "saved.yaml") == generate_scenario(10)
    assert not caplog.records


@pytest.mark.parametrize("units", [-1, 0, 101])
def test_an_army_size_out_of_bounds(units):
    with pytest.raises(InputError, match="from 1 to 100 units"):
        generate_scenario(units)


def test_changing_one_generated_scenario_changes_no_later_one():
    before = generate_scenario(3, seed=1).model_dump()
    for unit in generate_scenario(3, seed=1).units:
        unit.models[0].weapons.clear()
    assert generate_scenario(3, seed=1).model_dump() == before
