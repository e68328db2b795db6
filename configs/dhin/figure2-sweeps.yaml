# Figure 2: AUC against beta, at each network's best t. One walk serves the whole grid.
name: dhin-figure2
datasets:
  - include: table1-networks.yaml
split: {method: holdout, test: 0.1, repeats: 30, keep_connected: true}
indices:
  - dhin: {t: {from: 2, to: 15}, beta: {from: 0.1, to: 0.9, step: 0.1}}
metrics: [auc]
figures: [{x: beta, y: auc, name: figure2}]
