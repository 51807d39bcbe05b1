# Abilities in the effects language, which take the place of the dataset's entries. They are model-labelled: written by
# a language model from the dataset and from public summaries of the rules, and not checked against the books.
#
# No effect here drops a condition of its rule. The first entry that fits is used.
#
#   keyword     of the faction's units; with none, the entries are for any unit
#   of          keywords that the datasheet has; `carrying` is a weapon that it has
#   unless      keywords that no unit of the army has
#   detachment  that gives the rule, where the dataset does not say
#   effects     `models: bearer` is the models that have the ability; `option` is put in brackets after the name
#   lacks       what the effects leave out, so that they are weaker than the rule
#   ignored     why there are no effects; with `in_battle: false`, there is nothing in a battle to model

factions:
  - units:
      - name: [Supreme Commander, Last Survivor, Force of Untamed Destruction, Independent Power, Enslaved Star God]
        ignored: &building it is about building the army
        in_battle: false
      - {name: Transport, ignored: the unit's `transport` holds it, in_battle: false}
      - {name: Self Repair, effects: {when: command phase, do: heals 1}}
      - {name: Fire Support, ignored: it depends on who has disembarked}
      - {name: Assault Ramp, effects: {do: passengers charge after it moves}}
      - {name: Assault Vehicle, effects: {do: passengers disembark after it advances}}
      - {name: Storm Assault, ignored: it depends on who has disembarked}
      - {name: Rites of Battle, ignored: &prices it changes what a stratagem costs}
      - name: Destructor
        effects: {when: shooting, if: target has keyword infantry, do: improve ap by 1}
      - name: Annihilator
        effects: {when: shooting, if: target has keyword monster/vehicle, do: reroll damage}
      - name: Airborne Predator
        effects: {when: shooting, if: target has keyword fly, do: +1 to hit}
        lacks: its melee attacks
      - {name: To Slake its Rage, effects: {do: charges after advancing}}

  - keyword: adeptus astartes
    army:
      - name: Oath of Moment
        unless: black templars/blood angels/dark angels/deathwatch/space wolves
        effects: {when: command phase, target: enemy, for: friendly adeptus astartes, do: [reroll hits, +1 to wound], lasts: round}
      - name: Oath of Moment
        effects: {when: command phase, target: enemy, for: friendly adeptus astartes, do: reroll hits, lasts: round}
      - name: Combat Doctrines
        effects:
          - &doctrine {option: Devastator, one_of: Combat Doctrines, uses: once a battle, when: command phase,
                       for: friendly adeptus astartes, do: shoots after advancing, lasts: round}
          - {<<: *doctrine, option: Tactical, do: [shoots after falling back, charges after falling back]}
          - {<<: *doctrine, option: Assault, do: charges after advancing}
      - name: Loping Charge
        detachment: Legends of Saga and Song
        effects: {for: friendly adeptus astartes + terminator, do: +1 to charge}
      - name: The Great Wolf Watches
        detachment: Champions of Fenris
        effects: {cost: 1, uses: once a round, when: enemy charges end, if: has keyword adeptus astartes + infantry + character,
                  do: charges a charger}
        lacks: more than one further Heroic Intervention in a round, and its dearer kind
      - {name: Old Greymanes, detachment: Veterans of the Fang, ignored: it is about actions and splitting a unit}
    stratagems:
      - name: Armour of Contempt
        ignored: it lasts for one enemy unit's attacks, and `lasts` has nothing shorter than a phase
      - name: Honour the Chapter
        effects:
          - {cost: 1, when: fighting, if: has keyword adeptus astartes, do: lance}
          - {cost: 1, when: fighting, if: [has keyword adeptus astartes, during Combat Doctrines (Assault)], do: improve ap by 1}
      - name: Storm of Fire
        effects:
          - {cost: 1, when: shooting, if: has keyword adeptus astartes, do: ignores cover}
          - {cost: 1, when: shooting, if: [has keyword adeptus astartes, during Combat Doctrines (Devastator)], do: improve ap by 1}
      - name: Only in Death Does Duty End
        effects: {cost: 2, when: attacked in melee, if: has keyword adeptus astartes, do: fights on death}
      - name: Runes of Claiming
        effects: {cost: 1, when: movement ends, if: has keyword adeptus astartes + infantry + character, do: keeps objective}
      - name: Stalk Between Worlds
        effects: {cost: 1, when: shot at, if: has keyword adeptus astartes + infantry + character, do: stealth}
      - name: Fangs of the Pack
        effects: {cost: 1, when: fighting, if: has keyword adeptus astartes + terminator, do: precision}
      - name: Wings of the Blizzard
        effects: {cost: 1, when: enemy turn ends, if: [has keyword adeptus astartes + terminator, not engaged], do: goes into reserve}
      - name: Grizzled Killers
        effects:
          - &grizzled {option: lethal hits, cost: 1, one_of: Grizzled Killers, when: fighting, if: has keyword grey hunters, do: lethal hits}
          - {<<: *grizzled, option: sustained hits, do: sustained hits 1}
    units:
      - name: Finest Hour
        effects: {uses: once a battle, when: fight phase begins, if: melee, models: bearer, do: [+3 attacks, devastating wounds]}
      - {name: Tactical Precision, effects: {if: led, do: lethal hits}}
      - {name: Target Priority, effects: {if: led, do: [shoots after falling back, charges after falling back]}}
      - name: Shoot and Fade
        effects: {draft: true, when: after shooting, if: [led, not engaged], do: moves D6"}
      - name: [Shock Assault, Targeted Intercession]
        effects:
          - {when: fighting, do: reroll wound 1s}
          - {when: fighting, if: target on an objective, do: reroll wounds}
      - {name: Turbo Boost, effects: {do: advances 6"}}
      - {name: Mark the Target, effects: {when: shooting, if: stationary, do: devastating wounds}}
      - name: Reposition Under Covering Fire
        carrying: Instigator bolt carbine
        effects: {when: after shooting, if: not engaged, do: moves 6"}
      - {name: Reposition Under Covering Fire, ignored: the unit has no instigator bolt carbine}
      - {name: Objective Secured, effects: {when: command phase, do: keeps objectives}}
      - name: Wisdom of the Ancients
        effects: {for: friendly adeptus astartes + infantry within 6", do: reroll hit 1s}
      - name: Techmarine
        effects: {if: [not led, within 3" of a friendly adeptus astartes + vehicle], do: lone operative}
      - {name: Executioner, effects: {if: target below half strength, do: +1 to hit}}
      - {name: Narthecium, effects: {when: command phase, if: led, do: returns 1 model}}
      - {name: Psychic Hood, effects: {if: [led, psychic], do: feel no pain 4+}}
      - {name: Litany of Hate, effects: {when: fighting, if: led, do: +1 to wound}}
      - {name: Fury of the First, effects: {if: during Oath of Moment, do: +1 to hit}}
      - {name: Close-quarters Firepower, effects: {when: shooting, if: target closest, do: improve ap by 1}}
      - {name: Ballistus Strike, effects: {when: shooting, if: target not below half strength, do: reroll hits}}
      - name: Total Obliteration
        effects: {when: shooting, if: target has keyword monster/vehicle, do: [reroll hits, reroll wounds, reroll damage]}
      - {name: Unstoppable Valour, effects: {do: reroll charges}}
      - name: Evade and Survive
        effects: {when: enemy movement ends, if: [not engaged, target not stationary, target not set up],
                  target: enemy within 8", for: unit, do: moves 6"}
        lacks: moving at once, before the other enemy units do
      - {name: Priority Objective Identified, ignored: it depends on an objective that is picked}
      - {name: Berserk Charge, effects: {do: charges after advancing}}
      - {name: Battle-lust, effects: {if: charged, models: bearer, weapons: Frostfang, do: +2 attacks}}
      - name: War Howl
        effects:
          - {when: fighting, if: [led, has keyword blood claws], do: reroll wounds}
          - {if: [led, has keyword wolf guard headtakers], do: charges after advancing}
      - {name: Anvil of Endurance, effects: {if: led, do: fights on death 4+}}
      - name: Champion of the Kingsguard
        effects: {when: fighting, if: target has keyword character, models: bearer, do: [reroll hits, reroll wounds]}
      - {name: Ancient Tactician, effects: {when: command phase, do: gains 1 CP}}
      - {name: [Legendary Tenacity, Rugged Resilience], effects: {if: strength above toughness, do: -1 to be wounded}}
      - {name: Bestial Fury, effects: {do: [reroll advances, reroll charges]}}
      - {name: Murder-maker, effects: {for: friendly wulfen within 6", do: fights on death 4+}}
      - {name: Thirst for Glory, effects: {do: +1 control}}
      - {name: Fierce Example, effects: {do: +1 toughness}}
      - {name: Guile of the Wolf, ignored: *prices}
      - {name: High King of Fenris, ignored: it changes the round in which reserves may arrive}
      - {name: Embarking Within Transports, ignored: it changes how much room the model takes in a transport}

  - keyword: t'au empire
    army:
      # An observer's order marks the target, and whoever a mark reaches is guided.
      - name: For the Greater Good
        effects:
          - when: shooting
            if: [has keyword markerlight + non-stealth + non-pathfinder team, can shoot, not advanced, not shocked, target visible]
            target: enemy
            for: &guided friendly t'au empire + non-markerlight + non-kroot + non-vespid stingwings
            do: ignores cover
          - {when: shooting, if: during For the Greater Good, for: *guided, do: +1 skill}
        lacks: observers with no markerlight, and guiding those with one
      - name: Bonded Heroes
        effects:
          - {when: shooting, if: target within 12", for: friendly t'au empire + battlesuit, do: +1 strength}
          - {when: shooting, if: target within 8", for: friendly t'au empire + battlesuit, do: improve ap by 1}
    stratagems:
      - name: The Arro’kon Protocol
        effects:
          - {cost: 1, when: shooting, if: [has keyword t'au empire + battlesuit, target at least 6 models], do: sustained hits 1}
          - {cost: 1, when: shooting, if: [has keyword t'au empire + battlesuit, target at least 11 models], do: sustained hits 2}
      - name: The Torchstar Gambit
        effects: {cost: 1, when: after shooting, if: [has keyword t'au empire + battlesuit + fly, not engaged], do: moves 8"}
        lacks: the inches by which the unit's move is over 8"
      - name: Stimm Injectors
        effects:
          - &stimm {cost: 1, when: shot at, if: has keyword t'au empire + battlesuit, do: feel no pain 6+}
          - {<<: *stimm, when: attacked in melee}
    units:
      - name: Sunforge
        effects: {when: shooting, if: target has keyword monster/vehicle, do: [reroll wounds, reroll damage]}
      - name: Fireknife
        effects:
          - {when: shooting, do: reroll hit 1s}
          - {when: shooting, if: target not below full strength, do: reroll hits}
      - name: Starscythe
        effects: {when: shooting, if: target not has keyword monster/vehicle, do: improve ap by 1}
      - {name: Weapon Support System, of: fireknife, effects: {when: shooting, do: ignores hit modifiers}}
      - {name: Weapon Support System, effects: {when: shooting, models: bearer, do: ignores hit modifiers}}
      - {name: Battlesuit Support System, of: starscythe, effects: {do: shoots after falling back}}
      - {name: Battlesuit Support System, effects: {models: bearer, do: shoots after falling back}}
      - {name: Enforcer Commander, effects: {when: shot at, if: led, do: worsen enemy ap by 1}}
      - {name: Coldstar Commander, effects: {if: led, do: [move 12", assault]}}
      - {name: Way of the Short Blade, effects: {if: [led, target within 9"], do: +1 to wound}}
      - name: Prototype Weapon System
        effects:
          - &prototype {option: lethal hits, one_of: Prototype Weapon System, when: shooting, models: bearer, do: lethal hits}
          - {<<: *prototype, option: sustained hits, do: sustained hits 1}
      - name: Exemplars of Mont’ka
        effects: {when: shooting, if: target closest, do: [sustained hits 1, ignores cover]}
      - name: Neocapacitor Shields
        effects: {when: enemy shooting begins, if: target visible, target: enemy non-monster + non-vehicle within 12",
                  do: -1 to charge, lasts: turn}
        lacks: the battle-shock test, and waiting for the charge phase to pick
      - name: Retro-thrusters
        effects: {when: fight phase ends, if: [charged, not engaged], do: moves 6"}
        lacks: falling back, and fights that it did not charge into
      - {name: Advanced Armour, effects: {do: feel no pain 4+ against mortal wounds}}
      - {name: Fieldcraft, effects: {when: command phase, do: keeps objectives}}
      - {name: Airborne Agility, effects: &leaves {when: enemy turn ends, if: not engaged, do: goes into reserve}}
      - {name: Grav-inhibitor Drone, effects: {do: -2 to be charged}}
      - name: Target Uploaded
        effects:
          - &observes {name: For the Greater Good (Target Uploaded), when: shooting,
                       if: [can shoot, not advanced, not shocked, target visible], target: enemy, for: *guided, do: ignores cover}
          - {<<: *observes, for: unit, do: [+1 skill, ignores cover]}
      - name: Forward Observers
        effects: {<<: *observes, name: For the Greater Good (Forward Observers), do: [ignores cover, reroll hit 1s, reroll wound 1s]}
      - {name: Armour Hunter, effects: {if: target has keyword monster/vehicle, do: +1 to hit}}
      - {name: Velocity Tracker, effects: {when: shooting, if: target has keyword fly, do: reroll hits}}
      - {name: Titan-killer, effects: {when: shooting, if: target has keyword titanic/towering, do: reroll hits}}
      - {name: Ritual Butchery, effects: {when: fighting, if: led, do: sustained hits 1}}
      - {name: Marker Drone, ignored: it gives a keyword}
      - {name: [Recon Drone, MV15 Gun Drone], ignored: it gives a gun that the dataset lacks}
      - {name: Stealth Drones, ignored: it stops a single attack}
      - {name: [Homing Beacon, Puretide’s Teachings], ignored: *prices}
      - {name: Bodyguard, ignored: *building, in_battle: false}

  # The dataset lists the rules of two codexes for many of these datasheets. A unit is riled up during the Waaagh!.
  - keyword: orks
    army:
      - name: Waaagh!
        effects:
          - &waaagh {uses: once a battle, when: command phase, for: friendly orks, lasts: round,
                     do: [charges after advancing, invulnerable 5+]}
          - {<<: *waaagh, if: melee, do: [+1 strength, +1 attack]}
      - name: Adrenaline Junkies
        effects:
          for: friendly speed freeks
          do: [shoots after advancing, charges after advancing, charges after falling back]
      - name: Dakka! Dakka! Dakka!
        detachment: More Dakka!
        effects:
          - {for: friendly orks + infantry, do: assault}
          - {when: shooting, if: [during Waaagh!, own turn], for: friendly orks + infantry, do: sustained hits 1}
    units:
      - {name: Thievin’ Scavengers, effects: {when: movement ends, do: keeps objectives}}
      - {name: Special Dose, effects: {if: during Waaagh!, do: +6 move}}
      - name: Super Runts
        effects:
          - {do: [assault, charges after advancing, invulnerable 5+]}
          - {weapons: Scavenged Shivs, do: [+1 attack, +1 skill, +1 strength]}
      - name: Grot Assistant
        effects: {uses: once a battle, when: shooting, weapons: Shokk Attack Gun, do: reroll attacks}
      - name: More Dakka
        effects:
          - {when: shooting, do: ignores cover}
          - &riled {when: shooting, if: during Waaagh!, do: sustained hits 1}
      - {name: Even More Dakka, effects: *riled}
      - name: Support Bubble
        effects:
          if: [not led, within 3" of a friendly orks + infantry + non-big mek with shokk attack gun]
          do: lone operative
      - {name: Know-wotz, effects: {if: [not led, within 3" of a friendly orks + vehicle], do: lone operative}}
      - name: Clever Know-wots
        effects: {when: movement ends, target: friendly orks + vehicle + non-aircraft + non-titanic within 3",
                  do: [heals D3, +1 to hit], lasts: round}
      - {name: Mekaniak, ignored: it is the former name of Clever Know-wots, in_battle: false}
      - {name: Kustom Dakka, effects: {when: shooting, do: ignores cover}}
      - {name: Fixit da Grot, effects: {when: command phase, do: heals D3}}
      - {name: Grot Riggers, effects: {when: command phase, do: heals 1}}
      - name: [Full Throttle, Throttlerokkit Shokka Engine]
        of: wazdakka gutsmek
        ignored: it only names the choice between the three engines
        in_battle: false
      - name: Turbo Engine
        effects: {one_of: Engine, when: command phase, do: [charges after advancing, charges after falling back], lasts: round}
      - {name: Shokk Attack Engine, effects: {one_of: Engine, when: command phase, if: not engaged, do: goes into reserve}}
      - name: Pulse Jet
        effects: {one_of: Engine, when: command phase, do: advances 6", lasts: round}
        lacks: moving through models and terrain, and the newer codex's longer move
      - {name: Drive-by Dakka, effects: {when: shooting, if: target within 9", do: improve ap by 1}}
      - {name: High-speed Carnage, effects: {when: fighting, if: charged, do: [+1 strength, +1 damage]}}
      - name: Blitz Dem Gitz
        effects: {when: shooting, if: [own turn, target not has keyword monster/vehicle], weapons: Blitzkannon, do: +6 attacks}
      - {name: Dakkablitz, ignored: it is the former name of Blitz Dem Gitz, in_battle: false}
      - {name: Aerial Manoeuvres, effects: *leaves}
      - {name: Deff From Above, effects: {when: shooting, if: [own turn, set up], do: +1 to hit}}
      - {name: Ammo Runt, of: flash gitz, effects: {uses: once a battle, when: shooting, do: lethal hits}}
      - {name: Ammo Runts, effects: {uses: once a battle, when: shooting, do: +1 to hit}}
      - name: [Big Spender, Finderz Keeperz]
        effects:
          - {when: shooting, if: [own turn, on an objective], do: improve ap by 1}
          - {when: shooting, if: [own turn, not on an objective, target on an objective], do: improve ap by 1}
      - {name: Gun-crazy Show-offs, effects: {if: target closest, weapons: Snazzgun, do: +1 attack}}
      - {name: Dead Shiny Shootas, effects: {when: shooting, do: rapid fire 1}, lacks: more for a weapon that has rapid fire}
      - {name: Tide of Muscle, effects: {when: fighting, if: charged, do: lethal hits}}
      - {name: Might is Right, effects: {when: fighting, if: charged, models: bearer, do: [+3 attacks, +2 strength]}}
      - {name: Krumpin’ Time, effects: {when: fighting, if: during Waaagh!, do: +1 to hit}}
      - {name: Arrogant Invulnerability, effects: {do: worsen enemy ap by 1}}
      - {name: Crude Surgery, effects: {when: command phase, do: heals 3}}
      - {name: Prophet of da Great Waaagh!, effects: {when: fighting, for: friendly orks within 6", do: [+1 to hit, +1 to wound]}}
      - name: Bust ’Em
        effects: {when: after shooting, if: target hit by it, target: enemy, for: friendly speed freeks, do: lethal hits, lasts: turn}
      - {name: Deranged Snotling Assault, ignored: it depends on which weapon hit}
      - {name: Bombdakka Support, ignored: it depends on where each model stands}
      - {name: Runtherd, ignored: it changes one model's toughness while others live}
      - {name: Downtrodden, ignored: it changes how much room the models take in a transport}
      - {name: Pillin’ Out!, ignored: &reactive it is set off by one enemy unit's move}

  - keyword: legiones daemonica
    army:
      - name: The Shadow of Chaos
        effects:
          - {if: in own zone, for: friendly legiones daemonica, do: +1 leadership}
          - if: within 6" of an enemy bloodthirster/great unclean one/keeper of secrets/lord of change/kairos fateweaver/rotigus/shalaxi helbane/skarbrand
            for: enemies
            do: -1 leadership
        lacks: the Shadow's spread beyond the deployment zone, enemies inside it, and the wounds after a test
      - {name: Warp Rifts, ignored: it changes where reserves may arrive}
      - {name: Murdercall, ignored: *reactive}
      - {name: Blood Tainted, ignored: it depends on where an enemy unit was destroyed}
      - name: Unholy Avalanche
        effects: {for: friendly legiones daemonica + mounted, do: [shoots after falling back, charges after falling back]}
    units:
      - name: The Dark Master
        effects: {if: not in own zone, for: friendly legiones daemonica within 6", do: +1 leadership}
        lacks: what else the Shadow of Chaos does there
      - name: Shadow Form Abilities
        effects:
          - &form {option: Wreathed in Shadows, one_of: Shadow Form, when: command phase,
                   for: friendly legiones daemonica within 6", do: lone operative 18", lasts: round}
          - {<<: *form, option: Shadow Lord, do: reroll hit 1s}
        lacks: Pall of Despair, and a choice before the first command phase
      - name: Daemon Lord of Khorne
        effects: {when: fighting, for: friendly khorne + legiones daemonica within 6", do: +1 to hit}
      - name: Relentless Carnage
        effects: {when: fight phase ends, target: enemy within 2", roll: 4+ on 8D6, do: 1 mortal wound}
      - name: A’rgath, the King of Blades
        effects: {when: fighting, models: bearer, do: [+1 attack, +1 strength]}
        lacks: twice as much in the Shadow of Chaos
      - name: Monarch of the Hunt
        effects: {uses: once a battle, when: command phase, if: [not from round 2, melee], target: enemy, for: unit,
                  do: [reroll hits, reroll wounds], lasts: battle}
        lacks: a new quarry when the first is destroyed
      - {name: No Prey Can Evade, effects: {do: [reroll advances, reroll charges]}}
      - name: Disease of Mirth
        effects: {when: fight phase begins, for: enemy non-monster + non-vehicle within 6", do: battle-shock test}
      - {name: Jolly Gutpipes, effects: {if: led, do: [+1 move, reroll advances]}}
      - name: Mischief and Confusion
        effects: {when: enemy shooting begins, if: target visible, target: enemy within 12", roll: 2+, do: -1 to hit}
        lacks: that on a 6 the enemy cannot shoot
      - {name: Mischief Makers, effects: {when: fighting, for: enemy non-titanic within 2", do: -1 to hit}}
      - {name: Instrument of Chaos, effects: {do: +1 to charge}}
      - {name: Infected Outbreak, effects: {when: command phase, do: keeps objectives}}
      - {name: Bounding Leaps, effects: {do: shoots after falling back}}
      - {name: Hunters from the Warp, effects: *leaves}
      - {name: Collar of Khorne, effects: {if: psychic, do: feel no pain 3+}}
      - name: Harbinger of Death
        effects:
          - &harbinger {option: lethal hits, one_of: Harbinger of Death, when: fighting, weapons: Hellforged weapons, do: lethal hits}
          - {<<: *harbinger, option: sustained hits, do: sustained hits 1}
          - {<<: *harbinger, option: precision, do: precision}
      - name: Malefic Destruction
        effects: {uses: once a battle, when: fight phase begins, weapons: Hellforged weapons, do: +3 attacks}
      - name: Khorne
        of: &prince daemon prince of chaos/daemon prince of chaos with wings
        effects: {weapons: Hellforged weapons, do: +2 strength}
        lacks: &god the god's keyword
      - {name: Tzeentch, of: *prince, effects: {weapons: Infernal cannon, do: +3 attacks}, lacks: *god}
      - {name: Nurgle, of: *prince, effects: {do: +1 toughness}, lacks: *god}
      - {name: Slaanesh, of: *prince, effects: {do: +2 move}, lacks: *god}
      - name: Blood Throne
        effects: {when: fight phase begins, if: target visible, target: enemy within 18",
                  for: friendly khorne + legiones daemonica, do: [+1 strength, improve ap by 1, +1 damage]}
      - name: Champion Slayer
        effects: {when: fighting, if: target has keyword character/monster, models: bearer, do: reroll wounds}
        lacks: healing when it destroys such a unit
      - name: Brass Stampede
        effects: {when: after charging, target: enemy within 2", roll: 4+ for each model, do: D3 mortal wounds}
      - {name: Brazenmaw, effects: {do: +2 to charge}}
      - {name: Slaughterthirst, effects: {for: friendly khorne + legiones daemonica + non-monster within 6", do: lance}}
      - {name: Apocalyptic Steeds, effects: {do: +1 move}}
      - {name: Formless Horror, ignored: it stops an enemy from picking a target}
      - {name: Split, ignored: it adds models of another kind}
      - name: Horrors are Pink. Horrors are Blue. Where once there was one, now the…
        ignored: it only says which datasheet a unit uses after Split
        in_battle: false

  - keyword: necrons
    army:
      - name: Reanimation Protocols
        effects: {when: command phase, for: friendly necrons, do: heals D3}
        lacks: bringing back destroyed models
      - {name: Command Protocols, effects: {if: led, for: friendly necrons, do: +1 to hit}}
    units:
      - name: Implacable Eradication
        effects: [{do: reroll wound 1s}, {if: target on an objective, do: reroll wounds}]
      - name: Whirling Onslaught
        effects: [{when: fighting, do: reroll hit 1s}, {when: fighting, if: charged, do: reroll hits}]
      - {name: United in Destruction, effects: {when: fighting, if: led, do: lethal hits}}

  - keyword: adeptus custodes
    army:
      - name: Martial Ka’tah
        effects:
          - &stance {option: Rendax, one_of: Martial Ka’tah, when: fighting, if: has keyword adeptus custodes + non-anathema psykana,
                     do: lethal hits}
          - {<<: *stance, option: Dacatarai, do: sustained hits 1}
        lacks: a stance for more than one unit in a phase

  - keyword: tyranids
    army:
      - name: Synapse
        effects:
          - {when: fighting, for: friendly tyranids + synapse, do: +1 strength}
          - {when: fighting, if: within 6" of a friendly synapse, for: friendly tyranids + non-synapse, do: +1 strength}
        lacks: the third die in battle-shock tests
