# The human interactome HuRI (Luck et al. 2020), as Wang et al. 2023 use it, against every non-edge.
# The original is in the repository spxuw/PPI-Prediction-Project. docs/accuracy.md gives the layout.
name: proteins
datasets:
  - {name: human, path: benchmarks/proteins/human.csv.xz}
split: {method: holdout, test: 0.1, repeats: 3}
indices: [stack, l3]
metrics: [ap]
