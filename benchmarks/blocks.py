"""Blocks world, as an ordinary PDDL domain to measure searches on."""

import random
from itertools import pairwise

BLOCKS = """\
(define (domain blocks)
  (:requirements :strips :typing)
  (:types block)
  (:predicates (on ?x ?y - block) (on-table ?x - block) (clear ?x - block) (hand-empty) (holding ?x - block))
  (:action pick-up
    :parameters (?x - block)
    :precondition (and (clear ?x) (on-table ?x) (hand-empty))
    :effect (and (not (on-table ?x)) (not (clear ?x)) (not (hand-empty)) (holding ?x)))
  (:action put-down
    :parameters (?x - block)
    :precondition (holding ?x)
    :effect (and (not (holding ?x)) (clear ?x) (hand-empty) (on-table ?x)))
  (:action stack
    :parameters (?x ?y - block)
    :precondition (and (holding ?x) (clear ?y))
    :effect (and (not (holding ?x)) (not (clear ?y)) (clear ?x) (hand-empty) (on ?x ?y)))
  (:action unstack
    :parameters (?x ?y - block)
    :precondition (and (on ?x ?y) (clear ?x) (hand-empty))
    :effect (and (holding ?x) (clear ?y) (not (clear ?x)) (not (hand-empty)) (not (on ?x ?y)))))
"""


def towers(blocks: int, seed: int = 0) -> str:
    """From three towers to one."""
    rng, names = random.Random(seed), [f"b{number}" for number in range(blocks)]
    start, goal = rng.sample(names, blocks), rng.sample(names, blocks)
    facts = ["(hand-empty)"]
    for tower in (start[first::3] for first in range(3)):
        facts += [f"(clear {tower[0]}) (on-table {tower[-1]})", *(f"(on {x} {y})" for x, y in pairwise(tower))]
    return f"""(define (problem towers) (:domain blocks) (:objects {" ".join(names)} - block)
      (:init {" ".join(facts)}) (:goal (and {" ".join(f"(on {x} {y})" for x, y in pairwise(goal))})))"""
