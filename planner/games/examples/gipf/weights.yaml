kind: warplan evaluation
format: 1
bias: 0.0
weights:
  material: 0.5262
  reserve: -0.003321
  shortage: -3.642
  middle: 0.1045
  edge: -0.05768
  pairs: 0.04382
  threes: 0.0637
  tempo: 0.03144
