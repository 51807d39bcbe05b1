# With average dice the militia advance on to both wells, which frees the gunners to raid the wagon. With real dice
# both advances work one time in four, so MCTS takes over, and finds a surer way.
format: 1
name: Long odds
table: {width: 44, depth: 32}
terrain:
  - {name: Dunes, kind: cover, polygon: [[14, 6], [30, 6], [30, 11], [14, 11]]}
objectives:
  - {name: West well, at: [5, 17]}
  - {name: East well, at: [39, 17]}
sides:
  - name: Ambushers
    goals: [{hold: West well}, {hold: East well}]
    units:
      - name: West gunners
        at: [14, 17]
        points: 110
        keywords: [infantry]
        models: &gunners
          - {name: Gunner, count: 5, base: 32, move: 5, toughness: 4, save: 4+, wounds: 2, leadership: 6+, control: 1, weapons: [
              {name: Heat lance, range: 6, attacks: 2, skill: 3+, strength: 9, ap: -3, damage: 2},
              {name: Knife, range: melee, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1}]}
      - {name: East gunners, at: [30, 17], points: 110, keywords: [infantry], models: *gunners}
      - name: West militia
        at: [5, 3.8]
        points: 40
        keywords: [infantry]
        models: &militia
          - {name: Militiaman, count: 5, base: 32, move: 5, toughness: 3, save: 5+, wounds: 1, leadership: 7+, control: 1, weapons: [
              {name: Club, range: melee, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1}]}
      - {name: East militia, at: [39, 3.8], points: 40, keywords: [infantry], models: *militia}
  - name: Convoy
    units:
      - name: Pay wagon
        at: [22, 26]
        points: 260
        keywords: [vehicle]
        models:
          - {name: Pay wagon, base: 90, move: 8, toughness: 7, save: 4+, wounds: 14, leadership: 7+, control: 3, weapons: [
              {name: Turret, range: 30, attacks: 6, skill: 4+, strength: 7, ap: -1, damage: 2}]}
