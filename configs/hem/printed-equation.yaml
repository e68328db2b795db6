# HEM as its equations are printed, with no smoothing. This does not give the paper's tables.
name: hem-printed-equation
datasets:
  - include: table2-networks.yaml
indices:
  - hem: {alpha: [0, 0.25, 0.5, 0.75, 1], k: [2, 4, 8], smoothing: 0}
metrics: [auc]
tune: {metric: auc, using: test}
