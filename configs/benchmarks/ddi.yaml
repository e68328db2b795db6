# Interactions between drugs (DrugBank), on the split of ogbl-ddi (Hu et al. 2020).
# The original is the Open Graph Benchmark's; the repository snap-stanford/relbench has a copy. docs/accuracy.md gives the layout.
name: ddi
datasets:
  - name: ddi
    splits:
      - train: benchmarks/ddi/train.csv.xz
        test: benchmarks/ddi/test.csv.xz
        negatives: benchmarks/ddi/test-negatives.csv.xz
indices: [stack]
metrics: [hits@20]
