# Figure 2: PA against DFPA, as a scale-free network grows denser.
name: hem-figure2
datasets:
  - {generator: {ba: {nodes: 2000, links: [1, 2, 4, 8, 16, 32, 64]}}}
indices: [pa, dfpa]
metrics: [auc]
figures: [{x: links, y: auc, name: figure2}]
