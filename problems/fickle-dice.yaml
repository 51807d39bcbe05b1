# The plan leans on an advance and two charges. With `solve --roll`, most seeds leave it, and MCTS plays on from there.
format: 1
name: Fickle dice
table: {width: 44, depth: 30}
terrain:
  - {name: Copse, kind: cover, polygon: [[3, 13], [9, 13], [9, 19], [3, 19]]}
  - {name: Barn, kind: ruin, polygon: [[35, 20], [42, 20], [42, 26], [35, 26]]}
objectives:
  - {name: Cairn, at: [6, 17], points: 10}
  - {name: Green, at: [21, 22]}
  - {name: Stile, at: [30, 22]}
sides:
  - name: Raiders
    units:
      - name: Runners
        at: [6, 4]
        points: 50
        keywords: [infantry]
        models:
          - {name: Runner, count: 5, base: 25, move: 6, toughness: 3, save: 5+, wounds: 1, leadership: 7+, control: 2, weapons: [
              {name: Knife, range: melee, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1}]}
      - name: Red hand
        at: [21, 6]
        points: 90
        keywords: [infantry]
        models: &reavers
          - {name: Reaver, count: 5, base: 32, move: 6, toughness: 4, save: 4+, wounds: 2, leadership: 6+, control: 1, weapons: [
              {name: Axe, range: melee, attacks: 3, skill: 3+, strength: 5, ap: -1, damage: 1}]}
      - {name: Black hand, at: [30, 6], points: 90, keywords: [infantry], models: *reavers}
  - name: Village
    units:
      - name: Archers
        at: [21, 22]
        points: 70
        keywords: [infantry]
        models: &archers
          - {name: Archer, count: 5, base: 32, move: 6, toughness: 3, save: 5+, wounds: 1, leadership: 7+, control: 2, weapons: [
              {name: Bow, range: 24, attacks: 2, skill: 3+, strength: 4, ap: -1, damage: 1},
              {name: Cudgel, range: melee, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1}]}
      - {name: Hunters, at: [30, 22], points: 70, keywords: [infantry], models: *archers}
      - {name: Elders, at: [39, 25], points: 70, keywords: [infantry], models: *archers}
