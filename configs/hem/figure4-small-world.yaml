# Figure 4: path indices on small worlds, as more edges are rewired.
name: hem-figure4
datasets:
  - {generator: {ws: {nodes: 2000, neighbours: [8, 16], rewire: [0, 0.25, 0.5, 0.75]}}}
indices:
  - cn
  - katz: {beta: 0.01}
  - {lpk: {k: [2, 4, 8]}, label: "lp{k}"}
  - {lw: {k: [2, 4, 8]}, label: "lw{k}"}
metrics: [auc]
figures: [{x: rewire, y: auc, panels: neighbours, name: figure4}]
