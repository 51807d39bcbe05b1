"""Small tasks with known answers, and a way to see what a solve leaves behind."""

import time
from contextlib import suppress

import psutil

ROADS = """
(define (domain roads)
  (:requirements :strips :typing :action-costs)
  (:types town)
  (:predicates (in ?t - town) (road ?from ?to - town))
  (:functions (total-cost) - number (toll ?from ?to - town) - number)
  (:action drive
    :parameters (?from ?to - town)
    :precondition (and (in ?from) (road ?from ?to))
    :effect (and (not (in ?from)) (in ?to) (increase (total-cost) (toll ?from ?to)))))
"""
DIRECT = [("drive", "a", "c")]
CHEAPEST = [("drive", "a", "b"), ("drive", "b", "c")]

PIGEONS = """
(define (domain pigeons)
  (:requirements :strips :typing :action-costs)
  (:types pigeon hole)
  (:predicates (out ?p - pigeon) (home ?p - pigeon) (free ?h - hole) (hotel-open))
  (:functions (total-cost) - number)
  (:action roost
    :parameters (?p - pigeon ?h - hole)
    :precondition (and (out ?p) (free ?h))
    :effect (and (not (out ?p)) (not (free ?h)) (home ?p) (increase (total-cost) 1)))
  (:action check-in
    :parameters (?p - pigeon)
    :precondition (and (out ?p) (hotel-open))
    :effect (and (not (out ?p)) (home ?p) (increase (total-cost) 100))))
"""


def trip(goal="c", *, more_towns=0):
    """From a to c costs 10 directly, and 2 by way of b. No road leads to d, and only roads have tolls."""
    towns = " ".join(f"t{number}" for number in range(more_towns))
    return f"""
    (define (problem trip) (:domain roads) (:objects a b c d {towns} - town)
      (:init (in a) (road a b) (road b c) (road a c)
             (= (toll a b) 1) (= (toll b c) 1) (= (toll a c) 10) (= (total-cost) 0))
      (:goal (in {goal})) (:metric minimize (total-cost)))
    """


def one_hole_short(pigeons=20, *, hotel=False):
    """No search lives to prove that there is no plan, or, with the hotel, that a plan is the best."""
    birds, holes = [f"p{n}" for n in range(pigeons)], [f"h{n}" for n in range(pigeons - 1)]
    facts = [f"(out {bird})" for bird in birds] + [f"(free {hole})" for hole in holes] + ["(hotel-open)"] * hotel
    return f"""
    (define (problem loft) (:domain pigeons) (:objects {" ".join(birds)} - pigeon {" ".join(holes)} - hole)
      (:init {" ".join(facts)} (= (total-cost) 0))
      (:goal (and {" ".join(f"(home {bird})" for bird in birds)})) (:metric minimize (total-cost)))
    """


def switches(count, name="flip"):
    """A translated task: turn on every switch, at 5 each. A blind search visits 2 ** count states."""
    numbers = range(count)
    lines = ["begin_version", 3, "end_version", "begin_metric", 1, "end_metric", count]
    for n in numbers:
        lines += ["begin_variable", f"var{n}", -1, 2, f"Atom off(s{n})", f"Atom on(s{n})", "end_variable"]
    lines += [0, "begin_state", *[0] * count, "end_state"]
    lines += ["begin_goal", count, *(f"{n} 1" for n in numbers), "end_goal", count]
    for n in numbers:
        lines += ["begin_operator", f"{name} s{n}", 0, 1, f"0 {n} 0 1", 5, "end_operator"]
    return "\n".join(map(str, [*lines, 0, ""]))


def solvers_in(directory):
    """The names of the live processes that work somewhere below the directory."""
    names = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd().startswith(str(directory.resolve())):
                names.append(process.name())
    return names


def eventually(condition):
    give_up = time.monotonic() + 60
    while not condition():
        if time.monotonic() > give_up:
            return False
        time.sleep(0.02)
    return True


def searching(directory):
    return eventually(lambda: any(name.startswith("downward") for name in solvers_in(directory)))
