format: 1
name: Patrol v Patrol, random table 3
table: {width: 44, depth: 30}
terrain:
  - {name: Ruin 1, kind: ruin, polygon: [[31, 4], [31, 9], [25, 9], [25, 4]]}
  - {name: Ruin 2, kind: ruin, polygon: [[13, 26], [13, 21], [19, 21], [19, 26]]}
  - {name: Wall 3, kind: wall, polygon: [[41, 5], [41, 6], [35, 6], [35, 5]]}
  - {name: Wall 4, kind: wall, polygon: [[3, 25], [3, 24], [9, 24], [9, 25]]}
  - {name: Wood 5, kind: cover, polygon: [[33, 14], [33, 18], [27, 18], [27, 14]]}
  - {name: Wood 6, kind: cover, polygon: [[11, 16], [11, 12], [17, 12], [17, 16]]}
objectives:
  - {name: Centre, at: [22, 15]}
  - {name: South, at: [21, 6]}
  - {name: North, at: [23, 24]}
  - {name: West, at: [7, 16]}
  - {name: East, at: [37, 14]}
sides:
  - name: Red
    units:
      - name: Red Line squad
        at: [30.8, 7.2]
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
      - name: Red Skirmishers
        at: [19, 7.2]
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
      - name: Red Marshal
        at: [23.7, 7]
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
  - name: Blue
    units:
      - name: Blue Line squad
        at: [14, 22.8]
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
      - name: Blue Skirmishers
        at: [25.3, 22.8]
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
      - name: Blue Marshal
        at: [20.1, 24]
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
