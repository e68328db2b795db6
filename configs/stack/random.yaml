# Nothing can be predicted in a random network, so an AUC away from 0.5 would mean that stack sees the test edges.
name: stack-random
datasets:
  - {name: er, generator: {er: {nodes: [1000, 10000], edges: 50000}}}
split: {method: holdout, test: 0.1, repeats: 3}
negatives: {sample: 50000}
indices: [stack]
metrics: [auc]
