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
      scale: [0.071, 0.077, 0.112, 0.158, 0.205, 0.26, 0.317, 0.382, 0.45]
      features:
        move: [0.31, -0.28, 0.07, -0.22, 0.1, -0.1, 0.2, 0.15, 0.23]
        material: [0.27, 0.29, 0.63, 1.0, 1.55, 2.24, 3.22, 4.37, 4.87]
    end_of_turn:
      scale: [0.071, 0.104, 0.149, 0.196, 0.245, 0.307, 0.364, 0.433, 0.5]
      features:
        move: [0.3, 0.03, 0.34, 0.11, 0.41, 0.26, 0.55, 0.56, 0.7]
        material: [0.26, 0.55, 0.92, 1.34, 1.98, 2.7, 3.82, 5.03, 6.0]
  nearness:
    command:
      scale: [0.068, 0.076, 0.111, 0.159, 0.21, 0.278, 0.347, 0.419, 0.475]
      features:
        move: [0.31, -0.27, 0.09, -0.21, 0.14, -0.07, 0.24, 0.21, 0.17]
        nearness: [0.31, 0.32, 0.7, 1.04, 1.56, 1.93, 2.45, 2.29, 2.0]
    end_of_turn:
      scale: [0.067, 0.095, 0.141, 0.193, 0.252, 0.327, 0.403, 0.479, 0.537]
      features:
        move: [0.31, 0.03, 0.36, 0.13, 0.47, 0.31, 0.62, 0.63, 0.6]
        nearness: [0.31, 0.63, 1.03, 1.41, 2.01, 2.4, 2.98, 2.64, 2.45]
  mobility:
    command:
      scale: [0.075, 0.082, 0.126, 0.184, 0.245, 0.317, 0.382, 0.444, 0.472]
      features:
        move: [0.3, -0.28, 0.04, -0.22, -0.03, -0.12, -0.16, 0.05, -0.14]
        mobility: [0.23, 0.23, 0.46, 0.65, 0.86, 0.98, 1.11, 1.02, 2.47]
    end_of_turn:
      scale: [0.074, 0.116, 0.172, 0.236, 0.3, 0.378, 0.443, 0.508, 0.533]
      features:
        move: [0.29, 0.02, 0.29, 0.11, 0.25, 0.24, 0.14, 0.45, 0.22]
        mobility: [0.23, 0.45, 0.69, 0.87, 1.1, 1.19, 1.34, 1.11, 3.0]
  learned:
    command:
      scale: [0.05, 0.062, 0.089, 0.125, 0.167, 0.222, 0.284, 0.36, 0.437]
      features:
        move: [0.1, -0.08, 0.05, -0.09, 0.08, -0.12, 0.16, -0.05, 0.44]
        material: [-0.25, -0.4, -0.11, -0.36, -0.19, -0.22, -0.14, -1.07, 0.16]
        nearness: [0.26, 0.09, 0.1, 0.12, 0.08, -0.04, -0.17, -0.13, -0.62]
        mobility: [0.02, 0.01, 0.03, 0.03, 0.06, 0.06, 0.07, -0.06, 0.19]
        kills to come: [0.05, 0.12, 0.08, 0.2, 0.11, 0.37, 0.18, 0.54, 0.11]
        objectives held: [0.04, 0.04, 0.12, 0.1, 0.11, 0.08, 0.05, -0.05, -0.31]
        lead in points: [0.2, 0.31, -0.1, -0.06, -0.25, -0.81, -1.02, -1.75, -0.35]
        lead in surviving points: [-0.04, 0.08, 0.26, 0.47, 0.58, 1.27, 1.7, 3.58, 3.17]
        lead in firepower: [0.0, 0.01, 0.02, 0.03, 0.05, 0.1, 0.11, 0.21, 0.45]
        lead in melee power: [0.02, -0.01, -0.02, -0.05, -0.05, -0.1, -0.03, 0.16, 0.16]
        lead in units: [0.09, 0.0, 0.0, 0.0, -0.03, -0.08, -0.12, 0.16, 0.23]
        lead in control: [-0.09, -0.04, -0.01, -0.03, 0.01, -0.05, -0.08, -0.05, 0.16]
        our control there: [0.7, 0.34, 0.29, -0.34, 0.1, -0.2, -0.62, -0.85, -0.5]
        their control there: [0.67, -0.02, 0.69, 0.55, 1.14, 0.27, 1.63, 1.54, 2.32]
        lead in control there: [0.53, -0.45, -0.36, -0.22, -0.3, -0.47, 0.32, 0.93, 1.5]
        our surviving control there: [-0.7, -0.7, -1.03, -1.71, -1.36, -1.13, -0.47, -0.21, -0.66]
        their surviving control there: [0.21, 0.22, 0.02, 0.86, 0.17, 0.6, -0.19, -0.24, -1.28]
        lead in surviving control there: [0.54, 0.73, 1.3, 2.23, 1.96, 2.09, 1.49, 0.69, 0.48]
        our points there: [-0.93, -0.02, 0.23, 0.51, -0.09, 0.01, -0.33, -0.04, -0.13]
        their points there: [0.69, -0.12, -0.87, -0.9, -0.37, -0.41, -0.26, -0.44, 0.95]
        lead in points there: [0.65, 0.03, -0.26, -0.32, 0.29, 0.15, 0.46, 0.41, 1.33]
        our free control in reach: [0.18, -0.17, 0.15, 0.19, 0.25, 0.19, 0.29, 0.18, -0.14]
        their free control in reach: [0.11, 0.19, 0.15, 0.08, 0.16, 0.19, 0.1, 0.28, 0.26]
        lead in free control in reach: [0.03, 0.19, 0.03, -0.03, 0.03, 0.01, -0.04, 0.04, 0.1]
        our busy control in reach: [0.01, -0.01, -0.05, -0.18, -0.24, -0.24, -0.14, -0.36, -0.75]
        their busy control in reach: [0.09, -0.01, 0.11, 0.2, 0.24, 0.25, 0.03, 0.39, 0.54]
        lead in busy control in reach: [0.01, -0.01, 0.06, 0.12, 0.18, 0.14, 0.01, 0.21, 0.47]
        our surviving control in reach: [0.14, -0.04, -0.07, -0.12, -0.38, -0.29, 0.16, 0.22, 1.55]
        their surviving control in reach: [-0.22, 0.06, -0.07, -0.33, 0.39, 0.05, 0.47, 0.03, -0.34]
        lead in surviving control in reach: [-0.03, 0.02, 0.07, 0.0, 0.47, 0.43, 0.61, 0.36, 0.14]
        our melee in reach: [-0.21, -0.21, -0.44, 0.09, -0.5, 0.12, -0.38, 0.35, 0.26]
        their melee in reach: [0.16, 0.25, 0.29, 0.0, 0.28, 0.05, 0.21, -0.38, -0.08]
        lead in melee in reach: [0.18, 0.31, 0.46, 0.16, 0.61, 0.34, 0.59, -0.17, 0.53]
        our points drawn: [0.19, -0.77, -0.17, -1.71, -1.57, -2.22, -2.57, -2.16, -2.05]
        their points drawn: [0.35, 0.41, 0.89, 1.63, 2.22, 2.38, 2.97, 2.64, 0.99]
        lead in points drawn: [0.22, 0.75, 0.78, 2.2, 2.95, 3.59, 4.77, 4.51, 2.07]
        our control drawn: [-0.73, -0.31, 0.08, 0.57, 0.46, 0.13, 0.42, -0.7, 0.38]
        their control drawn: [0.54, 0.02, -0.04, -0.3, -0.55, -0.06, -0.72, 0.17, -0.78]
        lead in control drawn: [0.3, 0.28, -0.16, -0.4, -0.58, -0.01, -0.45, 0.16, -1.18]
        our nearest free unit: [0.16, -0.13, -0.14, -0.45, -0.62, -0.85, -1.29, -1.15, 1.33]
        their nearest free unit: [0.15, -0.07, 0.09, 0.31, 0.54, 0.57, 0.98, 1.0, -1.46]
        lead in nearest free unit: [0.11, 0.06, 0.08, 0.31, 0.54, 0.69, 1.0, 1.01, -1.36]
    end_of_turn:
      scale: [0.049, 0.082, 0.116, 0.158, 0.204, 0.264, 0.331, 0.412, 0.49]
      features:
        move: [0.1, 0.01, 0.12, -0.01, 0.17, -0.04, 0.27, 0.04, 0.69]
        material: [-0.19, 0.27, 0.02, -0.15, -0.15, -0.09, -0.14, -0.63, 0.74]
        nearness: [0.25, 0.38, 0.37, 0.34, 0.24, 0.12, -0.03, 0.05, -0.25]
        mobility: [0.01, 0.0, 0.04, 0.03, 0.06, 0.06, 0.09, -0.05, 0.24]
        kills to come: [0.05, 0.1, 0.1, 0.17, 0.13, 0.28, 0.15, 0.34, 0.21]
        objectives held: [0.04, 0.1, 0.11, 0.07, 0.04, -0.01, -0.02, -0.08, -0.16]
        lead in points: [0.13, -0.44, -0.21, -0.4, -0.49, -1.14, -1.4, -1.66, -0.06]
        lead in surviving points: [-0.03, 0.08, 0.17, 0.62, 0.84, 1.57, 2.21, 4.1, 3.04]
        lead in firepower: [-0.01, 0.02, 0.02, 0.05, 0.07, 0.13, 0.17, 0.24, 0.35]
        lead in melee power: [0.02, 0.0, -0.02, -0.08, -0.06, -0.1, -0.06, 0.01, 0.45]
        lead in units: [0.09, 0.1, 0.09, 0.11, 0.1, 0.09, 0.04, 0.15, 0.35]
        lead in control: [-0.09, -0.07, -0.08, -0.03, 0.0, 0.04, 0.11, -0.18, -0.13]
        our control there: [0.63, 0.84, 0.43, 0.64, 0.52, 0.09, 0.09, -1.0, -0.43]
        their control there: [0.72, 0.31, 0.76, 0.5, 1.19, 0.55, 1.2, 1.15, 0.88]
        lead in control there: [0.55, -0.34, 0.1, -0.33, 0.05, -0.02, 0.32, 1.09, 0.48]
        our surviving control there: [-0.84, -1.51, -1.73, -2.0, -1.58, -1.23, -0.63, 0.78, 0.73]
        their surviving control there: [0.35, 1.04, 1.33, 1.05, 0.71, 0.75, -0.17, -0.25, -0.71]
        lead in surviving control there: [0.7, 1.65, 1.99, 2.32, 2.14, 1.91, 1.06, 0.04, 0.36]
        our points there: [-0.95, -0.57, -1.03, -0.59, -1.11, -0.7, -1.25, -1.68, -1.77]
        their points there: [0.74, 0.1, 0.85, 0.32, 0.91, 0.34, 1.15, 1.18, 2.17]
        lead in points there: [0.69, 0.33, 1.01, 0.54, 1.06, 0.67, 1.27, 1.54, 1.95]
        our free control in reach: [0.15, -0.47, 0.02, -0.31, 0.39, 0.27, 0.43, 0.2, 0.18]
        their free control in reach: [0.13, 0.64, 0.41, 0.67, 0.04, 0.37, -0.07, 0.27, 0.04]
        lead in free control in reach: [0.07, 0.61, 0.31, 0.55, -0.1, 0.03, -0.27, 0.06, -0.02]
        our busy control in reach: [-0.05, -0.44, -0.41, -0.75, -0.43, -0.29, -0.2, -0.13, -0.63]
        their busy control in reach: [0.17, 0.36, 0.45, 0.79, 0.42, 0.48, 0.02, 0.25, 0.48]
        lead in busy control in reach: [0.11, 0.37, 0.36, 0.6, 0.26, 0.12, -0.11, 0.03, 0.41]
        our surviving control in reach: [0.07, 0.2, 0.14, -0.02, -0.02, -0.35, 0.46, -0.44, 0.17]
        their surviving control in reach: [-0.19, -0.16, -0.2, -0.33, 0.24, -0.16, 0.07, 0.53, 0.53]
        lead in surviving control in reach: [-0.03, -0.17, -0.12, -0.03, 0.38, 0.5, 0.36, 0.83, 0.86]
        our melee in reach: [-0.14, -0.23, -0.54, -0.29, -0.71, -0.43, -0.64, 0.15, -0.49]
        their melee in reach: [0.11, 0.32, 0.43, 0.37, 0.59, 0.51, 0.65, -0.15, 0.71]
        lead in melee in reach: [0.11, 0.31, 0.55, 0.57, 0.87, 0.85, 1.13, 0.18, 0.78]
        our points drawn: [0.26, -0.13, -0.89, -0.96, -1.77, -2.65, -4.04, -3.41, -1.63]
        their points drawn: [0.24, 0.17, 1.43, 1.09, 2.29, 3.11, 4.46, 4.12, 0.9]
        lead in points drawn: [0.13, 0.43, 1.66, 1.88, 3.33, 4.52, 6.38, 5.09, 2.28]
        our control drawn: [-0.87, -0.7, -0.27, 0.02, -0.08, 0.22, 0.12, -0.2, 0.18]
        their control drawn: [0.69, 0.38, 0.14, 0.03, -0.23, -0.14, -0.4, -0.14, -0.53]
        lead in control drawn: [0.45, 0.41, 0.18, -0.15, -0.24, -0.33, -0.44, 0.06, -0.84]
        our nearest free unit: [0.16, -0.03, -0.14, -0.12, 0.37, -0.16, -0.25, -0.21, 1.08]
        their nearest free unit: [0.15, 0.07, 0.22, 0.01, -0.36, -0.29, 0.04, -0.01, -1.34]
        lead in nearest free unit: [0.12, 0.08, 0.27, 0.08, -0.38, -0.13, 0.06, -0.02, -1.23]
