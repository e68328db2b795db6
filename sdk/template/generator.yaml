name: "@NAME@"
datasets:
  - {name: "@NAME@", generator: {"@NAME@": {nodes: 1000}}}
  - {name: small-world, generator: {ws: {nodes: 1000, neighbours: 4, rewire: 0.2}}}
  - {name: scale-free, generator: {ba: {nodes: 1000, links: 2}}}
indices: [cn, ra, pa, l3, srw]
metrics: [auc, ap, precision@100]
