# Table 2, against every non-edge where the paper samples. As in the paper, t and then beta are chosen on test.
name: dhin-table2
datasets:
  - include: table1-networks.yaml
split: {method: holdout, test: 0.1, repeats: 30, keep_connected: true}
indices:
  - cn
  - aa
  - ra
  - lp
  - srw: {t: {from: 2, to: 15}}
  - hin: {t: {from: 2, to: 15}}
  - dhin: {t: {from: 2, to: 15}, beta: {from: 0.1, to: 0.9, step: 0.1}}
    stages: [t, beta]
metrics: [auc]
tune: {metric: auc, using: test}
compare: dhin
