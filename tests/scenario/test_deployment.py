import pytest
import shapely

from planner.errors import InputError
from planner.scenario.generation.generate import deploy_on_random_ground, generate_army
from planner.scenario.generation.ground import Ground
from planner.scenario.generation.matchup import deploy_armies
from planner.scenario.generation.roles import Role, roles
from planner.scenario.schema import Army, Objective, Table, Terrain
from tests.builders import blade, box, gun, objective, tank, unit

NOWHERE = (0, 0)
LONER = Army(units=[unit("Loner", NOWHERE)])


def ground(*terrain, objectives=(("Home", (50, 5)), ("Middle", (30, 22)))):
    """Red deploys in the bottom 12 inches."""
    zones = shapely.box(0, 0, 60, 12), shapely.box(0, 32, 60, 44)
    markers = [Objective(**objective(*each)) for each in objectives]
    return Ground("the field", Table(width=60, depth=44), [Terrain(**each) for each in terrain], markers, zones)


def red_places(units, field, seed):
    scenario = deploy_armies([Army(units=units), LONER], field, seed=seed)
    assert_legal(scenario, field)
    return [shapely.Point(each.at) for each in scenario.sides[0].units]


def assert_legal(scenario, field):
    """A scenario checks for itself that no footprints overlap."""
    walls = field.shapes("wall", "impassable")
    for side, zone in zip(scenario.sides, field.zones, strict=True):
        for each in side.units:
            centre = shapely.Point(each.at)
            assert zone.contains(centre) and zone.boundary.distance(centre) >= each.radius
            assert all(wall.distance(centre) >= each.radius for wall in walls)


def test_roles_follow_the_datasheets():
    army = Army(
        units=[
            unit("Axes", NOWHERE, gun("pistol", range=12), blade(attacks=4)),
            unit("Rifles", NOWHERE, gun(attacks=2), blade()),
            tank("Cannon", NOWHERE, gun(range=48, damage="D6"), blade(attacks=3), points=40),
            unit("Mites", NOWHERE, blade(), points=30, control=0),
            unit("Levy", NOWHERE, gun(), points=50),
        ]
    ).units
    assert roles(army, has_home=True) == [Role.FIGHTER, Role.RUNNER, Role.GUNNER, Role.FIGHTER, Role.GUARD]
    assert roles(army, has_home=False)[-1] == roles(army[-1:], has_home=True)[0] == Role.RUNNER


@pytest.mark.parametrize("seed", range(3))
def test_the_cheapest_unit_holds_home_and_the_others_stand_on_the_line(seed):
    units = [unit("Axes", NOWHERE, blade()), unit("Rifles", NOWHERE, gun()), unit("Levy", NOWHERE, points=50)]
    axes, rifles, levy = red_places(units, ground(), seed)
    assert levy.distance(shapely.Point(50, 5)) <= 3
    assert min(axes.y, rifles.y) > 11
    assert abs(axes.x - 30) < 8 and abs(rifles.x - 30) < 8


@pytest.mark.parametrize("seed", range(3))
def test_a_gun_takes_a_view_and_then_cover(seed):
    mortar, middle = [unit("Heavy team", NOWHERE, gun(range=48))], [("Middle", (30, 22))]
    screened = ground(box("ruin", 0, 12.5, 38, 13.5), objectives=middle)
    assert red_places(mortar, screened, seed)[0].x > 42
    wooded = ground(box("cover", 20, 3, 28, 9), objectives=middle)
    assert wooded.shapes("cover")[0].contains(red_places(mortar, wooded, seed)[0])


@pytest.mark.parametrize("seed", range(3))
def test_a_lone_character_hides(seed):
    field = ground(box("ruin", 0, 12.5, 38, 13.5), objectives=[("Middle", (40, 22))])
    (place,) = red_places([unit("Seer", NOWHERE, gun(range=48), keywords=["infantry", "character"])], field, seed)
    assert shapely.LineString([place, (40, 22)]).intersects(field.shapes("ruin")[0])


@pytest.mark.parametrize("seed", range(3))
def test_a_vehicle_does_not_start_behind_a_wall(seed):
    field = ground(box("wall", 24, 12.5, 36, 13), objectives=[("Middle", (30, 22))])
    (place,) = red_places([tank("Ram", NOWHERE, blade())], field, seed)
    assert not shapely.LineString([place, (30, 22)]).intersects(field.shapes("wall")[0])


def test_the_army_spreads_over_the_objectives():
    field = ground(objectives=[("West", (8, 22)), ("East", (52, 22))])
    places = red_places([unit(f"Squad {number}", NOWHERE, gun()) for number in range(4)], field, 0)
    assert sorted(place.x < 30 for place in places) == [False, False, True, True]


def test_a_crowded_zone_is_packed_tightly():
    hulls = [tank(f"Hull {number}", NOWHERE, base=145) for number in range(17)]
    assert len(red_places(hulls, ground(objectives=[]), 0)) == 17


def test_only_a_squad_may_stand_astride_a_wall():
    field = ground(box("wall", 0, 5.5, 60, 6))
    horde = deploy_armies([Army(units=[unit("Horde", NOWHERE, count=40)]), LONER], field).units[0]
    assert 0 < field.shapes("wall")[0].distance(shapely.Point(horde.at)) < horde.radius
    with pytest.raises(InputError, match="no room for 'Hull'"):
        deploy_armies([Army(units=[tank("Hull", NOWHERE, base=190)]), LONER], field)


def test_an_army_that_cannot_fit():
    with pytest.raises(InputError, match=r"no room for 'Titan', 15.7\" across, .* the field.* 195 square .* has 720"):
        deploy_armies([LONER, Army(units=[tank("Titan", NOWHERE, base=400)])], ground())


def test_the_seed_decides_the_places():
    armies = [generate_army(4), generate_army(3, seed=1)]
    first, again, other = (deploy_armies(armies, ground(), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_names_that_clash_are_told_apart():
    long = "N" * 80
    red = Army(units=[unit(name, NOWHERE) for name in ("Scouts", "scouts", "Blue Scouts", "Guard", long)])
    blue = Army(units=[unit(name, NOWHERE) for name in ("SCOUTS", long)])
    names = [each.name for each in deploy_armies([red, blue], ground()).units]
    assert names[:4] == ["Red Scouts", "Red scouts 2", "Blue Scouts", "Guard"]
    assert names[4:] == [f"Red {'N' * 75}…", "Blue SCOUTS 2", f"Blue {'N' * 74}…"]


@pytest.mark.parametrize(
    ("units", "width"),
    [
        ([unit("Squad", NOWHERE)], 44),
        ([unit("Lord", NOWHERE, points=2000)], 60),
        ([tank("Titan", NOWHERE, base=400)], 96),
        ([tank(f"Hull {number}", NOWHERE, base=150, points=10) for number in range(14)], 96),
    ],
)
def test_a_random_table_suits_the_armies(units, width):
    scenario = deploy_on_random_ground([Army(units=units), LONER])
    assert (scenario.table.width, len(scenario.objectives)) == (width, 5)
