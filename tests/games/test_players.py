"""Players of any game, flat Monte Carlo, and the referee."""

from collections import Counter

import pytest

from planner import AgentFailed, Game, InputError, Limit, Mcts, SimultaneousGame
from planner.games.examples.kuhn_poker import KuhnPoker
from planner.games.examples.light_cycles import LightCycles
from planner.games.examples.nim import Nim
from planner.games.examples.summit import Summit
from planner.games.players.player import Player
from planner.games.players.playing import play_game
from planner.games.players.registry import make_player

FEW = Limit(iterations=30)


class Doors(Game):
    """A sure 0.6, or a door behind which the same team picks between a win and two losses."""

    def __init__(self):
        self.path = ()

    def to_act(self):
        return 0 if self.path in ((), ("door",)) else Game.OVER

    def legal_actions(self):
        return ["win", "loss", "another loss"] if self.path else ["door", "sure"]

    def apply(self, action):
        self.path += (action,)

    def scores(self):
        return [0.6 if "sure" in self.path else float("win" in self.path)]


class Hands(SimultaneousGame):
    """Rock, paper, scissors, in which team 1 has the hands given, and team 2 looks on."""

    def __init__(self, others=(0, 1, 2)):
        self.others, self.shown = others, None

    def to_act(self):
        return self.OVER if self.shown else self.SIMULTANEOUS

    def actions_of(self, team):
        return [(0, 1, 2), self.others, ()][team]

    def apply(self, action):
        self.shown = action

    def scores(self):
        first = [0.5, 1, 0][(self.shown[0] - self.shown[1]) % 3] if self.shown else 0.5
        return [first, 1 - first, 0]


class Always(Player):
    def __init__(self, action):
        self.action, self.seen = action, []

    def choose(self, game, team, limit):
        self.seen.append(game)
        return self.action


def test_flat_monte_carlo_shares_its_playouts_evenly_and_grows_no_tree():
    found = Mcts(Doors(), method="flat", discount=1).search(iterations=601)
    assert [(each.action, each.visits) for each in found.candidates] in (
        [("sure", 301), ("door", 300)],
        [("sure", 300), ("door", 301)],
    )
    assert [each.value for each in found.candidates] == pytest.approx([0.6, 1 / 3], abs=0.07)
    assert (found.policy, found.line) == ({"sure": 1, "door": 0}, ["sure"])
    assert Mcts(Doors()).search(iterations=601).best == "door"


def test_flat_monte_carlo_answers_the_others_random_hands_and_moves_on():
    search = Mcts(Hands(others=(0, 2)), method="flat", team=0)
    assert search.search(iterations=90).best == 0
    with pytest.raises(InputError, match="not a legal action for team 1"):
        search.advance((0, 1, None))
    search.advance([0, 2, None])
    with pytest.raises(InputError, match="no team is to act"):
        search.search(iterations=1)
    with pytest.raises(InputError, match="Say which to advise"):
        Mcts(Hands(), method="flat").search(iterations=1)
    with pytest.raises(InputError, match="team 2 has no choice"):
        Mcts(Hands(), method="flat", team=2).search(iterations=1)


def test_flat_monte_carlo_cannot_see_the_other_card():
    first, second = (
        Mcts(KuhnPoker(card, "queen", "bet"), method="flat").search(iterations=100) for card in ("jack", "king")
    )
    assert first == second
    assert first.best == "call"


def test_flat_monte_carlo_refuses_a_trees_settings_and_actions_that_are_numbers():
    with pytest.raises(InputError, match="'exploration' does not suit method 'flat'"):
        Mcts(Nim([3]), method="flat", exploration=1)
    with pytest.raises(InputError, match="method 'flat' is for a game with listed actions"):
        Mcts(Summit(2), method="flat")


