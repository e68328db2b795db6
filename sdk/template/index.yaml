name: "@NAME@"
datasets:
  # Add your own, such as: - friends.csv
  - {name: small-world, generator: {ws: {nodes: 1000, neighbours: 8, rewire: 0.2}}}
  - {name: scale-free, generator: {ba: {nodes: 1000, links: 4}}}
indices:
  - "@NAME@": {power: [0.5, 1, 2]}
  - cn
  - aa
  - ra
  - pa
  - l3
  - srw
metrics: [auc, ap, precision@100]
tune: auc
