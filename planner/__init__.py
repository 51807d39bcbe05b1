"""A PDDL planning toolkit for wargame turns. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from planner.errors import AgentFailed, IllegalOrder, InputError, OutOfTime, SolverFailed, Unsolvable, WarplanError

if TYPE_CHECKING:
    from planner.agents.agent import Agent
    from planner.agents.built_in.mcts_agent import MctsAgent
    from planner.agents.registry import make_agent
    from planner.agents.runner import play_battle
    from planner.arena.match import run_match
    from planner.environment.making import battle_env, gymnasium_env, vector_env
    from planner.environment.policy_agent import PolicyAgent
    from planner.environment.self_play import save_self_play
    from planner.games.alpha_beta.search import AlphaBeta
    from planner.games.evaluation import LinearEvaluation, make_evaluation
    from planner.games.features import GameWithFeatures
    from planner.games.from_open_spiel import from_open_spiel
    from planner.games.game import Game
    from planner.games.hidden.game import HiddenGame
    from planner.games.hidden.opponent_model import OpponentModel
    from planner.games.knowledge.commands import GameWithCommander
    from planner.games.knowledge.priors import GameWithPriors
    from planner.games.objectives.game import MultiObjectiveGame
    from planner.games.players.player import Player
    from planner.games.players.playing import play_game
    from planner.games.players.registry import make_player
    from planner.games.playouts import GameWithPlayouts
    from planner.games.search import Mcts
    from planner.games.simultaneous.game import SimultaneousGame
    from planner.games.timed.game import ContinuousGame, TimedGame
    from planner.games.timed.real_time import RealTimeMcts
    from planner.gdl.analysis.player import AnalysingPlayer
    from planner.gdl.loading import load_gdl
    from planner.learning.tuning import tune_evaluation
    from planner.limit import Limit
    from planner.pddl.plan import Plan
    from planner.pddl.turn import plan_turn
    from planner.policies.rehearsal import rehearse
    from planner.rules.battle import Battle
    from planner.rules.orders import Order
    from planner.rules.replays.saving import save_replay
    from planner.scenario.files import load_scenario, save_scenario
    from planner.scenario.generation.generate import generate_scenario
    from planner.scenario.schema import Scenario

__all__ = [
    "Agent",
    "AgentFailed",
    "AlphaBeta",
    "AnalysingPlayer",
    "Battle",
    "ContinuousGame",
    "Game",
    "GameWithCommander",
    "GameWithFeatures",
    "GameWithPlayouts",
    "GameWithPriors",
    "HiddenGame",
    "IllegalOrder",
    "InputError",
    "Limit",
    "LinearEvaluation",
    "Mcts",
    "MctsAgent",
    "MultiObjectiveGame",
    "OpponentModel",
    "Order",
    "OutOfTime",
    "Plan",
    "Player",
    "PolicyAgent",
    "RealTimeMcts",
    "Scenario",
    "SimultaneousGame",
    "SolverFailed",
    "TimedGame",
    "Unsolvable",
    "WarplanError",
    "battle_env",
    "from_open_spiel",
    "generate_scenario",
    "gymnasium_env",
    "load_gdl",
    "load_scenario",
    "make_agent",
    "make_evaluation",
    "make_player",
    "plan_turn",
    "play_battle",
    "play_game",
    "rehearse",
    "run_match",
    "save_replay",
    "save_scenario",
    "save_self_play",
    "tune_evaluation",
    "vector_env",
]

# Imported on first use: the engine and the solver take seconds to load, and many commands need neither.
_HOMES = {
    "Agent": "planner.agents.agent",
    "AlphaBeta": "planner.games.alpha_beta.search",
    "AnalysingPlayer": "planner.gdl.analysis.player",
    "Battle": "planner.rules.battle",
    "ContinuousGame": "planner.games.timed.game",
    "Game": "planner.games.game",
    "GameWithCommander": "planner.games.knowledge.commands",
    "GameWithFeatures": "planner.games.features",
    "GameWithPlayouts": "planner.games.playouts",
    "GameWithPriors": "planner.games.knowledge.priors",
    "HiddenGame": "planner.games.hidden.game",
    "Limit": "planner.limit",
    "LinearEvaluation": "planner.games.evaluation",
    "Mcts": "planner.games.search",
    "MctsAgent": "planner.agents.built_in.mcts_agent",
    "MultiObjectiveGame": "planner.games.objectives.game",
    "OpponentModel": "planner.games.hidden.opponent_model",
    "Order": "planner.rules.orders",
    "Plan": "planner.pddl.plan",
    "Player": "planner.games.players.player",
    "PolicyAgent": "planner.environment.policy_agent",
    "RealTimeMcts": "planner.games.timed.real_time",
    "Scenario": "planner.scenario.schema",
    "SimultaneousGame": "planner.games.simultaneous.game",
    "TimedGame": "planner.games.timed.game",
    "battle_env": "planner.environment.making",
    "from_open_spiel": "planner.games.from_open_spiel",
    "generate_scenario": "planner.scenario.generation.generate",
    "gymnasium_env": "planner.environment.making",
    "load_gdl": "planner.gdl.loading",
    "load_scenario": "planner.scenario.files",
    "make_agent": "planner.agents.registry",
    "make_evaluation": "planner.games.evaluation",
    "make_player": "planner.games.players.registry",
    "plan_turn": "planner.pddl.turn",
    "play_battle": "planner.agents.runner",
    "play_game": "planner.games.players.playing",
    "rehearse": "planner.policies.rehearsal",
    "run_match": "planner.arena.match",
    "save_replay": "planner.rules.replays.saving",
    "save_scenario": "planner.scenario.files",
    "save_self_play": "planner.environment.self_play",
    "tune_evaluation": "planner.learning.tuning",
    "vector_env": "planner.environment.making",
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'planner' has no attribute '{name}'")
        return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
