; One side's turn in a wargame.
;
; The problem file brings the table: it offers each unit only the spots that it can reach, and from each spot only
; the enemies in range and sight, or in charge distance, with the damage that average dice would deal. The planner
; makes the joint choice: who goes where, and who attacks whom.
;
; Units act one at a time, each through all its phases, so that a unit's spot is forgotten when it finishes and
; states merge. The plan is sorted by phase afterwards.
;
; Costs are regrets: what a step gives up against the best that still looked possible. Over a whole plan they add up
; to a constant less the turn's value, so the cheapest plan is the best turn.

(define (domain turn)
  ; The only numbers are action costs. The `pddl` package demands :numeric-fluents even for those, and Fast Downward
  ; refuses it. So warplan's own copy of this file declares it, and those that it writes for planners do not.
  (:requirements :strips :typing :negative-preconditions :conditional-effects :action-costs :numeric-fluents)

  (:types
    unit stage amount target option - object
    enemy objective - target
    spot arrival dismount boarding mission-action spell volley assault melee claim pause expense - option)

  (:predicates
    ; The order of play. An option leads from one stage of its unit's turn to another.
    (now ?s - stage)
    (starts ?o - option ?s - stage)
    (ends ?o - option ?s - stage)
    (last-stage ?t - unit ?s - stage)
    (due ?t - target ?s - stage)                 ; nothing after this stage can affect the target
    (then ?s - stage ?next - stage)

    ; What the table allows.
    (offered ?o - option ?u - unit)
    (aimed ?o - option ?t - target)
    (deals ?o - option ?n - amount)              ; health levels, or control
    (rules-out ?o - option ?other - option)      ; two units on one spot, for example
    (ruled-out ?o - option)

    ; The budget for stratagems.
    (command-points ?n - amount)
    (costs ?o - expense ?n - amount)

    ; An enemy's health, in quarters of a wound; or the control still wanted to make an objective safe.
    (left ?t - target ?n - amount)
    (pending ?t - target ?n - amount)            ; dealt, but not yet taken off what is left
    (settled)                                    ; nothing is pending
    (minus ?a - amount ?b - amount ?difference - amount)
    (nothing ?n - amount)
    (may-end ?t - target ?n - amount)            ; a goal leaves out the endings that miss it
    (stands-on ?e - enemy ?t - objective)
    (loses-control ?e - enemy ?health - amount ?n - amount))

  (:functions
    (total-cost) - number
    (regret ?o - option) - number
    (overkill ?t - target ?excess - amount) - number
    (shortfall ?t - target ?n - amount) - number)

  ; ---- A unit's orders ----

  ; Stay, move, advance or fall back. To stay may be to stay in reserve, or aboard.
  (:action move
    :parameters (?u - unit ?o - spot ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (not (ruled-out ?o)))
    :effect (and (not (now ?from)) (now ?to)
                 (forall (?other - option) (when (rules-out ?o ?other) (ruled-out ?other)))
                 (increase (total-cost) (regret ?o))))

  ; In place of a move, under the tournament rules: come on from reserve.
  (:action arrive
    :parameters (?u - unit ?o - arrival ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (not (ruled-out ?o)))
    :effect (and (not (now ?from)) (now ?to)
                 (forall (?other - option) (when (rules-out ?o ?other) (ruled-out ?other)))
                 (increase (total-cost) (regret ?o))))

  ; Leave a transport that has yet to move, and walk on.
  (:action disembark
    :parameters (?u - unit ?o - dismount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (not (ruled-out ?o)))
    :effect (and (not (now ?from)) (now ?to)
                 (forall (?other - option) (when (rules-out ?o ?other) (ruled-out ?other)))
                 (increase (total-cost) (regret ?o))))

  ; Walk to a transport and get in. The unit then has nothing more to do.
  (:action embark
    :parameters (?u - unit ?o - boarding ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to) (offered ?o ?u))
    :effect (and (not (now ?from)) (now ?to) (increase (total-cost) (regret ?o))))

  ; Start a card's action, in place of shooting. It leads to a stage with no charge.
  (:action act
    :parameters (?u - unit ?o - mission-action ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to) (offered ?o ?u))
    :effect (and (not (now ?from)) (now ?to) (increase (total-cost) (regret ?o))))

  (:action smite
    :parameters (?u - unit ?e - enemy ?o - spell ?n - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (not (ruled-out ?o)) (aimed ?o ?e) (deals ?o ?n))
    :effect (and (not (now ?from)) (now ?to) (not (settled)) (pending ?e ?n)
                 (forall (?other - option) (when (rules-out ?o ?other) (ruled-out ?other)))
                 (increase (total-cost) (regret ?o))))

  ; A unit that splits its fire shoots twice.
  (:action shoot
    :parameters (?u - unit ?e - enemy ?o - volley ?n - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (not (ruled-out ?o)) (aimed ?o ?e) (deals ?o ?n))
    :effect (and (not (now ?from)) (now ?to) (not (settled)) (pending ?e ?n)
                 (forall (?other - option) (when (rules-out ?o ?other) (ruled-out ?other)))
                 (increase (total-cost) (regret ?o))))

  ; A likely charge deals nothing itself, and leads to a fight. An unlikely one deals its chance of that fight.
  (:action charge
    :parameters (?u - unit ?e - enemy ?o - assault ?n - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (aimed ?o ?e) (deals ?o ?n))
    :effect (and (not (now ?from)) (now ?to) (not (settled)) (pending ?e ?n)
                 (increase (total-cost) (regret ?o))))

  (:action fight
    :parameters (?u - unit ?e - enemy ?o - melee ?n - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (aimed ?o ?e) (deals ?o ?n))
    :effect (and (not (now ?from)) (now ?to) (not (settled)) (pending ?e ?n)
                 (increase (total-cost) (regret ?o))))

  ; It comes last, since a charge may carry the unit on to an objective, or off one.
  (:action hold
    :parameters (?u - unit ?t - objective ?o - claim ?n - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (aimed ?o ?t) (deals ?o ?n))
    :effect (and (not (now ?from)) (now ?to) (not (settled)) (pending ?t ?n)
                 (increase (total-cost) (regret ?o))))

  ; Spend command points on the move, the shot or the charge just chosen: to re-roll it, for example.
  ; It rules out the same stratagem for other units in that phase.
  (:action stratagem
    :parameters (?u - unit ?o - expense ?price ?before ?after - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (not (ruled-out ?o))
                       (costs ?o ?price) (command-points ?before) (minus ?before ?price ?after))
    :effect (and (not (now ?from)) (now ?to) (not (command-points ?before)) (command-points ?after)
                 (forall (?other - option) (when (rules-out ?o ?other) (ruled-out ?other)))
                 (increase (total-cost) (regret ?o))))

  ; Go on with no order. After a charge, this is where the unit claims the good of being locked in a fight.
  (:action skip
    :parameters (?u - unit ?o - pause ?from ?to - stage)
    :precondition (and (now ?from) (settled) (starts ?o ?from) (ends ?o ?to)
                       (offered ?o ?u) (not (ruled-out ?o)))
    :effect (and (not (now ?from)) (now ?to)
                 (forall (?other - option) (when (rules-out ?o ?other) (ruled-out ?other)))
                 (increase (total-cost) (regret ?o))))

  (:action finish
    :parameters (?u - unit ?from ?to - stage)
    :precondition (and (now ?from) (settled) (last-stage ?u ?from) (then ?from ?to))
    :effect (and (not (now ?from)) (now ?to)
                 (forall (?o - option) (when (offered ?o ?u) (not (ruled-out ?o))))))

  ; ---- Keeping count ----

  (:action wear-down
    :parameters (?t - target ?before ?n ?after - amount)
    :precondition (and (pending ?t ?n) (left ?t ?before) (minus ?before ?n ?after))
    :effect (and (not (pending ?t ?n)) (settled) (not (left ?t ?before)) (left ?t ?after)))

  (:action overwhelm
    :parameters (?t - target ?before ?n ?excess ?after - amount)
    :precondition (and (pending ?t ?n) (left ?t ?before) (minus ?n ?before ?excess) (nothing ?after))
    :effect (and (not (pending ?t ?n)) (settled) (not (left ?t ?before)) (left ?t ?after)
                 (increase (total-cost) (overkill ?t ?excess))))

  ; Pay for how the target ended, and forget it.
  (:action reckon
    :parameters (?t - target ?rest - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (due ?t ?from) (then ?from ?to) (left ?t ?rest) (may-end ?t ?rest))
    :effect (and (not (now ?from)) (now ?to) (not (left ?t ?rest))
                 (increase (total-cost) (shortfall ?t ?rest))))

  ; The same for an enemy on an objective: the control that it has lost counts as ours.
  (:action dislodge
    :parameters (?e - enemy ?rest - amount ?t - objective ?n - amount ?from ?to - stage)
    :precondition (and (now ?from) (settled) (due ?e ?from) (then ?from ?to) (left ?e ?rest)
                       (stands-on ?e ?t) (loses-control ?e ?rest ?n))
    :effect (and (not (now ?from)) (now ?to) (not (left ?e ?rest)) (not (settled)) (pending ?t ?n)
                 (increase (total-cost) (shortfall ?e ?rest)))))
