"""Games for the tests, each loaded once."""

from functools import cache
from pathlib import Path

from planner import load_gdl

RULES = Path(__file__).parents[2] / "benchmarks/games/rules"
TIC_TAC_TOE = (RULES / "tic-tac-toe.kif").read_text(encoding="utf-8")

# Two roles at once, and scores that add up to no constant.
DILEMMA = """
(role a) (role b)
(<= (legal ?r share) (role ?r))
(<= (legal ?r grab) (role ?r))
(<= (next (did ?r ?m)) (does ?r ?m))
(pay share share 60) (pay share grab 0) (pay grab share 100) (pay grab grab 20)
(<= terminal (true (did a ?m)))
(<= (goal ?r ?v) (true (did ?r ?m)) (true (did ?o ?n)) (distinct ?r ?o) (pay ?m ?n ?v))
"""

# Recursion in a circle, on the state and on the move: links are opened and shut, and current flows round a ring.
RING = """
(role p)
(link 1 2) (link 2 3) (link 3 4) (link 4 1) (link 2 4)
(<= (wire ?a ?b) (or (link ?a ?b) (link ?b ?a)))
(init (time 0)) (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6)
(<= (legal p (flip ?a ?b)) (link ?a ?b))
(<= (on ?a ?b) (does p (flip ?a ?b)) (not (true (on ?a ?b))))
(<= (on ?a ?b) (true (on ?a ?b)) (not (does p (flip ?a ?b))))
(<= (will-glow 4) (true (time ?t)))
(<= (will-glow ?b) (will-glow ?a) (or (on ?a ?b) (on ?b ?a)))
(<= (next (glowed ?a)) (will-glow ?a))
(<= (next (on ?a ?b)) (on ?a ?b))
(<= (next (time ?u)) (true (time ?t)) (succ ?t ?u))
(live 1)
(<= (live ?b) (live ?a) (wire ?a ?b) (or (true (on ?a ?b)) (true (on ?b ?a))))
(<= terminal (true (time 6)))
(<= (goal p 100) (live 3) (true (glowed 2)))
(<= (goal p 0) (not (and (live 3) (true (glowed 2)))))
"""

# Its terms grow with every move, so that it cannot be ground.
PEANO = """
(role p)
(init (count zero))
(legal p one) (legal p two)
(<= (next (count (s ?n))) (true (count ?n)) (does p one))
(<= (next (count (s (s ?n)))) (true (count ?n)) (does p two))
(<= terminal (true (count (s (s (s ?n))))))
(<= (goal p 100) (true (count (s (s (s zero))))))
(<= (goal p 0) (not (true (count (s (s (s zero)))))))
"""


@cache
def sample(name):
    path = RULES / f"{name}.kif"
    return load_gdl(path if path.exists() else name)


def written(folder, text, **options):
    path = folder / "game.kif"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_gdl(path, **options)
