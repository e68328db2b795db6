# Cora-ML (McCallum et al. 2000; Bojchevski and Günnemann 2018) with direction and words, on the ten splits of DirLinkBench.
# The originals are in the repository ivam-he/DirLinkBench-SDGAE. docs/accuracy.md gives the layout.
name: cora-ml-directed
datasets:
  - name: cora-ml
    directed: true
    attributes: benchmarks/cora-ml-directed/attributes.csv.xz
    splits:
      - train: benchmarks/cora-ml-directed/1/train.csv.xz
        test: benchmarks/cora-ml-directed/1/test.csv.xz
        negatives: benchmarks/cora-ml-directed/1/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/2/train.csv.xz
        test: benchmarks/cora-ml-directed/2/test.csv.xz
        negatives: benchmarks/cora-ml-directed/2/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/3/train.csv.xz
        test: benchmarks/cora-ml-directed/3/test.csv.xz
        negatives: benchmarks/cora-ml-directed/3/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/4/train.csv.xz
        test: benchmarks/cora-ml-directed/4/test.csv.xz
        negatives: benchmarks/cora-ml-directed/4/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/5/train.csv.xz
        test: benchmarks/cora-ml-directed/5/test.csv.xz
        negatives: benchmarks/cora-ml-directed/5/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/6/train.csv.xz
        test: benchmarks/cora-ml-directed/6/test.csv.xz
        negatives: benchmarks/cora-ml-directed/6/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/7/train.csv.xz
        test: benchmarks/cora-ml-directed/7/test.csv.xz
        negatives: benchmarks/cora-ml-directed/7/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/8/train.csv.xz
        test: benchmarks/cora-ml-directed/8/test.csv.xz
        negatives: benchmarks/cora-ml-directed/8/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/9/train.csv.xz
        test: benchmarks/cora-ml-directed/9/test.csv.xz
        negatives: benchmarks/cora-ml-directed/9/test-negatives.csv.xz
      - train: benchmarks/cora-ml-directed/10/train.csv.xz
        test: benchmarks/cora-ml-directed/10/test.csv.xz
        negatives: benchmarks/cora-ml-directed/10/test-negatives.csv.xz
indices: [stack]
metrics: [hits@100]
