import pkgutil
from importlib import import_module

from planner.mcts.expectiminimax import Line
from planner.mcts.simulator import Simulator

LAYERS = ("mcts", "rules", "heuristics", "policies", "evaluation", "search")  # those with compiled code


def test_no_compiled_method_hides_a_named_tuples_field():
    """Such a clash fails only on a cold cache, and only if the method's module is imported first."""
    fields = {
        field
        for layer in LAYERS
        for module in pkgutil.walk_packages(import_module(f"planner.{layer}").__path__, f"planner.{layer}.")
        for kind in vars(import_module(module.name)).values()
        if isinstance(kind, type) and issubclass(kind, tuple)
        for field in getattr(kind, "_fields", ())
    }
    assert "target" in fields
    assert not fields & {*vars(Line), *vars(Simulator)}
