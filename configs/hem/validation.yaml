# HEM on the folds of Tables 3 and 4, tuned without sight of the test edges. Its rivals there have nothing to tune.
name: hem-validation
datasets:
  - include: table2-networks.yaml
indices:
  - hem: {alpha: [0, 0.25, 0.5, 0.75, 1], k: [2, 4, 8]}
metrics: [auc, precision@100]
tune: {metric: each, using: validation}
