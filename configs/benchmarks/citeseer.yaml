# Citeseer (Sen et al. 2008) with its words, on the split and the 500 hard negatives for each edge of HeaRT (Li et al. 2023).
# The originals are in the repositories kimiyoung/planetoid and selinceydeli/LPFormer. docs/accuracy.md gives the layout.
name: citeseer
datasets:
  - name: citeseer
    attributes: benchmarks/citeseer/attributes.csv.xz
    splits:
      - train: benchmarks/citeseer/train.csv.xz
        test: benchmarks/citeseer/test.csv.xz
        nodes: benchmarks/citeseer/nodes.csv.xz
        edge_negatives: benchmarks/citeseer/test-hard-negatives.csv.xz
indices: [stack, ra, alike]
metrics: [mrr/edge]
