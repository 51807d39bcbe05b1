; One turn of a wargame, as a textbook would model it.
;
; The goal is every unit on some objective and every enemy killed. Each attack takes its target one step along
;
;     healthy -> wounded -> killed
;
; There are no distances, weapons or dice here, and no phases. So a plan is easy to find, and the table will not
; allow all of it: nothing stops a unit charging across the board. turn.pddl is the model that knows better.

(define (domain simple-turn)
  (:requirements :strips :typing :negative-preconditions :conditional-effects)

  ; A unit is one of ours. Enemies never act: it is not their turn.
  (:types unit enemy objective)

  (:predicates
    ; What a unit has left to do. Each action uses up its own fact, so it happens at most once in the turn.
    (can-move ?u - unit)
    (can-smite ?u - unit)              ; only psykers start with this
    (can-shoot ?u - unit)
    (can-kill ?u - unit)

    (on ?u - unit ?o - objective)
    (holding ?u - unit)                ; some objective, so that the goal need not say which

    ; Exactly one of these is true of each enemy.
    (healthy ?e - enemy)
    (wounded ?e - enemy)
    (killed ?e - enemy))

  ; Go to any objective, however far away it is.
  (:action move
    :parameters (?u - unit ?o - objective)
    :precondition (can-move ?u)
    :effect (and (not (can-move ?u)) (on ?u ?o)))

  ; Claim the objective that the unit stands on.
  (:action hold
    :parameters (?u - unit ?o - objective)
    :precondition (on ?u ?o)
    :effect (holding ?u))

  ; A psychic attack.
  ;
  ; (when CONDITION EFFECT) is a conditional effect. Every condition is tested in the state before the action, so
  ; a healthy enemy is only wounded: the second `when` does not see what the first one did.
  (:action smite
    :parameters (?u - unit ?e - enemy)
    :precondition (and (can-smite ?u) (not (killed ?e)))
    :effect (and
      (not (can-smite ?u))
      (when (healthy ?e) (and (not (healthy ?e)) (wounded ?e)))
      (when (wounded ?e) (and (not (wounded ?e)) (killed ?e)))))

  ; Fire at any enemy, in sight or not.
  (:action shoot
    :parameters (?u - unit ?e - enemy)
    :precondition (and (can-shoot ?u) (not (killed ?e)))
    :effect (and
      (not (can-shoot ?u))
      (when (healthy ?e) (and (not (healthy ?e)) (wounded ?e)))
      (when (wounded ?e) (and (not (wounded ?e)) (killed ?e)))))

  ; Go in for the kill in close combat. On the table this is two orders: a charge, and then a fight.
  (:action kill
    :parameters (?u - unit ?e - enemy)
    :precondition (and (can-kill ?u) (not (killed ?e)))
    :effect (and
      (not (can-kill ?u))
      (when (healthy ?e) (and (not (healthy ?e)) (wounded ?e)))
      (when (wounded ?e) (and (not (wounded ?e)) (killed ?e))))))
