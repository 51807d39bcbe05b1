import numpy as np
import pytest
from scipy import stats

from planner.analysis.intervals import estimate, share_interval
from planner.arena.games import Forfeit, Game, Work
from planner.arena.statistics.elo import ratings
from planner.arena.statistics.sequential import SequentialTest
from planner.arena.statistics.standings import standing

PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize(("wins", "pairs"), [(0, 1), (1, 1), (10, 10), (0, 10), (7, 20), (99, 100)])
def test_swept_pairs_get_the_exact_binomial_interval(wins, pairs):
    exact = stats.binomtest(wins, pairs).proportion_ci()
    assert share_interval([1] * wins + [0] * (pairs - wins)) == pytest.approx((exact.low, exact.high))


def test_split_pairs_keep_a_width_that_shrinks():
    (few_low, few_high), (low, high) = share_interval([0.5] * 2), share_interval([0.5] * 200)
    assert 0 < few_low < 0.2 < 0.48 < low < 0.5 < high < 0.52 < 0.8 < few_high < 1


@pytest.mark.parametrize("pairs", [3, 15, 100])
@pytest.mark.parametrize("chances", [[0.2] * 5, [0.02, 0, 0.08, 0, 0.9], [0, 0.02, 0.88, 0, 0.1]])
def test_the_interval_covers_the_true_score(pairs, chances):
    truth, samples = np.dot(PAIR_SCORES, chances), np.random.default_rng(1).choice(PAIR_SCORES, (600, pairs), p=chances)
    assert np.mean([low <= truth <= high for low, high in map(share_interval, samples)]) >= 0.94


def test_a_mean_gets_students_interval_when_it_can():
    assert estimate([1, 5, 6]).interval == pytest.approx(tuple(stats.ttest_1samp([1, 5, 6], 0).confidence_interval()))
    assert (estimate([3]), estimate([])) == ((3, None), (None, None))


def tables(elos, pairs, generator):
    expected = 1 / (1 + 10 ** (-np.subtract.outer(elos, elos) / 400))
    upper = np.triu(generator.binomial(2, expected, (pairs, *expected.shape)) / 2, 1)
    return upper + np.tril(1 - upper.swapaxes(1, 2), -1)


def test_elo_recovers_known_ratings():
    truth = [250, -50, -200]
    found = ratings(tables(truth, 1500, np.random.default_rng(2)))
    assert [elo.mean for elo in found] == pytest.approx(truth, abs=15)
    assert all(elo.interval[0] < true < elo.interval[1] < true + 40 for elo, true in zip(found, truth, strict=True))


@pytest.mark.parametrize("pairs", [1, 500])
def test_elo_is_finite_after_clean_sweeps(pairs):
    found = ratings(np.triu(np.ones((pairs, 4, 4)), 1))
    assert 3000 > found[0].mean > found[1].mean > 0 > found[2].mean > found[3].mean
    assert all(-9000 < elo.interval[0] < elo.mean < elo.interval[1] < 9000 for elo in found)


def stops(scores, look_every=1):
    test = SequentialTest()
    for number, score in enumerate(scores, 1):
        test.add([score])
        if number % look_every == 0 and test.decided:
            return True
    return False


def test_the_sequential_stop_keeps_its_error_rate_where_peeking_at_a_fixed_test_would_not():
    matches = np.random.default_rng(3).integers(0, 2, (400, 120))
    leads = np.abs(np.cumsum(matches - 0.5, axis=1)) / np.sqrt(np.arange(1, 121) / 4)
    assert np.mean([stops(scores) for scores in matches]) <= 0.05 < 0.2 < np.mean(leads.max(axis=1) > 1.96)


def test_scenarios_that_favour_each_agent_in_turn_do_not_stop_it():
    matches = np.random.default_rng(4).random((50, 120)) < np.tile([0.95] * 10 + [0.05] * 10, 6)
    assert np.mean([stops(scores, look_every=20) for scores in matches.astype(float)]) <= 0.05


@pytest.mark.parametrize("chance", [0.3, 0.7])
def test_the_sequential_stop_finds_a_real_difference(chance):
    matches = np.random.default_rng(5).binomial(2, chance, (50, 100)) / 2
    assert np.mean([stops(scores) for scores in matches]) >= 0.9


def test_a_standing_counts_by_agent_and_leaves_a_broken_pair_out_of_the_margin():
    slow = Work(turns=2, fallback_turns=1, seconds=3, longest_turn=2, orders={"mcts": 4})
    games = [
        Game(number=0, seats=(0, 1), seed=0, points=(30, 10), work=(slow, Work())),
        Game(number=0, seats=(1, 0), seed=0, points=(5, 5), work=(Work(), slow)),
        Game(number=1, seats=(0, 1), seed=1, points=(50, 0)),
        Game(number=1, seats=(1, 0), seed=1, forfeit=Forfeit(side=1, reason="crashed")),
    ]
    row, other = standing("a", 0, games), standing("b", 1, games)
    assert (row.wins, row.draws, row.losses, row.forfeits, row.score, row.margin) == (2, 1, 1, 1, 0.625, 10)
    assert (row.seconds_per_turn, row.longest_turn, row.fallback_rate, row.orders) == (1.5, 2, 0.5, {"mcts": 8})
    assert row.interval == share_interval([0.75, 0.5])
    assert (other.score, other.margin, other.forfeits) == (0.375, -10, 0)
