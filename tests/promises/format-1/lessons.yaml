# A position's margin to come is the sum of weight times sign. Each list is for 1 turn left, then 2, and so on.
# `ploys` picks a unit's move or charge under playouts=tree. docs/learning.md has the method.
format: 1
made_by: warplan learn --scenarios 40 --seed 0
ploys:
  cue: turns left
  below: 8.5
  then:
    cue: blows dealt
    below: 0.881
    then:
      cue: blows dealt
      below: 0.113
      then:
        cue: blows dealt
        below: 0.027
        then: script
        otherwise:
          cue: turns left
          below: 5.5
          then: script
          otherwise: {cue: charging, below: 0.5, then: second objective, otherwise: script}
      otherwise:
        cue: blows dealt
        below: 0.236
        then:
          cue: blows taken
          below: 0.843
          then:
            cue: engaged
            below: 0.5
            then: {cue: shots dealt, below: 0.165, then: script, otherwise: stay}
            otherwise: stay
          otherwise: stay
        otherwise: script
    otherwise: script
  otherwise:
    cue: charging
    below: 0.5
    then:
      cue: shots dealt
      below: 0.011
      then:
        cue: inches to enemy
        below: 18.685
        then: {cue: blows dealt, below: 0.339, then: stay, otherwise: script}
        otherwise: stay
      otherwise:
        cue: on an objective
        below: 0.5
        then:
          cue: shots dealt
          below: 0.426
          then: script
          otherwise: {cue: enemy on an objective, below: 0.5, then: script, otherwise: second objective}
        otherwise: script
    otherwise: script
