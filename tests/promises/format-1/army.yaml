# Written by `warplan import`. Units: 3. Models: 11. Points: 280.
# The units stand along the bottom edge of a full table. `warplan generate --armies` deploys them afresh.
format: 1
name: Patrol
units:
  # Guessed: no base size is given; 32 mm is the default for its kind
  - name: Line squad
    at: [2, 2]
    points: 100
    keywords: [infantry]
    models:
      - name: Trooper
        count: 5
        base: 32
        move: 6
        toughness: 4
        save: 3+
        wounds: 2
        leadership: 6+
        control: 2
        weapons:
          - {name: Rifle, range: 24, attacks: 2, skill: 3+, strength: 4, ap: -1, damage: 1}

  # Guessed: no base size is given; 32 mm is the default for its kind
  - name: Skirmishers
    at: [6, 2]
    points: 100
    keywords: [infantry]
    models:
      - name: Trooper
        count: 5
        base: 32
        move: 6
        toughness: 4
        save: 3+
        wounds: 2
        leadership: 6+
        control: 2
        weapons:
          - {name: Carbine, range: 18, attacks: D3, skill: 3+, strength: 4, ap: -1, damage: 1, abilities: [assault]}
          - {name: Knife, range: melee, attacks: 3, skill: 3+, strength: 4, damage: 1}

  # Guessed: no base size is given; 40 mm is the default for its kind
  - name: Marshal
    at: [9, 1]
    points: 80
    keywords: [infantry, character]
    models:
      - name: Marshal
        base: 40
        move: 6
        toughness: 4
        save: 3+
        wounds: 5
        leadership: 6+
        control: 2
        weapons:
          - {name: Sabre, range: melee, attacks: 3, skill: 3+, strength: 4, damage: 1}
