"""From a name such as `script`, `mine:Cautious` or `mcts:exploration=0.5` to an agent."""

from collections.abc import Iterator
from pathlib import Path

from planner.agents.agent import Agent
from planner.naming import Entry, Registry

FORMER_OPTIONS = {"planner": {"errand": "approach"}}  # those of the search are in its settings
_HOME = "planner.agents.built_in"
AGENTS = {
    "random": Entry(f"{_HOME}.random_agent:RandomAgent", "any legal order, each as likely as the next"),
    "script": Entry(f"{_HOME}.script_agent:ScriptAgent", "a sensible player's rules of thumb, with no search"),
    "planner": Entry(f"{_HOME}.planner_agent:PlannerAgent", "Fast Downward's plan, made again if dice spoil it"),
    "mcts": Entry(f"{_HOME}.mcts_agent:MctsAgent", "Monte Carlo tree search with real dice, unit by unit"),
    "hybrid": Entry(f"{_HOME}.hybrid_agent:HybridAgent", "Fast Downward's plan, on costs from playouts"),
    "flat": Entry(f"{_HOME}.flat_agent:FlatAgent", "flat Monte Carlo: the same playouts for every order"),
    "expectiminimax": Entry(
        f"{_HOME}.expectiminimax_agent:ExpectiminimaxAgent", "alpha-beta search with dice, ever deeper"
    ),
    "portfolio": Entry(f"{_HOME}.portfolio_agent:PortfolioAgent", "a script for each unit, improved greedily"),
    "commander": Entry(f"{_HOME}.commander_agent:CommanderAgent", "a stance for the army, then its units' moves"),
}
HUMAN = "human"  # takes a seat in `play`, and is no agent
_REFUSALS = {HUMAN: "a human plays in the window of `warplan play --agents human,hybrid`. Name an agent here."}
_REGISTRY = Registry(Agent, AGENTS, FORMER_OPTIONS, _REFUSALS)


def make_agent(spec: str) -> Agent:
    agent: Agent = _REGISTRY.make(spec)
    return agent


def agent_files(*specs: str) -> Iterator[Path]:
    """The agents' modules, and the files that their options name, such as `lessons`."""
    return _REGISTRY.files(*specs)
