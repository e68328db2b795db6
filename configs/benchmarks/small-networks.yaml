# Half of the 550 networks of Ghasemian et al. 2020, against every non-edge.
# scripts/benchmarks.py lists them all in place of the one here.
# The originals are in the repository
# biomedical-cybernetics/stealing_fire_or_stacking_knowledge_to_model_link_prediction. docs/accuracy.md gives the layout.
name: small-networks
datasets: [economic/339.txt]
split: {method: holdout, test: 0.1, repeats: 1}
indices:
  - stack
  - ra
  - cn
  - cra
  - l3
  - jaccard
  - ch
  - srw
  - lo
  - pa
  - hem
  - dhin
  - rwr
  - {ch: {length: 3}, label: ch-3}
  - {ch3: {length: 3}, label: ch3-3}
metrics: [ap]