evaluations:
  material:
    command:
      doubt: [0.075, 0.076, 0.113, 0.15, 0.197, 0.244, 0.302, 0.374, 0.442]
      signs:
        move: [0.29, -0.26, 0.07, -0.21, 0.05, -0.14, 0.19, 0.12, 0.19]
        material: [0.24, 0.27, 0.61, 0.93, 1.37, 1.94, 2.95, 3.58, 4.2]
    end_of_turn:
      doubt: [0.071, 0.105, 0.15, 0.19, 0.238, 0.31, 0.37, 0.444, 0.528]
      signs:
        move: [0.3, 0.01, 0.32, 0.09, 0.43, 0.17, 0.62, 0.42, 0.73]
        material: [0.25, 0.51, 0.84, 1.23, 1.86, 2.29, 3.11, 4.28, 4.82]
  nearness:
    command:
      doubt: [0.072, 0.078, 0.109, 0.152, 0.193, 0.256, 0.329, 0.428, 0.474]
      signs:
        move: [0.29, -0.26, 0.08, -0.19, 0.07, -0.07, 0.22, 0.17, 0.19]
        nearness: [0.28, 0.29, 0.68, 0.97, 1.41, 1.89, 2.62, 2.06, 2.04]
    end_of_turn:
      doubt: [0.069, 0.1, 0.15, 0.193, 0.254, 0.328, 0.405, 0.511, 0.566]
      signs:
        move: [0.29, 0.02, 0.33, 0.13, 0.46, 0.22, 0.75, 0.5, 0.89]
        nearness: [0.29, 0.58, 0.92, 1.28, 1.87, 2.14, 2.87, 2.43, 3.07]
  mobility:
    command:
      doubt: [0.079, 0.084, 0.131, 0.176, 0.218, 0.291, 0.384, 0.451, 0.46]
      signs:
        move: [0.28, -0.26, 0.02, -0.22, -0.05, -0.14, -0.17, 0.03, -0.12]
        mobility: [0.21, 0.21, 0.45, 0.68, 0.9, 1.09, 1.01, 0.69, 2.6]
    end_of_turn:
      doubt: [0.075, 0.116, 0.173, 0.226, 0.309, 0.394, 0.448, 0.535, 0.538]
      signs:
        move: [0.29, 0.01, 0.28, 0.07, 0.27, 0.13, 0.21, 0.37, 0.44]
        mobility: [0.23, 0.46, 0.7, 0.91, 1.06, 1.17, 1.45, 1.19, 4.27]
  learned:
    command:
      doubt: [0.05, 0.06, 0.088, 0.119, 0.152, 0.196, 0.262, 0.33, 0.403]
      signs:
        move: [0.09, -0.06, 0.14, -0.17, 0.08, -0.23, 0.64, -0.55, 1.18]
        material: [-0.08, 0.02, -0.1, -0.14, -0.38, -0.58, 0.09, 0.09, 0.81]
        nearness: [0.41, 0.08, 0.12, -0.03, 0.15, 0.04, 0.17, 0.28, -1.7]
        mobility: [-0.03, -0.03, -0.03, 0.06, 0.18, 0.13, 0.07, -0.11, 0.21]
        kills to come: [0.08, 0.03, -0.03, 0.11, 0.17, 0.11, -0.03, -0.89, -0.09]
        objectives held: [-0.01, 0.11, 0.13, 0.13, 0.24, 0.19, 0.19, -0.3, 0.14]
        lead in points: [-0.07, 0.01, -0.1, -0.13, -0.38, -0.57, 0.07, 0.08, 0.81]
        lead in surviving points: [-0.06, 0.01, 0.26, 0.31, 0.68, 1.3, 1.63, 2.8, 1.59]
        lead in firepower: [-0.02, 0.0, -0.01, -0.07, 0.01, 0.09, 0.11, 0.28, 0.03]
        lead in melee power: [0.04, 0.01, 0.04, 0.09, -0.19, -0.3, -0.33, -0.27, 0.65]
        lead in units: [0.15, 0.03, 0.19, 0.1, -0.03, 0.13, -0.16, 0.37, 0.69]
        lead in control: [-0.09, -0.06, -0.15, 0.09, 0.09, -0.03, 0.13, 0.01, 0.49]
        our control there: [0.29, -0.09, 0.23, -0.5, 0.21, -0.76, 0.51, -1.13, 0.0]
        their control there: [0.16, -0.02, 0.48, 0.23, 0.27, 0.36, 0.3, -0.01, 0.01]
        lead in control there: [0.35, -0.32, -0.16, -0.69, 0.13, -0.17, 0.0, 0.57, -0.12]
        our surviving control there: [0.13, -0.1, -0.17, -0.28, -0.17, 0.3, 0.57, -0.95, -0.32]
        their surviving control there: [0.01, -0.32, -0.45, -0.59, 0.0, -0.54, -0.14, -0.21, -0.31]
        lead in surviving control there: [0.39, 0.11, 0.37, 0.88, 0.2, 1.06, 0.92, 1.71, 0.02]
        our points there: [0.16, -0.36, 0.09, 0.15, -0.36, -0.24, -1.31, 0.3, 0.89]
        their points there: [0.2, -0.32, 0.07, -0.18, -0.19, 0.27, -0.35, 0.5, -0.22]
        lead in points there: [0.08, -0.02, -0.08, 0.16, 0.62, 0.73, 0.29, 1.04, 0.73]
        our free control in reach: [0.13, -0.15, 0.16, -0.11, 0.0, 0.43, -0.4, 0.58, 0.37]
        their free control in reach: [0.14, -0.08, 0.13, 0.05, 0.45, 0.22, 0.82, 0.98, -0.43]
        lead in free control in reach: [0.08, 0.11, 0.0, -0.06, -0.09, -0.3, 0.51, 0.54, -0.63]
        our busy control in reach: [-0.05, -0.08, -0.06, -0.27, -0.08, -0.16, -0.05, 0.23, 1.2]
        their busy control in reach: [-0.02, 0.0, 0.22, 0.09, 0.37, 0.07, 0.04, 0.46, -1.13]
        lead in busy control in reach: [-0.08, -0.08, 0.08, 0.27, -0.11, -0.02, -0.19, -0.2, -1.29]
        our surviving control in reach: [0.21, -0.06, -0.17, -0.04, 0.21, 0.68, 0.71, -0.51, 1.88]
        their surviving control in reach: [0.09, -0.06, 0.0, 0.21, -0.11, -0.5, -0.61, -1.12, -0.56]
        lead in surviving control in reach: [0.15, 0.04, -0.09, -0.18, 0.5, 0.34, 0.49, 0.41, 1.43]
        our melee in reach: [-0.05, -0.08, -0.4, -0.32, -0.12, -0.19, 0.04, -0.22, -2.06]
        their melee in reach: [-0.03, 0.11, -0.01, 0.48, 0.0, 0.45, 0.07, 0.42, 0.24]
        lead in melee in reach: [-0.08, 0.07, 0.19, 0.29, 0.82, 0.87, 0.33, 0.9, 0.78]
        our points drawn: [0.09, 0.04, -0.02, -0.06, 0.65, 0.27, -0.04, -0.15, 0.41]
        their points drawn: [0.21, -0.05, -0.1, -0.31, 0.26, -0.16, -0.55, 1.63, -0.08]
        lead in points drawn: [0.04, 0.21, 0.47, 0.81, 0.93, 1.04, 0.6, -0.01, 1.41]
        our control drawn: [-0.33, 0.12, -0.13, 0.17, -0.9, -0.17, -0.29, -0.74, -0.23]
        their control drawn: [0.26, 0.0, 0.14, 0.61, -0.1, 0.11, -0.47, 1.49, -0.35]
        lead in control drawn: [-0.16, 0.3, 0.4, 0.32, -0.22, -0.74, -1.47, -0.48, -0.87]
        our nearest free unit: [0.16, -0.05, 0.1, 0.16, 0.32, 0.03, 0.38, -0.65, -1.06]
        their nearest free unit: [0.06, -0.02, 0.22, 0.12, 0.16, -0.32, 0.16, -0.82, -0.25]
        lead in nearest free unit: [0.12, -0.01, -0.11, 0.01, 0.3, 0.31, 0.23, 0.44, -1.0]
    end_of_turn:
      doubt: [0.046, 0.078, 0.111, 0.157, 0.199, 0.248, 0.314, 0.395, 0.461]
      signs:
        move: [0.08, -0.01, 0.1, 0.11, 0.12, -0.06, 0.8, 0.07, 0.58]
        material: [-0.1, 0.1, -0.01, -0.14, -0.13, -0.16, 0.05, -0.26, 0.09]
        nearness: [0.2, 0.24, 0.09, 0.2, 0.55, 0.36, -0.04, -0.57, -0.47]
        mobility: [0.02, 0.04, 0.02, 0.12, 0.03, -0.02, -0.34, -0.13, 1.11]
        kills to come: [0.09, 0.14, 0.15, 0.01, 0.3, 0.54, -0.14, 0.27, 0.41]
        objectives held: [0.17, 0.16, 0.4, 0.27, 0.18, 0.33, 0.02, 0.12, -0.55]
        lead in points: [-0.08, -0.02, -0.09, -0.19, -0.18, -0.16, 0.05, -0.26, 0.09]
        lead in surviving points: [0.11, 0.01, 0.3, 0.64, 0.61, 0.59, 1.59, 2.2, 2.02]
        lead in firepower: [-0.03, -0.07, -0.05, -0.1, 0.07, 0.13, 0.63, -0.1, 0.77]
        lead in melee power: [0.01, 0.02, -0.02, 0.07, 0.23, 0.33, -0.1, 0.29, 0.89]
        lead in units: [0.06, -0.02, 0.07, 0.24, 0.65, 0.81, 0.31, 0.64, 0.53]
        lead in control: [-0.05, -0.06, -0.1, -0.05, -0.45, -0.4, -0.36, -1.6, -1.7]
        our control there: [0.21, 0.01, 0.36, -0.52, 0.66, -0.91, 0.51, 1.04, 0.76]
        their control there: [0.18, 0.3, 0.78, 0.71, 0.76, 0.05, 0.55, 0.31, 0.24]
        lead in control there: [0.11, -0.11, 0.02, -0.09, 0.01, -0.57, -0.7, 0.31, 1.26]
        our surviving control there: [-0.03, -0.22, 0.13, -0.63, -0.38, 0.48, 0.69, -0.06, -0.48]
        their surviving control there: [-0.16, -0.38, 0.25, -0.17, 0.08, -0.41, -0.77, -0.2, -1.48]
        lead in surviving control there: [0.3, 0.84, 0.55, 1.08, 0.62, 1.26, 0.82, 0.09, 1.5]
        our points there: [-0.01, -0.08, -0.45, -0.28, -0.35, 0.55, 0.27, 0.04, 1.21]
        their points there: [0.27, 0.38, 0.04, 0.7, 0.1, 0.22, -0.97, -0.39, 0.91]
        lead in points there: [-0.11, -0.08, -0.12, 0.05, 0.08, 0.14, 0.65, 0.14, 0.44]
        our free control in reach: [0.0, 0.14, 0.17, 0.41, 0.14, -0.15, 0.78, 0.55, 2.89]
        their free control in reach: [0.06, 0.22, 0.22, -0.38, 0.12, 0.76, -0.76, -0.47, -1.49]
        lead in free control in reach: [-0.02, -0.07, -0.05, -0.43, -0.21, -0.06, -0.55, -0.26, -1.32]
        our busy control in reach: [0.03, 0.04, -0.19, -0.09, -0.08, 0.02, -0.29, -0.81, 0.25]
        their busy control in reach: [0.15, 0.23, -0.04, 0.19, 0.08, 0.25, 0.15, 0.15, 0.65]
        lead in busy control in reach: [-0.02, -0.14, -0.14, 0.1, -0.07, -0.15, -0.33, 0.82, 0.22]
        our surviving control in reach: [-0.03, -0.11, 0.49, -0.16, 0.72, -0.26, 0.87, 1.03, 1.78]
        their surviving control in reach: [-0.21, -0.44, 0.37, -0.3, 0.25, -1.06, 0.69, -0.22, -1.67]
        lead in surviving control in reach: [0.19, 0.29, -0.07, -0.21, -0.02, 1.42, 0.8, -0.39, -0.75]
        our melee in reach: [-0.03, -0.22, -0.27, -0.97, -0.59, -1.09, -0.25, -0.67, 0.71]
        their melee in reach: [0.06, 0.02, 0.39, 0.56, 1.04, 1.05, -0.09, -0.43, 0.12]
        lead in melee in reach: [0.02, 0.06, 0.42, 0.48, 0.85, 0.59, 0.2, -1.27, -0.88]
        our points drawn: [0.15, -0.09, 0.42, 0.14, -0.2, -0.07, -0.48, 1.64, 0.27]
        their points drawn: [0.16, -0.28, 0.19, -0.11, 0.26, 0.32, -0.59, -0.71, -0.51]
        lead in points drawn: [0.11, 0.31, 0.44, 0.92, 0.74, 1.36, 0.29, 2.29, 1.95]
        our control drawn: [-0.06, 0.07, -0.51, 0.03, -0.66, -0.04, 0.51, 1.25, 0.63]
        their control drawn: [0.26, 0.35, -0.3, 0.44, -0.2, 0.45, -0.13, -1.15, -1.74]
        lead in control drawn: [-0.13, -0.03, 0.49, 0.31, 0.38, -0.34, 0.08, 0.85, -1.27]
        our nearest free unit: [0.25, 0.03, -0.06, 0.03, 0.13, 0.32, -0.18, 0.49, -0.26]
        their nearest free unit: [0.24, 0.16, -0.11, 0.11, 0.17, 0.28, -0.81, -0.01, -0.8]
        lead in nearest free unit: [0.01, -0.09, 0.02, -0.16, -0.1, -0.04, 0.57, 0.58, 0.38]
