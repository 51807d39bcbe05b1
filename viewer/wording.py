"""How a step's chance is put. An attack's is the chance to destroy its target, not the chance to do anything."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from viewer.replay import Step

ATTACKS = ("shoot", "fight")
LEAST_KILL_MARKED = 0.05  # below this an attack is meant to wear its target down, and "0%" would read as a miss


def percent(chance: float) -> str:
    """Never rounds a risk away: only a certainty reads 100% or 0%."""
    if 0.995 <= chance < 1 - 1e-9:
        return ">99%"
    return "<1%" if 1e-9 < chance <= 0.005 else f"{chance:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def mark_of(step: "Step") -> str:
    """A word or two for the step's arrow and its row in the list; empty if there is nothing to say."""
    if step.refusal:
        return "refused"
    if step.chance is None:
        return ""
    if step.action in ATTACKS:
        return f"{percent(step.chance)} kill" if step.chance >= LEAST_KILL_MARKED else ""
    return percent(step.chance)


def chance_in_words(step: "Step") -> str:
    if step.chance is None:
        return ""
    return f"{percent(step.chance)} {'to destroy' if step.action in ATTACKS else 'chance'}"


def verb(action: str) -> str:
    return "Battle-shock test" if action == "battle-shock" else action.replace("-", " ").capitalize()


def win_chance_in_words(mean: float, interval: tuple[float, float]) -> str:
    low, high = map(percent, interval)
    return f"Win chance {percent(mean)}" + (f" ({low} to {high})" if low != high else "")
