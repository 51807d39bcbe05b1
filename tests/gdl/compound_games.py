"""Small games made of parts, and plain minimax to hold their decomposition to."""

import random
from functools import cache
from itertools import product
from pathlib import Path

from planner import Limit, Player, load_gdl
from planner.gdl.analysis.counting import reachable_states
from planner.gdl.analysis.decomposed_play import DecomposingPlayer

RULES = Path(__file__).parents[2] / "benchmarks/games/rules"
TURNS = """(role red) (role blue) (other red blue) (other blue red) (init (control red))
    (<= (next (control ?b)) (true (control ?a)) (other ?a ?b))
    (<= (moving ?r) (true (control ?r)))
    (<= (legal ?r noop) (role ?r) (not (moving ?r)))
"""
SOLO = "(role red) (moving red)\n"


def load(folder, rules):
    (path := folder / "game.kif").write_text(rules)
    return load_gdl(path)


def clock(steps):
    counter = " ".join(f"(tick {step} {step + 1})" for step in range(steps))
    return f"""{counter} (init (step 0)) (<= terminal (true (step {steps})))
        (<= (next (step ?n)) (true (step ?m)) (tick ?m ?n))\n"""


@cache
def value(reasoner, state, role):
    """What the role can make sure of."""
    if (view := reasoner.view(state)).terminal:
        return reasoner.scores(state, view)[role]
    return max(worth(reasoner, state, role, move) for move in view.legal[role])


def worth(reasoner, state, role, move):
    replies = [[move] if other == role else legal for other, legal in enumerate(reasoner.view(state).legal)]
    return min(value(reasoner, reasoner.next(state, joint), role) for joint in product(*replies))


class Minimax(Player):
    """Takes any of the best moves, so that a subgame which ties what the game tells apart is found out."""

    def begin(self, seed):
        self.rng = random.Random(seed)

    def choose(self, game, team, limit):
        at = game.reasoner, game.state, team
        return self.rng.choice([move for move in game.view.legal[team] if worth(*at, move) == value(*at)])


def blunders(game):
    """The choices, in all reachable states, by which minimax on the parts loses value."""
    player, found = DecomposingPlayer(Minimax), []
    for position in map(game.at, reachable_states(game.reasoner)):
        for role, legal in enumerate(position.view.legal):
            if len(legal) > 1 and not position.view.terminal:
                at, move = (game.reasoner, position.state, role), player.choose(position, role, Limit())
                if worth(*at, move) != value(*at):
                    found.append((position.facts(), move))
    return found


SPOTS = range(5)  # of a random part


def random_part(rng, part, onward):
    """A token on a graph. If `onward`, it never goes back, and the last two spots are ends."""
    lines = [f"(part {part}) (init (at {part} 0)) (end {part} 3) (end {part} 4)"]
    for spot in SPOTS[:3] if onward else SPOTS:
        for way in rng.sample("abc", rng.choice([2, 3])):
            lines.append(f"(edge {part} {spot} {way} {rng.choice(SPOTS[spot + 1 :] if onward else SPOTS)})")
    return " ".join(lines) + "\n"


def random_goals(rng, parts, two_roles):
    """Mostly some way to combine the parts' worths that rises with each, and sometimes one that does not."""
    combine = rng.choice([sum, sum, max, min, lambda each: sum(each) % 3])
    worths = [[rng.randrange(4) for _ in SPOTS] for _ in parts]
    rules, opposed = [], rng.random() < 0.7
    for spots in product(SPOTS, repeat=len(parts)):
        score = 10 * combine([each[spot] for each, spot in zip(worths, spots, strict=True)])
        body = " ".join(f"(true (at {part} {spot}))" for part, spot in zip(parts, spots, strict=True))
        rules.append(f"(<= (goal red {score}) {body})")
        rules += [f"(<= (goal blue {100 - score if opposed else 10 * sum(spots)}) {body})"] * two_roles
    return "\n".join(rules)


IN_BOTH = """(<= (can ?p ?w) (true (at ?p ?s)) (edge ?p ?s ?w ?t))
    (<= (legal ?r (go ?v ?w)) (moving ?r) (can p ?v) (can q ?w))
    (<= (next (at p ?t)) (does ?r (go ?v ?w)) (true (at p ?s)) (edge p ?s ?v ?t))
    (<= (next (at q ?t)) (does ?r (go ?v ?w)) (true (at q ?s)) (edge q ?s ?w ?t))
"""
IN_ONE = """(<= (legal ?r (go ?p ?w)) (moving ?r) (open ?p) (true (at ?p ?s)) (edge ?p ?s ?w ?t))
    (<= (next (at ?p ?t)) (does ?r (go ?p ?w)) (true (at ?p ?s)) (edge ?p ?s ?w ?t))
    (<= (next (at ?p ?s)) (does ?r (go ?o ?w)) (true (at ?p ?s)) (distinct ?p ?o))
    (<= (done ?p) (true (at ?p ?s)) (end ?p ?s))
"""
IN_ORDER = "(<= (open p) (not (done p))) (<= (open q) (done p)) (<= terminal (done q))\n"
OWN_TURNS = """(role red) (role blue) (other red blue) (other blue red) (<= (init (control ?p red)) (part ?p))
    (<= (next (control ?p ?b)) (open ?p) (true (control ?p ?a)) (other ?a ?b))
    (<= (next (control ?p ?a)) (true (control ?p ?a)) (not (open ?p)))
    (<= (moving ?r) (open ?p) (true (control ?p ?r)))
    (<= (legal ?r noop) (role ?r) (not (moving ?r)))
"""


def random_parallel_game(seed):
    rng = random.Random(seed)
    two_roles, early = rng.random() < 0.8, "(<= terminal (true (at p 4)))" * (rng.random() < 0.2)
    parts = "".join(random_part(rng, part, onward=False) for part in "pq")
    return (TURNS if two_roles else SOLO) + clock(4) + IN_BOTH + early + parts + random_goals(rng, "pq", two_roles)


def random_choice_of_games(seed):
    """One role, whom the first part to end pays. A wait is not always to be had, and some endings are bad."""
    rng = random.Random(seed)
    parts = "".join(random_part(rng, part, onward=True) + f"(open {part})" for part in "pqr")
    pay = " ".join(f"(pay {part} {spot} {rng.randrange(1, 10)}0)" for part in "pqr" for spot in (3, 4))
    goals = """(<= some (done ?p)) (<= terminal some)
        (<= (goal red ?v) (true (at ?p ?s)) (pay ?p ?s ?v)) (<= (goal red 0) (not some))"""
    return SOLO + clock(rng.choice([2, 3, 5])) + IN_ONE + parts + pay + goals


def random_serial_game(seed):
    rng = random.Random(seed)
    roles, limit = rng.choice([OWN_TURNS, OWN_TURNS, OWN_TURNS, TURNS, SOLO]), clock(4) * (rng.random() < 0.2)
    parts = "".join(random_part(rng, part, onward=True) for part in "pq")
    return roles + limit + IN_ONE + IN_ORDER + parts + random_goals(rng, "pq", roles != SOLO)
