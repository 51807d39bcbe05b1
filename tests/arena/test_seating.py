"""Matches on battles of more than two sides."""

import json
from collections import Counter
from itertools import combinations, permutations

import pytest

from planner import InputError, generate_scenario, load_scenario
from planner.arena.games import Forfeit, Game
from planner.arena.journal import open_journal
from planner.arena.match import Match, run_match
from planner.arena.seating import meetings, seatings
from tests.arena.helpers import LIMIT, SCENARIOS, played_here, settings_for
from tests.arena.players import FAULTY

THREE, DOUBLES = generate_scenario(1, sides=3), generate_scenario(1, teams=True)


@pytest.mark.parametrize("agents", [2, 3, 4, 5])
@pytest.mark.parametrize("teams", [2, 3, 4])
def test_on_every_seed_each_agent_has_each_seat_and_each_rival_equally_often(agents, teams):
    for visit in range(12):
        games = seatings(agents, teams, visit)
        seats = Counter(seat for game in games for seat in enumerate(game))
        assert len(seats) == agents * teams and len(set(seats.values())) == 1
        met = Counter(pair for game in games for pair in combinations(sorted(set(game)), 2))
        assert met == dict.fromkeys(combinations(range(agents), 2), meetings(agents, min(agents, teams)))


@pytest.mark.parametrize(("agents", "visits"), [(3, 2), (4, 6)])
def test_every_order_of_play_comes_round(agents, visits):
    games = [game for visit in range(visits) for game in seatings(agents, agents, visit)]
    assert sorted(games) == list(permutations(range(agents)))


def test_every_order_comes_round_on_each_scenario():
    settings = settings_for("script", "random", "flat", scenarios=(THREE, THREE))
    assert len({fixture.seats for number in (0, 2) for fixture in settings.fixtures(number)}) == 6


def test_one_agent_plays_a_whole_team_whose_points_add_up():
    settings = settings_for("script", "random", scenarios=(DOUBLES,))
    assert [fixture.seats for fixture in settings.fixtures(0)] == [(0, 1, 0, 1), (1, 0, 1, 0)]
    game = settings.job(settings.fixtures(0)[0]).game(points=(20, 30, 20, 5))
    assert (game.score(0), game.score(1), game.margin(0)) == (1, 0, 5)


def test_an_agent_with_two_unallied_sides_counts_only_the_better():
    game = Game(number=0, seats=(0, 1, 0), seed=0, points=(20, 30, 20))
    assert (game.score(0), game.score(1), game.margin(0)) == (0, 1, -10)


def test_the_figures_of_a_match_of_three():
    settings = settings_for("script", "random", "flat", scenarios=(THREE,))
    jobs = [settings.job(fixture) for fixture in settings.fixtures(0)]
    assert [job.fixture.seats for job in jobs] == [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
    match = Match(
        settings, [job.game(points=p) for job, p in zip(jobs, [(30, 20, 10), (15, 5, 15), (9, 9, 9)], strict=True)]
    )
    assert [(row.wins, row.draws, row.losses) for row in match.standings] == [(1, 2, 0), (0, 2, 1), (0, 1, 2)]
    assert [row.score for row in match.standings] == pytest.approx([11 / 18, 5 / 18, 2 / 18])
    assert [row.margin for row in match.standings] == pytest.approx([10 / 3, -10 / 3, -10])
    second = match.head_to_head(1, 2)
    assert (second.wins, second.draws, second.losses, second.margin) == (2, 1, 0, pytest.approx(20 / 3))
    assert match.standings[0].elo > match.standings[1].elo > match.standings[2].elo


def test_the_others_share_a_forfeited_game():
    game = Game(number=0, seats=(2, 0, 1), seed=0, forfeit=Forfeit(side=2, reason="crashed"))
    assert [game.score(agent) for agent in range(3)] == [0.5, 0, 0.5]
    assert (game.score(0, 1), game.score(0, 2)) == (1, 0.5)


def test_a_process_that_ends_in_a_late_seat_forfeits_and_the_match_resumes(tmp_path):
    agents, options = ["script", f"{FAULTY}:fault=exit"], {"limit": LIMIT, "workers": 1, "results": tmp_path / "saved"}
    match = run_match([DOUBLES], agents, games=2, **options)
    assert [game.forfeit.side for game in match.games] == [1, 2]
    assert (match.standings[1].forfeits, match.standings[0].score) == (2, 1)
    assert run_match([DOUBLES], agents, games=2, **options).games == match.games


@pytest.mark.parametrize(
    "damage",
    [{"points": [1, 2]}, {"teams": None}, {"work": []}, {"points": None, "forfeit": {"side": 4, "reason": ""}}],
)
def test_a_saved_game_that_does_not_fit_its_scenario_is_damaged(tmp_path, damage):
    settings, path = settings_for("script", "random", scenarios=(DOUBLES,)), tmp_path / "results.jsonl"
    with open_journal(path, settings) as journal:
        journal.add(played_here(settings, 1)[0])
    header, line = path.read_text().splitlines()
    path.write_text(f"{header}\n{json.dumps(json.loads(line) | damage)}\n")
    with pytest.raises(InputError, match=":2: this line is damaged"), open_journal(path, settings):
        pass


def test_one_turn_is_that_of_the_side_to_move_and_counts_its_allys_objectives():
    scenario = load_scenario("doubles").model_copy(update={"to_move": "Raiders"})
    settings = settings_for("script", "random", scenarios=(scenario,), one_turn=True)
    game = played_here(settings, 1)[0]
    assert game.seats == (None, 0, None, None) and game.work[1].turns == 1
    control = Match(settings, [game]).replay(game).steps[-1].control
    assert 3 in control and game.outcome.points_on_offer == 5 * (control.count(1) + control.count(3))


def test_three_agents_cannot_mix_battles_of_two_teams_and_of_three():
    with pytest.raises(InputError, match="Compare on them separately"):
        settings_for("script", "random", "flat", scenarios=(THREE, SCENARIOS[0]))
