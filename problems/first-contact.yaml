# Three units a side, close enough that the first turn shows every phase.
format: 1
name: First contact
table: {width: 44, depth: 30}
terrain:
  - {name: Chapel, kind: ruin, polygon: [[5, 8], [12, 8], [12, 14], [5, 14]]}
  - {name: Pump house, kind: ruin, polygon: [[32, 16], [39, 16], [39, 22], [32, 22]]}
  - {name: South wall, kind: wall, polygon: [[24, 8], [30, 8], [30, 9], [24, 9]]}
  - {name: North wall, kind: wall, polygon: [[14, 21], [20, 21], [20, 22], [14, 22]]}
  - {name: Craters, kind: cover, polygon: [[33, 7], [39, 6], [41, 9], [38, 13], [33, 12]]}
  - {name: Scrub, kind: cover, polygon: [[11, 23], [5, 24], [3, 21], [6, 17], [11, 18]]}
objectives:
  - {name: Altar, at: [10, 12]}
  - {name: Well, at: [34, 11]}
  - {name: Beacon, at: [10, 21]}
  - {name: Pump, at: [34, 19]}
sides:
  - name: Death Guard
    units:
      - name: Plague Marines A
        at: [11, 4]
        points: 95
        keywords: [infantry]
        models: &plague-marines
          - name: Plague Marine
            count: 5
            base: 32
            move: 5
            toughness: 6
            save: 3+
            wounds: 2
            leadership: 6+
            control: 2
            weapons:
              - {name: Boltgun, count: 4, range: 24, attacks: 2, skill: 3+, strength: 4, ap: 0, damage: 1, abilities: [lethal hits]}
              - {name: Blight launcher, count: 1, range: 24, attacks: D3, skill: 3+, strength: 6, ap: -1, damage: 2, abilities: [blast, lethal hits]}
              - {name: Plague knives, range: melee, attacks: 3, skill: 3+, strength: 4, ap: 0, damage: 1, abilities: [lethal hits]}
      - name: Plague Marines B
        at: [33, 4]
        points: 95
        keywords: [infantry]
        models: *plague-marines
      - name: Daemon Prince
        at: [21, 9]
        points: 195
        keywords: [monster, character, psyker]
        abilities: [smite, deadly demise D3]
        models:
          - name: Daemon Prince
            base: 60
            move: 8
            toughness: 11
            save: 2+
            invulnerable: 4+
            wounds: 10
            leadership: 6+
            control: 3
            weapons:
              - {name: Infernal cannon, range: 24, attacks: 3, skill: 2+, strength: 5, ap: -1, damage: 2}
              - name: Hellforged weapons
                profiles:
                  - {name: strike, range: melee, attacks: 6, skill: 2+, strength: 8, ap: -2, damage: 3}
                  - {name: sweep, range: melee, attacks: 14, skill: 2+, strength: 6, ap: 0, damage: 1}
  - name: Space Marines
    units:
      - name: Intercessors
        at: [9, 25]
        points: 80
        keywords: [infantry]
        models:
          - name: Intercessor
            count: 5
            base: 32
            move: 6
            toughness: 4
            save: 3+
            wounds: 2
            leadership: 6+
            control: 2
            weapons:
              - {name: Bolt rifle, range: 24, attacks: 2, skill: 3+, strength: 4, ap: -1, damage: 1, abilities: [assault, heavy]}
              - {name: Bolt pistol, range: 12, attacks: 1, skill: 3+, strength: 4, ap: 0, damage: 1, abilities: [pistol]}
              - {name: Combat knife, range: melee, attacks: 3, skill: 3+, strength: 4, ap: 0, damage: 1}
      - name: Hellblasters
        at: [25, 21]
        points: 110
        keywords: [infantry]
        models:
          - name: Hellblaster
            count: 5
            base: 32
            move: 6
            toughness: 4
            save: 3+
            wounds: 2
            leadership: 6+
            control: 1
            weapons:
              - name: Plasma incinerator
                profiles:
                  - {name: standard, range: 24, attacks: 2, skill: 3+, strength: 7, ap: -2, damage: 1, abilities: [assault, heavy]}
                  - {name: supercharge, range: 24, attacks: 2, skill: 3+, strength: 8, ap: -3, damage: 2, abilities: [assault, heavy, hazardous]}
              - {name: Combat knife, range: melee, attacks: 3, skill: 3+, strength: 4, ap: 0, damage: 1}
      - name: Captain
        at: [33, 25]
        points: 80
        keywords: [infantry, character]
        models:
          - name: Captain
            base: 40
            move: 6
            toughness: 4
            save: 3+
            invulnerable: 4+
            wounds: 5
            leadership: 6+
            control: 1
            weapons:
              - {name: Heavy bolt pistol, range: 18, attacks: 1, skill: 2+, strength: 4, ap: -1, damage: 1, abilities: [pistol]}
              - {name: Power sword, range: melee, attacks: 6, skill: 2+, strength: 5, ap: -2, damage: 2}
