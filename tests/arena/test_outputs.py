import base64
import csv
import io
import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from planner.arena.games import Forfeit
from planner.arena.match import Match
from planner.arena.reports.exports import to_csv, to_json
from planner.arena.reports.report import write_report
from tests.arena.helpers import SCENARIOS, played_here, settings_for
from tests.arena.players import FAULTY
from viewer.storage import load_replay

NAME = '=SUM(1,2) "<script>" 戦'


@pytest.fixture(scope="module")
def match():
    scenario = SCENARIOS[0].model_copy(update={"name": NAME})
    settings = settings_for(f"{FAULTY}:fault=raise", f"{FAULTY}:fault=$^$<&戦", "random", scenarios=(scenario,))
    return Match(settings, played_here(settings, 2))


def test_names_stay_text_in_the_csv_and_are_untouched_in_the_json(match):
    rows = list(csv.DictReader(io.StringIO(to_csv(match))))
    assert [int(row["game"]) for row in rows] == list(range(1, 13))
    assert {row["scenario"] for row in rows} == {f"'{NAME}"}
    assert sum(float(row["score_1"]) + float(row["score_2"]) for row in rows) == 12
    result = json.loads(json.dumps(to_json(match), allow_nan=False))
    assert result["scenarios"] == [NAME]
    assert [each["game"] for each in result["forfeits"]] == [int(row["game"]) for row in rows if row["forfeited_by"]]
    assert len(result["forfeits"]) == 8


def test_the_report_stands_alone_and_links_the_median_game(match, tmp_path):
    write_report(match, tmp_path / "my #1.html")
    page = (tmp_path / "my #1.html").read_text(encoding="utf-8")
    assert not re.search("<script|<b>|<link|https?:", page)
    assert "=&lt;b&gt;boom" in page
    plots = [base64.b64decode(svg) for svg in re.findall(r'src="data:image/svg\+xml;base64,(.*?)"', page)]
    assert len(plots) == page.count("src=") == 4
    assert "$^$<&戦" in "".join(ElementTree.fromstring(plots[0]).itertext()).replace("\n", "").replace(" ", "")
    link, copy = re.search(r'href="([^"]*\.json)".*json;base64,(.*?)"', page, re.DOTALL).groups()
    assert (tmp_path / unquote(link)).read_bytes() == base64.b64decode(copy)
    assert load_replay(tmp_path / unquote(link)) == match.replay(match.median_game)


def test_a_match_of_nothing_but_forfeits_has_a_report(tmp_path):
    settings = settings_for("script", "random")
    lost = {"points": None, "forfeit": Forfeit(side=0, reason="crashed")}
    write_report(Match(settings, [game.model_copy(update=lost) for game in played_here(settings, 1)]), tmp_path / "r")
    assert "every game was forfeited" in (tmp_path / "r").read_text(encoding="utf-8")
    assert [path.name for path in tmp_path.iterdir()] == ["r"]
