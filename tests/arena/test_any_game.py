"""Matches on a `Game`."""

import csv
import io
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from planner import Game, InputError, Limit, run_match
from planner.arena.reports.exports import to_csv, to_json
from planner.arena.reports.report import write_report
from planner.cli.printing.match_output import show_comparison
from planner.games.examples.kuhn_poker import KuhnPoker
from planner.games.examples.light_cycles import LightCycles
from planner.games.examples.nim import Nim
from planner.games.players.player import Player
from tests.games.test_players import Always, Hands

FEW = Limit(iterations=20)


class Dice(Game):
    """Each team keeps a share of one roll. The game is not zero-sum."""

    def __init__(self, teams):
        self.teams, self.path = teams, ()

    def to_act(self):
        return [Game.CHANCE, *range(self.teams), Game.OVER][len(self.path)]

    def legal_actions(self):
        return [0.25, 0.5, 1] if self.path else [0.2, 0.4, 0.6, 0.8]

    def apply(self, action):
        self.path += (action,)

    def scores(self):
        return [self.path[0] * share for share in self.path[1:]] if self.to_act() == Game.OVER else [0] * self.teams


class Dying(Player):
    def choose(self, game, team, limit):
        os._exit(3)


def here(game, players, **options):
    """Pickle refuses a class that it cannot import, so no worker has to start."""
    game.__class__ = type("Unsendable", (type(game),), {})
    return run_match(game, players, **{"limit": FEW, "workers": 1} | options)


def test_workers_play_the_games_that_this_process_does(caplog):
    players = ["flat", "mcts:exploration=1", "random"]
    sent = run_match(KuhnPoker(), players, games=6, limit=FEW, seed=4, workers=2)
    assert not caplog.text
    kept, other = (here(KuhnPoker(), players, games=6, seed=seed, workers=2) for seed in (4, 5))
    assert "played here, one by one" in caplog.text
    first, second, third = ([(g.seats, g.scores, g.actions) for g in match.games] for match in (sent, kept, other))
    assert first == second != third
    assert all(game.actions[:2] == sent.games[6 * game.number].actions[:2] for game in sent.games)
    assert sum(row.elo for row in sent.standings) == pytest.approx(0, abs=1e-6)


def test_a_player_whose_process_ends_forfeits():
    match = run_match(Dice(1), ["random", Dying()], games=1, limit=FEW, workers=1)
    assert [(row.name, row.forfeits, row.score) for row in match.standings] == [("random", 0, 1), ("Dying", 1, 0)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_player_has_every_seat_equally_often(players):
    match = here(LightCycles(3, 3), ["random"] * players, games=6)
    seats = Counter(pair for game in match.games for pair in enumerate(game.seats))
    assert len(seats) == 3 * players
    assert len(set(seats.values())) == 1


@pytest.mark.parametrize("teams", [1, 2])
def test_the_mean_score_is_the_games_own_on_common_rolls(teams):
    match = here(Dice(teams), [Always(1), Always(0.25)], games=12)
    rolls = [float(game.actions[0]) for game in match.games]
    bold, meek = match.standings
    assert (len(rolls), bold.wins, meek.losses, meek.name) == (12, 12, 12, "Always #2")
    assert len(set(rolls)) > 1
    assert (bold.mean_score, meek.mean_score) == pytest.approx((sum(rolls) / 12, sum(rolls) / 48))
    assert bold.mean_score_interval[0] < bold.mean_score < bold.mean_score_interval[1]


@pytest.mark.parametrize("teams", [1, 2])
def test_the_sequential_test_stops_a_match_that_is_clear(teams):
    match = here(Dice(teams), ["flat", Always(0.5)], games=100, sequential=True)
    assert (match.decided, len(match.games)) == (True, 9 * teams)


def test_an_illegal_action_forfeits_and_counts_in_no_mean():
    match = here(Hands(), [Always(7), "random", "random"], games=3)
    assert [row.forfeits for row in match.standings] == [2, 0, 0]  # it looks on in the third
    assert match.standings[0].mean_score is None
    assert to_json(match)["forfeits"][0]["reason"] == "it chose 7, which is not a legal action."


@pytest.mark.parametrize("teams", [1, 3])
def test_a_match_is_printed_and_written(teams, tmp_path, capsys):
    game = Dice(teams)
    game.name = "<b>dice"
    match = here(game, ["flat", "random", Always(0.25)], games=6)
    result = json.loads(json.dumps(to_json(match), allow_nan=False))
    assert (result["game"], result["games"], len(result["matchups"])) == ("<b>dice", 6, 3)
    assert result["agents"][0]["mean_score"] == match.standings[0].mean_score
    rows = list(csv.DictReader(io.StringIO(to_csv(match))))
    assert [float(row["points_1"]) for row in rows] == [each.scores[0] for each in match.games]
    show_comparison(match)
    write_report(match, tmp_path / "match.html")
    page = (tmp_path / "match.html").read_text(encoding="utf-8")
    for text in (page, capsys.readouterr().out):
        assert "Share of wins" in text
        assert f"{match.standings[0].mean_score:.3f}" in text
    assert " · ".join(match.median_game.actions) in page
    assert "<b>" not in page
    assert [path.name for path in tmp_path.iterdir()] == ["match.html"]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["flat"], {}, "two players or more"),
        (["flat", "script"], {}, "no player named 'script'"),
        (["flat", 3], {}, "players must be a list"),
        (["flat", "mcts:gamma=0.2"], {}, "no setting 'gamma'"),
        (["flat", "random"], {"results": "match.jsonl"}, "it is for scenarios"),
        (["flat", "random"], {"patience": 5}, "need workers"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(players, options, message):
    with pytest.raises(InputError, match=message):
        here(Nim([3]), players, games=2, **options)


def test_a_scripts_own_game_is_played_and_nothing_is_compiled():
    script = """if True:
        from planner import Limit, run_match
        from planner.games.examples.nim import Nim
        from planner.jit.events import seconds_compiling

        class Mine(Nim): ...

        before = seconds_compiling()
        match = run_match(Mine([1, 2]), ["alpha-beta", "flat"], games=2, limit=Limit(iterations=50))
        print(len(match.games), seconds_compiling() - before)
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "2 0.0\n"
