# Table 1: on random regular networks, the nodes that lost an edge are those of low degree.
name: hem-table1
datasets:
  - {generator: {regular: {nodes: 2000, degree: [3, 8, 13, 18, 23, 28, 33]}}}
indices: [cn, salton, reg]
metrics: [auc]
