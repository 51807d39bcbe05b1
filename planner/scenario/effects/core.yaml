# The core stratagems, which every side has under the tournament rules.
effects:
  - {name: Command Re-roll, cost: 1, when: rolling, do: reroll one die}
  - {name: Epic Challenge, cost: 1, when: fighting, if: has keyword character, models: character, do: precision}
  - {name: Insane Bravery, cost: 1, uses: once a battle, when: before battle-shock, do: passes battle-shock}
  - name: Explosives
    cost: 1
    when: shooting
    if: [has keyword grenades/explosives, not engaged, not advanced, can shoot, target not engaged, target visible]
    target: enemy within 8"
    roll: 4+ on 6D6
    do: 1 mortal wound
  - name: Crushing Impact
    cost: 1
    when: after charging
    if: [has keyword monster/vehicle, own turn]
    target: enemy within 2"
    do: crushes
  - {name: Rapid Ingress, cost: 1, when: enemy movement ends, if: has keyword non-aircraft, do: arrives}
  - {name: Fire Overwatch, cost: 1, when: enemy movement ends, if: [has keyword non-titanic, not engaged], do: fires overwatch}
  - {name: Smokescreen, cost: 1, when: shot at, if: has keyword smoke, do: [cover, cover for units behind it]}
  - name: Heroic Intervention
    cost: 1
    one_of: Heroic Intervention
    when: enemy charges end
    if: has keyword non-vehicle/walker/character
    do: charges a charger
  - name: Heroic Intervention (any enemy)
    cost: 2
    one_of: Heroic Intervention
    when: enemy charges end
    if: has keyword non-vehicle/walker/character
    do: charges up to 6"
  - {name: Counteroffensive, cost: 2, when: after enemy fights, do: [fights first, fights next]}
