# Tables 3 and 4. As in the paper, HEM shows its best point on the test edges.
name: hem-tables3-4
datasets:
  - include: table2-networks.yaml
indices:
  - cn
  - salton
  - pa
  - ra
  - ch
  - {lpk: {k: [2, 4, 8]}, label: "lp{k}"}
  - katz: {beta: 0.01}
  - lo: {alpha: 0.01}
  - hem: {alpha: [0, 0.25, 0.5, 0.75, 1], k: [2, 4, 8]}
metrics: [auc, precision@100]
tune: {metric: each, using: test}
compare: hem
