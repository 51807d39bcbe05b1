import re
from pathlib import Path

from planner.mcts.settings import Settings
from planner.search.settings import FOR_BATTLES, BattleSettings

PAGE = (Path(__file__).parents[2] / "docs/search.md").read_text(encoding="utf-8")


def test_the_documented_examples_run(capsys):
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), {})
    assert "Take 2 " in capsys.readouterr().out


def test_every_setting_is_documented_with_its_defaults():
    rows = {name: cells for name, *cells in re.findall(r"^\| `(\w+)` \| (.*?) \| (.*?) \|", PAGE, re.MULTILINE)}
    for name in BattleSettings.model_fields:
        columns = (FOR_BATTLES, Settings()) if name in Settings.model_fields else (FOR_BATTLES,)
        for cell, settings in zip(rows[name], columns, strict=False):
            value = getattr(settings, name)
            assert value is None or cell.strip("`").replace(",", "") == str(value).lower().removesuffix(".0")
