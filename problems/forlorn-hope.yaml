# No plan exists: only a long charge can silence the gun, and average dice fall short. MCTS tries for it anyway.
format: 1
name: Forlorn hope
table: {width: 36, depth: 30}
terrain:
  - {name: Trench, kind: cover, polygon: [[6, 4], [28, 4], [28, 7], [6, 7]]}
  - {name: Bunker, kind: ruin, polygon: [[24, 19], [31, 19], [31, 25], [24, 25]]}
objectives:
  - {name: Line, at: [17, 5]}
  - {name: Ridge, at: [17, 23]}
sides:
  - name: Stormers
    goals: [{destroy: Field gun}]
    units:
      - name: First wave
        at: [13, 6]
        points: 90
        keywords: [infantry]
        models: &stormers
          - {name: Stormer, count: 6, base: 28, move: 6, toughness: 4, save: 4+, wounds: 1, leadership: 6+, control: 2, weapons: [
              {name: Breaching axe, range: melee, attacks: 3, skill: 3+, strength: 6, ap: -1, damage: 2}]}
      - {name: Second wave, at: [21, 6], points: 90, keywords: [infantry], models: *stormers}
      - {name: Third wave, at: [17, 3], points: 90, keywords: [infantry], models: *stormers}
  - name: Battery
    units:
      - name: Field gun
        at: [17, 23]
        points: 120
        keywords: [vehicle]
        models:
          - {name: Field gun, base: 60, move: 2, toughness: 6, save: 4+, wounds: 6, leadership: 7+, control: 2, weapons: [
              {name: Howitzer, range: 48, attacks: 2D6, skill: 4+, strength: 7, ap: -1, damage: 2, abilities: [blast, heavy]},
              {name: Rammers, range: melee, attacks: 2, skill: 4+, strength: 3, ap: 0, damage: 1}]}
      - name: East guard
        at: [28, 23]
        points: 60
        keywords: [infantry]
        models: &guards
          - {name: Guard, count: 8, base: 25, move: 6, toughness: 3, save: 5+, wounds: 1, leadership: 7+, control: 2, weapons: [
              {name: Rifle, range: 24, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1, abilities: [rapid fire 1]},
              {name: Bayonet, range: melee, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1}]}
      - {name: West guard, at: [6, 26], points: 60, keywords: [infantry], models: *guards}
