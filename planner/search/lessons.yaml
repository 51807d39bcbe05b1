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
      scale: [0.049, 0.062, 0.089, 0.125, 0.167, 0.222, 0.284, 0.36, 0.437]
      features:
        move: [0.1, -0.08, 0.05, -0.09, 0.08, -0.12, 0.16, -0.05, 0.44]
        material: [-0.26, -0.4, -0.11, -0.35, -0.19, -0.22, -0.15, -1.07, 0.23]
        nearness: [0.26, 0.09, 0.1, 0.11, 0.08, -0.04, -0.17, -0.15, -0.64]
        mobility: [0.02, 0.01, 0.03, 0.03, 0.06, 0.06, 0.07, -0.06, 0.18]
        kills to come: [0.05, 0.12, 0.08, 0.2, 0.11, 0.37, 0.18, 0.54, 0.11]
        objectives held: [0.04, 0.04, 0.12, 0.1, 0.11, 0.08, 0.05, -0.05, -0.31]
        lead in points: [0.2, 0.31, -0.1, -0.07, -0.25, -0.81, -1.03, -1.74, -0.28]
        lead in surviving points: [-0.03, 0.08, 0.26, 0.47, 0.58, 1.28, 1.74, 3.59, 3.09]
        lead in firepower: [0.0, 0.01, 0.02, 0.03, 0.05, 0.1, 0.11, 0.21, 0.46]
        lead in melee power: [0.02, -0.01, -0.02, -0.05, -0.05, -0.1, -0.03, 0.15, 0.19]
        lead in units: [0.09, 0.0, 0.0, 0.0, -0.03, -0.08, -0.12, 0.15, 0.23]
        lead in control: [-0.09, -0.04, -0.01, -0.02, 0.01, -0.05, -0.09, -0.05, 0.14]
        our control there: [0.69, 0.35, 0.27, -0.34, 0.08, -0.18, -0.62, -0.86, -0.62]
        their control there: [0.68, -0.02, 0.71, 0.54, 1.16, 0.3, 1.67, 1.56, 2.34]
        lead in control there: [0.54, -0.45, -0.35, -0.23, -0.28, -0.46, 0.32, 0.9, 1.49]
        our surviving control there: [-0.68, -0.7, -1.0, -1.71, -1.32, -1.13, -0.43, -0.17, -0.42]
        their surviving control there: [0.21, 0.2, -0.01, 0.85, 0.13, 0.53, -0.25, -0.35, -1.41]
        lead in surviving control there: [0.53, 0.72, 1.28, 2.25, 1.95, 2.09, 1.5, 0.71, 0.45]
        our points there: [-0.93, -0.02, 0.23, 0.51, -0.11, 0.0, -0.34, -0.06, -0.16]
        their points there: [0.69, -0.11, -0.86, -0.88, -0.36, -0.36, -0.25, -0.39, 0.94]
        lead in points there: [0.65, 0.02, -0.27, -0.33, 0.29, 0.15, 0.46, 0.4, 1.28]
        our free control in reach: [0.17, -0.17, 0.15, 0.19, 0.26, 0.21, 0.31, 0.19, -0.14]
        their free control in reach: [0.11, 0.18, 0.15, 0.08, 0.15, 0.17, 0.09, 0.26, 0.27]
        lead in free control in reach: [0.03, 0.19, 0.03, -0.03, 0.02, 0.0, -0.06, 0.02, 0.1]
        our busy control in reach: [0.01, -0.01, -0.05, -0.17, -0.23, -0.24, -0.12, -0.35, -0.73]
        their busy control in reach: [0.08, -0.01, 0.11, 0.2, 0.24, 0.24, 0.02, 0.38, 0.55]
        lead in busy control in reach: [0.0, -0.02, 0.06, 0.11, 0.17, 0.13, -0.01, 0.2, 0.48]
        our surviving control in reach: [0.14, -0.05, -0.08, -0.14, -0.41, -0.33, 0.13, 0.17, 1.53]
        their surviving control in reach: [-0.22, 0.07, -0.06, -0.32, 0.42, 0.09, 0.5, 0.05, -0.34]
        lead in surviving control in reach: [-0.03, 0.02, 0.08, 0.01, 0.51, 0.47, 0.64, 0.42, 0.17]
        our melee in reach: [-0.2, -0.2, -0.44, 0.09, -0.49, 0.11, -0.4, 0.33, 0.21]
        their melee in reach: [0.16, 0.25, 0.29, 0.0, 0.28, 0.05, 0.23, -0.37, -0.04]
        lead in melee in reach: [0.17, 0.3, 0.45, 0.16, 0.61, 0.34, 0.6, -0.16, 0.56]
        our points drawn: [0.2, -0.75, -0.17, -1.7, -1.54, -2.2, -2.49, -2.13, -2.12]
        their points drawn: [0.35, 0.39, 0.88, 1.61, 2.18, 2.35, 2.89, 2.61, 1.03]
        lead in points drawn: [0.22, 0.74, 0.77, 2.18, 2.92, 3.56, 4.67, 4.46, 2.04]
        our control drawn: [-0.73, -0.3, 0.09, 0.58, 0.46, 0.15, 0.46, -0.63, 0.47]
        their control drawn: [0.53, 0.02, -0.05, -0.3, -0.56, -0.07, -0.76, 0.13, -0.84]
        lead in control drawn: [0.29, 0.28, -0.17, -0.42, -0.6, -0.03, -0.49, 0.1, -1.21]
        our nearest free unit: [0.15, -0.13, -0.15, -0.44, -0.63, -0.83, -1.29, -1.15, 1.29]
        their nearest free unit: [0.15, -0.07, 0.09, 0.3, 0.55, 0.56, 0.99, 1.01, -1.44]
        lead in nearest free unit: [0.11, 0.06, 0.08, 0.3, 0.54, 0.67, 1.0, 1.01, -1.33]
    end_of_turn:
      scale: [0.049, 0.082, 0.116, 0.158, 0.204, 0.264, 0.331, 0.412, 0.49]
      features:
        move: [0.1, 0.01, 0.12, -0.01, 0.17, -0.04, 0.27, 0.04, 0.68]
        material: [-0.2, 0.27, 0.02, -0.15, -0.15, -0.1, -0.15, -0.65, 0.71]
        nearness: [0.25, 0.38, 0.37, 0.34, 0.24, 0.12, -0.03, 0.04, -0.28]
        mobility: [0.01, 0.0, 0.04, 0.03, 0.06, 0.06, 0.09, -0.05, 0.24]
        kills to come: [0.05, 0.1, 0.1, 0.17, 0.13, 0.28, 0.15, 0.34, 0.2]
        objectives held: [0.04, 0.1, 0.11, 0.07, 0.04, -0.01, -0.02, -0.08, -0.16]
        lead in points: [0.14, -0.44, -0.21, -0.41, -0.5, -1.16, -1.41, -1.67, -0.08]
        lead in surviving points: [-0.03, 0.08, 0.18, 0.63, 0.84, 1.6, 2.24, 4.17, 3.12]
        lead in firepower: [-0.01, 0.02, 0.02, 0.05, 0.07, 0.13, 0.17, 0.24, 0.35]
        lead in melee power: [0.02, 0.0, -0.02, -0.08, -0.06, -0.11, -0.06, 0.0, 0.45]
        lead in units: [0.09, 0.1, 0.09, 0.11, 0.1, 0.08, 0.04, 0.15, 0.33]
        lead in control: [-0.09, -0.07, -0.08, -0.02, 0.01, 0.04, 0.11, -0.18, -0.13]
        our control there: [0.61, 0.82, 0.44, 0.64, 0.52, 0.08, 0.09, -1.01, -0.41]
        their control there: [0.73, 0.31, 0.76, 0.51, 1.19, 0.56, 1.23, 1.19, 0.93]
        lead in control there: [0.55, -0.33, 0.11, -0.33, 0.03, -0.01, 0.32, 1.1, 0.53]
        our surviving control there: [-0.82, -1.49, -1.75, -1.99, -1.57, -1.2, -0.61, 0.84, 0.72]
        their surviving control there: [0.34, 1.04, 1.34, 1.04, 0.7, 0.72, -0.23, -0.35, -0.79]
        lead in surviving control there: [0.69, 1.65, 2.0, 2.32, 2.16, 1.92, 1.05, 0.0, 0.31]
        our points there: [-0.96, -0.57, -1.04, -0.6, -1.12, -0.72, -1.26, -1.72, -1.8]
        their points there: [0.73, 0.1, 0.85, 0.33, 0.91, 0.35, 1.16, 1.22, 2.2]
        lead in points there: [0.69, 0.33, 1.01, 0.54, 1.06, 0.67, 1.27, 1.55, 1.97]
        our free control in reach: [0.14, -0.47, 0.02, -0.31, 0.39, 0.29, 0.45, 0.23, 0.18]
        their free control in reach: [0.13, 0.63, 0.41, 0.67, 0.04, 0.35, -0.08, 0.24, 0.04]
        lead in free control in reach: [0.08, 0.61, 0.32, 0.55, -0.09, 0.01, -0.28, 0.03, -0.01]
        our busy control in reach: [-0.05, -0.44, -0.4, -0.74, -0.42, -0.27, -0.2, -0.12, -0.62]
        their busy control in reach: [0.17, 0.36, 0.45, 0.78, 0.41, 0.47, 0.02, 0.25, 0.47]
        lead in busy control in reach: [0.11, 0.37, 0.36, 0.59, 0.26, 0.1, -0.11, 0.03, 0.41]
        our surviving control in reach: [0.08, 0.19, 0.12, -0.04, -0.04, -0.38, 0.44, -0.48, 0.11]
        their surviving control in reach: [-0.19, -0.15, -0.18, -0.31, 0.26, -0.14, 0.08, 0.57, 0.56]
        lead in surviving control in reach: [-0.03, -0.16, -0.1, -0.01, 0.4, 0.53, 0.37, 0.88, 0.9]
        our melee in reach: [-0.13, -0.22, -0.53, -0.28, -0.71, -0.42, -0.65, 0.15, -0.48]
        their melee in reach: [0.11, 0.31, 0.42, 0.36, 0.59, 0.5, 0.65, -0.16, 0.71]
        lead in melee in reach: [0.11, 0.3, 0.54, 0.56, 0.87, 0.84, 1.13, 0.18, 0.78]
        our points drawn: [0.26, -0.12, -0.86, -0.93, -1.73, -2.62, -3.99, -3.36, -1.57]
        their points drawn: [0.24, 0.15, 1.41, 1.07, 2.26, 3.09, 4.41, 4.08, 0.82]
        lead in points drawn: [0.13, 0.42, 1.64, 1.86, 3.3, 4.47, 6.32, 4.97, 2.21]
        our control drawn: [-0.87, -0.7, -0.27, 0.02, -0.08, 0.23, 0.13, -0.21, 0.21]
        their control drawn: [0.68, 0.38, 0.13, 0.03, -0.23, -0.16, -0.42, -0.14, -0.53]
        lead in control drawn: [0.45, 0.4, 0.17, -0.16, -0.25, -0.35, -0.46, 0.08, -0.84]
        our nearest free unit: [0.16, -0.03, -0.14, -0.13, 0.36, -0.15, -0.24, -0.22, 1.06]
        their nearest free unit: [0.15, 0.07, 0.22, 0.02, -0.36, -0.3, 0.02, 0.0, -1.3]
        lead in nearest free unit: [0.12, 0.08, 0.28, 0.09, -0.37, -0.14, 0.04, -0.02, -1.19]