@pytest.mark.parametrize("name", ["random", "flat", "mcts", "mcts:evaluate=mobility,horizon=0"])
@pytest.mark.parametrize("game", [Doors(), Nim([2, 3]), LightCycles(3, 4), Hands(), KuhnPoker()], ids=type)
def test_a_seed_gives_one_game_whose_actions_lead_to_its_scores(game, name):
    first, again = (play_game(game, [name] * len(game.scores()), limit=FEW, seed=3) for _ in range(2))
    replayed = game.copy()
    for action in first.actions:
        replayed.apply(action)
    assert first.actions == again.actions
    assert (replayed.to_act(), list(replayed.scores())) == (Game.OVER, first.scores)


@pytest.mark.parametrize("name", ["mcts:exploration=1,transpositions=true", "alpha-beta:depth=6,evaluate=mobility"])
def test_a_search_wins_a_won_game_against_a_perfect_player(name):
    played = play_game(Nim([1, 2, 4]), [name, "alpha-beta:depth=7"], limit=Limit(iterations=1500))
    assert played.scores == [1, 0]


def test_mcts_mixes_its_hands():
    player, hands = make_player("mcts"), Counter()
    for _ in range(30):
        hands[player.choose(Hands(), 0, Limit(iterations=60))] += 1
    assert min(hands[hand] for hand in range(3)) >= 4


def test_a_player_is_shown_a_guess_in_place_of_a_secret():
    spy = Always("check")
    for seed in range(20):
        play_game(KuhnPoker("queen", "king"), [spy, Always("check")], seed=seed)
    assert {game.actions for game in spy.seen} == {("queen", "jack"), ("queen", "king")}


def test_the_deal_depends_on_the_seed_and_not_on_the_players():
    deals = [
        [tuple(play_game(KuhnPoker(), [name, name], limit=FEW, seed=seed).actions[:2]) for seed in range(8)]
        for name in ("random", "flat")
    ]
    assert deals[0] == deals[1]
    assert len(set(deals[0])) > 2


def test_an_opening_is_random_and_the_same_for_any_search():
    games = [
        [play_game(Nim([9]), [name, "random"], limit=Limit(iterations=200), seed=seed).actions[0] for seed in range(5)]
        for name in ("flat", "flat:opening=1", "alpha-beta:opening=1")
    ]
    assert games[0] == [(9, 9)] * 5
    assert games[1] == games[2]
    assert len(set(games[1])) > 2


def test_the_watcher_sees_each_position_with_its_action():
    seen = []
    play_game(Hands(), [Always(1), Always(0), "random"], watch=lambda game, action: seen.append((game.shown, action)))
    assert seen == [(None, (1, 0, None))]


def test_a_player_that_fails_is_named():
    class Broken(Player):
        def choose(self, game, team, limit):
            return 1 / 0

    for player, message in ((Always(7), "chose 7, which is not a legal"), (Broken(), "raised ZeroDivisionError")):
        with pytest.raises(AgentFailed, match=message) as failure:
            play_game(Hands(), ["random", player, "random"])
        assert failure.value.side == 1


@pytest.mark.parametrize(
    ("game", "players", "message"),
    [
        (Nim([3]), ["mtcs", "flat"], "no player named 'mtcs'. Did you mean 'mcts'"),
        (Nim([3]), ["alpha-beta:deep=2", "flat"], "no option 'deep'. Did you mean 'depth'"),
        (Nim([3]), ["alpha-beta:depth=0", "flat"], "option 'depth'"),
        (Nim([3]), ["mcts:explortion=1", "flat"], "Did you mean 'exploration'"),
        (Nim([3]), ["mcts:evaluate=mobility", "flat"], "Add a 'horizon'"),
        (Nim([3]), ["flat:evaluate=mobilty,horizon=0", "flat"], "Did you mean 'mobility'"),
        (Nim([3]), ["collections:Counter", "flat"], "subclass of planner.Player"),
        (Nim([3]), ["flat"], "this game needs 2, not 1"),
        (Nim([3]), "flat,flat", "players must be a list"),
        (Nim, ["flat", "flat"], "game must be an instance"),
        (Summit(2), ["mcts"], "Search it with Mcts"),
    ],
)
def test_what_cannot_be_played_is_refused(game, players, message):
    with pytest.raises(InputError, match=message):
        play_game(game, players, limit=FEW)
