"""Army files for the tests of `matrix` and `odds`."""

from pathlib import Path

from planner.scenario.files import yaml_text


def army(file, *units, **keys):
    Path(file).write_text(yaml_text({"units": list(units)} | keys), encoding="utf-8")
    return file


def pairs(warplan, *options):
    """Of ours.yaml against theirs.yaml, by attacker and target."""
    found = warplan("matrix", "ours.yaml", "theirs.yaml", *options, "--json").json["pairs"]
    return {(pair["attacker"], pair["target"]): pair for pair in found}


def damage(warplan, *options):
    """The mean wounds of each pair, in order."""
    return [pair["mean_wounds"] for pair in pairs(warplan, *options).values()]
