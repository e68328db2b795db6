# The walks of Table 2, on its splits, tuned without sight of the test edges.
name: dhin-validation
datasets:
  - include: table1-networks.yaml
split: {method: holdout, test: 0.1, repeats: 30, keep_connected: true}
indices:
  - srw: {t: {from: 2, to: 15}}
  - hin: {t: {from: 2, to: 15}}
  - dhin: {t: {from: 2, to: 15}, beta: {from: 0.1, to: 0.9, step: 0.1}}
    stages: [t, beta]
metrics: [auc]
tune: auc
compare: dhin
