"""PDDL such as a user brings: no warplan in it."""

SUSSMAN = """\
(define (problem sussman) (:domain blocks)
  (:objects a b c - block)
  (:init (on c a) (on-table a) (on-table b)
         (clear c) (clear b) (hand-empty))
  (:goal (and (on a b) (on b c))))
"""

# Axioms, one of them recursive and one negating it, and a conditional effect with a cost.
LAMPS = """\
(define (domain lamps)
  (:requirements :adl :derived-predicates :action-costs)
  (:types node)
  (:predicates (source ?n - node) (wire ?a ?b - node) (closed ?a ?b - node) (live ?n - node) (dark ?n - node))
  (:functions (total-cost) - number)
  (:derived (dark ?n - node) (not (live ?n)))
  (:derived (live ?n - node) (or (source ?n) (exists (?m - node) (and (live ?m) (closed ?m ?n)))))
  (:action close :parameters (?a ?b - node) :precondition (and (wire ?a ?b) (dark ?a))
    :effect (and (closed ?a ?b) (increase (total-cost) 2)))
  (:action close-all :parameters (?a - node)
    :effect (and (forall (?b - node) (when (wire ?a ?b) (closed ?a ?b))) (increase (total-cost) 5))))
"""
CHAIN = """\
(define (problem chain) (:domain lamps) (:objects far near mains spare - node)
  (:init (source mains) (wire mains near) (wire near far) (wire near spare) (= (total-cost) 0))
  (:goal (and (live far) (dark spare))) (:metric minimize (total-cost)))
"""

# Each unit must finish before the next begins, so that the plan sorted by phase is not a valid one.
SKIRMISH = """\
(define (domain skirmish)
  (:predicates (up ?u) (moved ?u) (shot ?u) (counted ?u) (done ?u) (next ?u ?v) (waiting))
  (:action begin :precondition (waiting) :effect (not (waiting)))
  (:action MoveUnit :parameters (?u) :precondition (and (up ?u) (not (waiting))) :effect (moved ?u))
  (:action shoot_at :parameters (?u) :precondition (moved ?u) :effect (shot ?u))
  (:action remove-casualties :parameters (?u) :precondition (shot ?u) :effect (counted ?u))
  (:action Charge :parameters (?u ?v) :precondition (and (counted ?u) (next ?u ?v)) :effect (and (done ?u) (up ?v))))
"""
TWO_UNITS = """\
(define (problem two) (:domain skirmish) (:objects a b)
  (:init (waiting) (up a) (next a b) (next b a)) (:goal (done b)))
"""
