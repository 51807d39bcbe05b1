# The smallest scenario that uses most of the format.
format: 1
name: Café crossing
table: {width: 44, depth: 30}
terrain:
  - {name: Rocks, kind: impassable, polygon: [[18, 12], [26, 12], [26, 18], [18, 18]]}
objectives:
  - {name: North, at: [22, 25], points: 5}
sides:
  - name: Red
    goals: [{hold: North}, {destroy: Raiders}]
    units:
      - name: Line squad
        at: [10.5, 5]
        points: 90
        keywords: [infantry]
        abilities: [feel no pain 6+]
        models: &troopers
          - name: Trooper
            count: 5
            base: 32
            move: 6
            toughness: 4
            save: 3+
            wounds: 2
            leadership: 6+
            control: 2
            character: false
            weapons:
              - {name: Rifle, range: 24, attacks: 2, skill: 3+, strength: 4, ap: -1, damage: 1, abilities: [assault]}
              - {name: Knife, range: melee, attacks: D3, skill: 3+, strength: 4, ap: 0, damage: 1}
  - name: Blue
    units:
      - name: Raiders
        at: [30, 25]
        points: 80
        models: *troopers
