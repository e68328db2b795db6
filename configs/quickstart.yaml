# Which indices suit which kind of network? Both networks are generated, so nothing is downloaded.
name: quickstart
datasets:
  - {name: small-world, generator: {ws: {nodes: 1000, neighbours: 8, rewire: 0.2}}}
  - {name: scale-free, generator: {ba: {nodes: 1000, links: 4}}}
split: {method: kfold, folds: 10}
indices:
  - cn
  - ra
  - pa
  - srw
  - hem: {alpha: [0, 0.25, 0.5, 0.75, 1], k: [2, 4, 8]}
  - dhin: {t: [2, 3, 5, 8], beta: [0.1, 0.5, 0.9]}
metrics: [auc, ap, precision@100]
tune: auc
