# The plan meets both goals with average dice, but seldom with real ones. MCTS looks for the surest way instead.
format: 1
name: Long odds
table: {width: 44, depth: 30}
terrain:
  - {name: Dunes, kind: cover, polygon: [[8, 4], [36, 4], [36, 9], [8, 9]]}
  - {name: Wreck, kind: impassable, polygon: [[2, 16], [6, 16], [6, 19], [2, 19]]}
objectives:
  - {name: Oasis, at: [22, 7]}
  - {name: Pass, at: [22, 26]}
sides:
  - name: Ambushers
    goals: [{destroy: Lead scout}, {destroy: Rear scout}]
    units:
      - name: West team
        at: [12, 6]
        points: 80
        keywords: [infantry]
        models: &team
          - {name: Gunner, count: 5, base: 32, move: 5, toughness: 4, save: 4+, wounds: 2, leadership: 6+, control: 1, weapons: [
              {name: Autocannon, range: 36, attacks: 2, skill: 3+, strength: 8, ap: -1, damage: 2},
              {name: Knife, range: melee, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1}]}
      - {name: Inner team, at: [19, 6], points: 80, keywords: [infantry], models: *team}
      - {name: Outer team, at: [25, 6], points: 80, keywords: [infantry], models: *team}
      - {name: East team, at: [32, 6], points: 80, keywords: [infantry], models: *team}
  - name: Convoy
    units:
      - name: Lead scout
        at: [12, 24]
        points: 40
        keywords: [vehicle]
        models: &scout
          - {name: Scout car, base: 60, move: 12, toughness: 6, save: 4+, wounds: 5, leadership: 7+, control: 1, weapons: [
              {name: Machine gun, range: 30, attacks: 4, skill: 4+, strength: 5, ap: 0, damage: 1}]}
      - {name: Rear scout, at: [32, 24], points: 40, keywords: [vehicle], models: *scout}
      - name: Pay wagon
        at: [22, 25]
        points: 260
        keywords: [vehicle]
        models:
          - {name: Pay wagon, base: 90, move: 8, toughness: 7, save: 4+, wounds: 12, leadership: 7+, control: 3, weapons: [
              {name: Turret, range: 30, attacks: 6, skill: 4+, strength: 7, ap: -1, damage: 2}]}
