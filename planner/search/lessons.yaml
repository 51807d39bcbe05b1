# A position's margin to come is the sum of weight times feature. Each list is for 1 turn left, then 2, and so on.
# `rollout_policy` picks a unit's move or charge under playouts=tree. docs/learning.md has the method.
format: 1
made_by: warplan learn --scenarios 4000 --seed 0
rollout_policy:
  feature: charging
  below: 0.5
  then:
    feature: turns left
    below: 6.5
    then:
      feature: strength
      below: 0.343
      then: script
      otherwise:
        feature: turns left
        below: 2.5
        then: script
        otherwise: {feature: inches to enemy, below: 0.348, then: stay, otherwise: script}
    otherwise:
      feature: blows dealt
      below: 0.191
      then: script
      otherwise:
        feature: inches to enemy
        below: 4.652
        then: {feature: inches to enemy, below: 1.591, then: stay, otherwise: script}
        otherwise: script
  otherwise: script
evaluations:
  material:
    command:
      scale: [0.075, 0.08, 0.117, 0.163, 0.21, 0.262, 0.319, 0.377, 0.441]
      features:
        move: [0.31, -0.27, 0.07, -0.22, 0.11, -0.12, 0.19, 0.1, 0.23]
        material: [0.27, 0.29, 0.64, 1.01, 1.55, 2.22, 3.15, 4.34, 4.85]
    end_of_turn:
      scale: [0.074, 0.107, 0.152, 0.198, 0.247, 0.303, 0.36, 0.427, 0.49]
      features:
        move: [0.3, 0.03, 0.34, 0.11, 0.41, 0.25, 0.54, 0.51, 0.67]
        material: [0.26, 0.55, 0.93, 1.35, 1.98, 2.71, 3.79, 4.92, 5.89]
  nearness:
    command:
      scale: [0.071, 0.08, 0.116, 0.164, 0.215, 0.278, 0.344, 0.409, 0.464]
      features:
        move: [0.31, -0.27, 0.09, -0.21, 0.15, -0.08, 0.22, 0.16, 0.18]
        nearness: [0.31, 0.32, 0.69, 1.02, 1.5, 1.84, 2.3, 2.21, 2.0]
    end_of_turn:
      scale: [0.071, 0.1, 0.146, 0.195, 0.254, 0.322, 0.393, 0.466, 0.522]
      features:
        move: [0.31, 0.03, 0.36, 0.13, 0.46, 0.3, 0.59, 0.58, 0.6]
        nearness: [0.31, 0.63, 1.03, 1.39, 1.94, 2.29, 2.81, 2.51, 2.48]
  mobility:
    command:
      scale: [0.079, 0.086, 0.131, 0.188, 0.246, 0.314, 0.375, 0.434, 0.463]
      features:
        move: [0.3, -0.27, 0.04, -0.22, -0.01, -0.14, -0.12, 0.0, -0.11]
        mobility: [0.22, 0.23, 0.46, 0.65, 0.87, 0.99, 1.16, 1.08, 2.41]
    end_of_turn:
      scale: [0.078, 0.12, 0.174, 0.235, 0.298, 0.37, 0.432, 0.494, 0.521]
      features:
        move: [0.29, 0.03, 0.29, 0.11, 0.26, 0.23, 0.17, 0.41, 0.24]
        mobility: [0.23, 0.45, 0.68, 0.88, 1.11, 1.21, 1.4, 1.18, 2.94]
  learned:
    command:
      scale: [0.053, 0.066, 0.093, 0.132, 0.175, 0.229, 0.287, 0.357, 0.429]
      features:
        move: [0.06, -0.03, 0.09, 0.0, 0.15, 0.0, 0.35, 0.22, 0.72]
        material: [0.08, -0.44, -0.29, -0.3, -0.13, 0.1, 0.2, -0.6, 0.27]
        nearness: [0.14, 0.04, 0.02, -0.04, -0.02, -0.12, -0.07, 0.04, -0.19]
        mobility: [-0.01, -0.01, 0.02, 0.0, 0.04, 0.04, 0.11, -0.07, 0.1]
        kills to come: [0.04, 0.11, 0.09, 0.18, 0.12, 0.3, 0.22, 0.42, 0.4]
        objectives held: [-0.04, -0.04, -0.12, -0.11, -0.11, -0.1, -0.03, -0.01, -0.52]
        lead in points: [-0.04, 0.43, 0.24, 0.11, -0.11, -0.94, -1.22, -1.74, -0.52]
        lead in surviving points: [-0.1, 0.03, 0.13, 0.32, 0.47, 1.12, 1.56, 3.36, 3.02]
        lead in firepower: [0.0, 0.01, 0.02, 0.04, 0.06, 0.11, 0.15, 0.24, 0.45]
        lead in melee power: [0.01, -0.02, -0.02, -0.06, -0.06, -0.08, -0.06, -0.06, -0.03]
        lead in units: [0.09, 0.0, -0.03, -0.01, -0.04, -0.06, -0.09, 0.09, 0.07]
        lead in control: [-0.06, -0.03, -0.02, 0.0, -0.01, 0.04, -0.07, -0.08, -0.1]
        our control there: [0.33, 0.16, 0.03, 0.17, -0.12, -0.64, -0.88, -0.57, -0.16]
        their control there: [0.75, 0.19, 1.06, 0.48, 1.25, 1.23, 2.02, 1.28, 0.79]
        lead in control there: [0.67, -0.19, -0.05, -0.38, 0.1, 0.22, 0.56, 0.49, 0.22]
        our surviving control there: [-0.41, -0.22, -0.83, -1.33, -1.06, -0.44, 0.09, -0.17, 0.18]
        their surviving control there: [-0.2, -0.17, -0.32, 0.4, -0.05, -0.3, -0.95, -0.55, -0.7]
        lead in surviving control there: [0.02, 0.26, 1.04, 1.73, 1.47, 1.07, 0.74, 0.49, 0.62]
        our points there: [-0.88, -0.26, 0.14, 0.22, 0.0, 0.04, -0.35, 0.42, -1.8]
        their points there: [0.62, 0.12, -0.47, -0.49, -0.38, -0.48, -0.21, -0.75, 1.54]
        lead in points there: [0.67, 0.29, 0.06, 0.01, 0.26, 0.24, 0.6, -0.05, 2.26]
        our free control in reach: [0.0, 0.04, 0.18, 0.05, 0.12, 0.24, 0.26, 0.23, -0.13]
        their free control in reach: [0.15, 0.07, 0.09, 0.2, 0.24, 0.13, 0.22, 0.1, 0.3]
        lead in free control in reach: [0.13, 0.02, -0.01, 0.08, 0.09, -0.07, -0.05, -0.06, 0.06]
        our busy control in reach: [0.2, 0.17, 0.08, 0.11, -0.02, -0.07, 0.01, -0.14, -0.69]
        their busy control in reach: [-0.18, -0.13, -0.04, -0.1, 0.0, 0.13, -0.05, 0.16, 0.6]
        lead in busy control in reach: [-0.23, -0.19, -0.08, -0.17, -0.1, -0.02, -0.15, 0.0, 0.39]
        our surviving control in reach: [0.21, -0.31, -0.13, -0.2, 0.05, 0.15, 0.27, 0.27, 0.68]
        their surviving control in reach: [-0.2, 0.16, 0.1, -0.03, 0.0, -0.24, -0.03, -0.24, 0.03]
        lead in surviving control in reach: [-0.13, 0.26, 0.17, 0.19, 0.11, -0.03, 0.2, -0.03, 0.44]
        our melee in reach: [-0.12, -0.19, -0.44, 0.05, -0.33, 0.04, -0.44, -0.04, -0.18]
        their melee in reach: [0.06, 0.22, 0.33, -0.06, 0.24, -0.02, 0.46, -0.05, 0.47]
        lead in melee in reach: [0.08, 0.28, 0.47, 0.17, 0.58, 0.36, 0.87, 0.44, 1.23]
        our points drawn: [0.31, -0.34, -0.13, -0.98, -1.47, -2.11, -2.72, -3.19, -1.27]
        their points drawn: [0.11, 0.05, 0.67, 0.9, 1.99, 2.35, 3.07, 3.6, 0.55]
        lead in points drawn: [0.01, 0.33, 0.6, 1.46, 2.58, 3.42, 4.43, 4.92, 1.65]
        our control drawn: [-0.45, -0.17, 0.09, 0.13, 0.1, -0.28, 0.0, -0.38, -0.55]
        their control drawn: [0.23, 0.17, 0.03, 0.03, 0.08, 0.26, 0.2, 0.46, 0.87]
        lead in control drawn: [0.14, 0.18, 0.0, -0.07, 0.2, 0.55, 0.68, 0.97, 1.02]
        our nearest free unit: [0.1, -0.01, 0.1, -0.55, -1.07, -0.99, -1.21, -0.31, 2.52]
        their nearest free unit: [0.2, -0.19, -0.14, 0.49, 0.97, 0.69, 0.9, 0.3, -2.81]
        lead in nearest free unit: [0.11, -0.04, -0.13, 0.47, 0.99, 0.79, 1.01, 0.3, -2.54]
        our capped points now: [0.19, 0.03, 0.08, 0.07, 0.09, 0.11, 0.06, 0.01, 0.58]
        their capped points now: [0.03, -0.12, -0.42, -0.36, -0.37, -0.25, -0.19, -0.04, -0.29]
        our capped points next: [0.66, 0.03, -0.03, 0.32, 0.1, 0.24, 0.15, -0.08, -0.26]
        their capped points next: [-0.04, -0.21, -0.25, -0.17, -0.29, -0.42, -0.07, -0.27, 0.05]
        our capped points later: [-0.32, -0.11, 0.07, -0.27, -0.28, -0.47, -0.99, -0.88, -1.09]
        their capped points later: [0.03, -0.12, 0.19, -0.08, 0.18, 0.3, -0.11, 0.21, -0.07]
    end_of_turn:
      scale: [0.053, 0.088, 0.124, 0.164, 0.21, 0.267, 0.329, 0.407, 0.48]
      features:
        move: [0.07, -0.02, 0.08, -0.04, 0.14, -0.02, 0.41, 0.27, 0.56]
        material: [0.09, 0.59, 0.59, 0.45, 0.33, 0.27, 0.1, -0.46, 0.34]
        nearness: [0.14, 0.19, 0.18, 0.14, 0.13, 0.02, 0.01, 0.01, -0.01]
        mobility: [0.0, -0.01, 0.03, 0.01, 0.05, 0.04, 0.09, -0.08, 0.13]
        kills to come: [0.04, 0.11, 0.08, 0.16, 0.09, 0.23, 0.2, 0.26, 0.23]
        objectives held: [-0.02, -0.09, -0.18, -0.15, -0.24, -0.24, -0.23, -0.2, -0.27]
        lead in points: [-0.07, -0.55, -0.51, -0.65, -0.7, -1.35, -1.63, -1.81, -0.7]
        lead in surviving points: [-0.08, -0.07, -0.02, 0.37, 0.66, 1.51, 2.15, 3.92, 3.43]
        lead in firepower: [0.0, 0.02, 0.03, 0.05, 0.08, 0.14, 0.14, 0.22, 0.45]
        lead in melee power: [0.01, -0.02, -0.03, -0.08, -0.07, -0.14, -0.11, -0.08, 0.18]
        lead in units: [0.09, 0.09, 0.09, 0.11, 0.1, 0.09, 0.07, 0.18, 0.33]
        lead in control: [-0.06, -0.07, -0.07, -0.03, -0.05, 0.03, 0.08, -0.06, -0.04]
        our control there: [0.3, 0.21, 0.15, 0.34, 0.13, -0.5, -0.49, -1.11, -1.33]
        their control there: [0.77, 0.68, 0.79, 0.71, 0.74, 1.0, 1.47, 1.31, 1.59]
        lead in control there: [0.68, 0.37, 0.41, 0.16, 0.09, 0.47, 0.51, 1.03, 1.14]
        our surviving control there: [-0.63, -1.06, -1.21, -1.44, -1.21, -0.35, -0.18, 0.76, 0.49]
        their surviving control there: [-0.03, 0.64, 0.63, 0.58, 0.6, -0.08, -0.58, -0.42, -0.54]
        lead in surviving control there: [0.16, 1.01, 1.18, 1.39, 1.57, 0.91, 0.62, -0.08, 0.45]
        our points there: [-0.73, -0.8, -1.24, -0.81, -0.96, -0.64, -0.96, -1.07, -1.39]
        their points there: [0.48, 0.37, 1.01, 0.44, 0.7, 0.23, 0.84, 0.48, 1.29]
        lead in points there: [0.57, 0.65, 1.24, 0.82, 1.0, 0.62, 1.16, 1.03, 1.58]
        our free control in reach: [0.22, 0.0, 0.13, 0.34, 0.46, 0.39, 0.45, 0.29, 0.32]
        their free control in reach: [-0.07, 0.12, 0.13, 0.02, -0.03, 0.04, -0.01, 0.2, -0.02]
        lead in free control in reach: [-0.11, 0.08, 0.04, -0.17, -0.17, -0.2, -0.24, -0.05, -0.24]
        our busy control in reach: [0.22, 0.12, -0.03, -0.11, -0.16, -0.23, -0.22, -0.15, -0.69]
        their busy control in reach: [-0.21, -0.19, 0.01, 0.13, 0.21, 0.26, 0.15, 0.21, 0.52]
        lead in busy control in reach: [-0.26, -0.23, -0.08, -0.03, 0.05, 0.03, -0.01, 0.02, 0.31]
        our surviving control in reach: [0.56, 0.16, -0.18, 0.0, -0.31, -0.08, 0.55, 0.07, 0.19]
        their surviving control in reach: [-0.53, -0.13, 0.28, -0.32, 0.36, -0.22, -0.08, -0.33, 0.39]
        lead in surviving control in reach: [-0.44, -0.05, 0.32, -0.01, 0.52, 0.31, 0.16, 0.15, 0.77]
        our melee in reach: [-0.12, -0.06, -0.35, -0.11, -0.56, 0.06, -0.51, -0.1, -0.52]
        their melee in reach: [0.05, 0.1, 0.22, 0.17, 0.45, 0.01, 0.45, 0.09, 0.67]
        lead in melee in reach: [0.06, 0.13, 0.37, 0.34, 0.73, 0.4, 0.97, 0.56, 1.11]
        our points drawn: [0.37, 0.07, -0.57, -1.49, -2.08, -2.71, -3.19, -3.03, -0.95]
        their points drawn: [0.06, -0.07, 1.03, 1.62, 2.56, 3.07, 3.52, 3.63, 0.45]
        lead in points drawn: [-0.05, 0.21, 1.24, 2.24, 3.37, 4.33, 5.41, 4.95, 1.89]
        our control drawn: [-0.34, -0.51, -0.07, -0.04, 0.18, -0.11, -0.22, -0.61, -0.87]
        their control drawn: [0.16, 0.2, 0.01, -0.07, -0.04, 0.06, 0.35, 0.69, 0.74]
        lead in control drawn: [0.08, 0.24, 0.07, 0.01, 0.09, 0.16, 0.55, 1.22, 0.96]
        our nearest free unit: [0.12, -0.15, -0.01, -0.71, -0.66, -0.46, -0.99, -0.47, 1.98]
        their nearest free unit: [0.11, 0.25, 0.06, 0.62, 0.54, 0.21, 0.67, 0.36, -2.16]
        lead in nearest free unit: [0.04, 0.21, 0.12, 0.66, 0.53, 0.17, 0.63, 0.34, -1.92]
        our capped points now: [0.19, 0.23, 0.41, 0.28, 0.48, 0.39, 0.51, 0.33, 0.6]
        their capped points now: [0.05, -0.08, -0.13, -0.09, -0.1, -0.09, -0.07, -0.09, 0.18]
        our capped points next: [0.65, 0.6, 0.56, 0.57, 0.4, 0.49, 0.32, 0.38, -0.22]
        their capped points next: [-0.05, -0.12, -0.31, -0.37, -0.26, -0.18, -0.16, 0.14, 0.11]
        our capped points later: [-0.33, -0.25, -0.22, -0.19, -0.4, -0.41, -1.03, -1.37, -0.69]
        their capped points later: [0.03, -0.09, 0.13, 0.16, 0.0, 0.12, -0.09, 0.01, 0.39]
