# The eight networks of SEAL (Zhang and Chen 2018), on ten fixed splits with their own negatives.
# The originals are in the repository DaDaCheng/WalkPooling. docs/accuracy.md gives the layout.
name: seal
datasets: [{include: ../stack/seal.yaml}]
indices: [stack]
metrics: [auc]
