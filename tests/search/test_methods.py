import pkgutil
from importlib import import_module

from planner.rules.compiling import LAYERS
from planner.search.expectiminimax import Line
from planner.search.simulator import Simulator


def test_no_compiled_method_hides_a_named_tuples_field():
    """Such a clash fails only on a cold cache, and only if the method's module is imported first."""
    fields = {
        field
        for layer in LAYERS
        for module in pkgutil.iter_modules(import_module(f"planner.{layer}").__path__)
        for kind in vars(import_module(f"planner.{layer}.{module.name}")).values()
        if isinstance(kind, type) and issubclass(kind, tuple)
        for field in getattr(kind, "_fields", ())
    }
    assert "target" in fields
    assert not fields & {*vars(Line), *vars(Simulator)}
