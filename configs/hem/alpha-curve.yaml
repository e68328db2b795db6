# The curve that the paper's conclusion wishes for. One walk serves all 123 points.
name: hem-alpha-curve
datasets:
  - include: table2-networks.yaml
indices:
  - {hem: {alpha: {from: 0, to: 1, step: 0.025}, k: [2, 4, 8]}, label: "hem{k}"}
metrics: [auc, precision@100]
