"""Positions for tests, in a line or two.

    rifles = unit("Rifles", (10, 10), gun(attacks=2), blade(), count=6, abilities=["stealth"])
    battle = Battle(scenario([rifles], [unit("Target", (20, 10))], terrain=[box("wall", 14, 5, 15, 15)]))

Keyword arguments are the scenario format's own keys. Bases are one inch across, so a lone model's radius is 0.5 and
that of six models is 1.5. The sides are Red and Blue, on a 60 × 44 table.
"""

from planner.scenario.schema import Scenario, Unit

UNIT_KEYS = Unit.model_fields.keys()


def gun(*abilities, **stats):
    """One shot at 24", hitting on 3+ with strength 4, no AP and 1 damage."""
    usual = {"name": "Gun", "range": 24, "attacks": 1, "skill": 3, "strength": 4, "ap": 0, "damage": 1}
    return usual | {"abilities": list(abilities)} | stats


def blade(*abilities, **stats):
    return gun(*abilities, **{"name": "Blade", "range": "melee"} | stats)


def deadly(weapon):
    """The weapon, made all but certain to destroy a small unit."""
    return weapon | {"attacks": 40, "skill": 2, "strength": 20, "ap": -6, "damage": 10}


def versatile(name, *profiles, **more):
    return {"name": name, "profiles": list(profiles)} | more


def group(*weapons, **stats):
    """One model with move 6, toughness 4, no save, 1 wound, leadership 7+ and control 1."""
    usual = {"name": "Model", "base": 25.4, "move": 6, "toughness": 4, "save": 7, "wounds": 1, "leadership": 7}
    return usual | {"control": 1, "weapons": list(weapons)} | stats


def unit(name, at, *weapons, **keys):
    """Infantry worth 100 points. It is one `group`, which takes the weapons and stats, unless `models` is given."""
    own = {key: value for key, value in keys.items() if key in UNIT_KEYS}
    stats = {key: value for key, value in keys.items() if key not in UNIT_KEYS}
    return {"name": name, "at": at, "points": 100, "keywords": ["infantry"], "models": [group(*weapons, **stats)]} | own


def tank(name, at, *weapons, **keys):
    return unit(name, at, *weapons, **{"keywords": ["vehicle"], "wounds": 10} | keys)


def rectangle(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def box(kind, left, bottom, right, top):
    """A rectangle of terrain."""
    return {"name": kind.title(), "kind": kind, "polygon": rectangle(left, bottom, right, top)}


def objective(name, at, points=5):
    return {"name": name, "at": at, "points": points}


def scenario_data(red, blue, *, goals=(), score=(0, 0), **keys):
    """A scenario as plain data, not yet validated. The `goals` are Red's."""
    sides = [
        {"name": "Red", "score": score[0], "goals": list(goals), "units": list(red)},
        {"name": "Blue", "score": score[1], "units": list(blue)},
    ]
    return {"format": 1, "name": "Test", "table": {"width": 60, "depth": 44}, "sides": sides} | keys


def scenario(red, blue, **keys):
    return Scenario.model_validate(scenario_data(red, blue, **keys))
