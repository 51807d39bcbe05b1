"""The decision at hand, in words."""

from planner.agents.built_in.script_agent import script_order
from planner.companion.choices import Choices
from planner.companion.offers import offer_of
from planner.companion.stepping import passing_order
from planner.rules.battle import Battle
from planner.rules.board import army
from planner.rules.decisions import is_interrupted
from planner.rules.phases.shock import must_test
from planner.rules.sequence import is_compulsory
from planner.rules.setup import opening_state
from planner.scenario.schema import Scenario
from planner.scenario.teams import result_text
from viewer.editor.callbacks import Prompt

ATTACK = "Click one of its units, then a ringed target."
CLOSE_IN = "Drag a unit, or press Space for the usual move."
ASKING = {  # by the kind of decision
    "movement": ("{side} to move", "Drag a unit. Within the white line it moves, and beyond that it advances."),
    "psychic": ("{side} to smite", ATTACK),
    "shooting": ("{side} to shoot", ATTACK),
    "charge": ("{side} to charge", ATTACK),
    "fight": ("{side} to fight", "Click one of its units, then a ringed target; or press Space for the usual choice."),
    "short-advance": ("{unit} rolled {roll} to advance", "That falls short. Drag it to a nearer place, or pass."),
    "short-charge": ("{unit} rolled {roll} to charge", "Click a target that the roll reaches, re-roll it, or pass."),
    "formations": ("{side} chooses reserves and passengers", "Click each in the list. After Done, the rest deploy."),
    "deployment": ("{side} to deploy a unit", "Click a unit in the list, then its place; or Space for the usual one."),
    "scouting": ("{side} to scout", CLOSE_IN),
    "pile-in": ("{side} to pile in", CLOSE_IN),
    "consolidation": ("{side} to consolidate", CLOSE_IN),
    "window": ("{side} may use a stratagem or an ability: {moment}", "{uses}. Click a unit to choose, or pass."),
    "ingress": ("{unit} may arrive", "Click its place, or pass."),
    "overwatch": ("{unit} may fire overwatch", "Click a ringed target, or pass."),
    "intervention": ("{unit} may charge", "Click a ringed target, or pass."),
    "extra-move": ("{unit} may move", "Drag it, or pass."),
}


def prompt_of(choices: Choices) -> Prompt:
    battle, units = choices.battle, tuple(choices.units())
    if battle.over:
        return Prompt(result_text(battle.scenario.teams, battle.score), "")
    decision, side = battle.decision, battle.scenario.sides[battle.to_act].name
    onward = "End turn" if battle.phase == "fight" else "End phase"
    if not units:
        return Prompt(f"{side}: no unit is left to act in the {battle.phase} phase", "", onward=onward)
    headline, detail = ASKING[decision.kind]
    headline = headline.format(side=side, unit=decision.unit, roll=decision.roll, moment=decision.moment)
    if is_interrupted(choices.state):
        uses = dict.fromkeys(str(order.name) for unit in units for order in choices.uses(unit))
        return Prompt(headline, detail.format(uses=", ".join(uses)), units, "Pass")
    if not is_compulsory(choices.state):
        return Prompt(headline, detail, units, onward)
    may_pass = not battle.refusal(passing_order(battle))
    return Prompt(headline, detail, units, "Done" if may_pass else None, offer_of(battle, script_order(battle)))


def dice_before_the_turn(battle: Battle, scenario: Scenario) -> list[str]:
    """What a real table has to say of the command phase of this position, which is between turns."""
    board = battle.snapshot()[0]
    state, mover = opening_state(scenario, board), scenario.sides[scenario.side_to_move]
    names = [battle.names.units[unit] for unit in army(board, state.side) if must_test(board, state, unit)]
    tasks = {
        "Under Cards, see that its hand has the cards that it has drawn.": mover.deck,
        f"Test {', '.join(names)} for battle-shock; B marks a unit as shocked or not.": names,
    }
    return [task for task, is_due in tasks.items() if is_due]
