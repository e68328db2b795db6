# Tables 5 to 8: which of HEM's factors matters on a network? For a network of your own:
#   kith run configs/hem/tables5-8-factors.yaml --on mine.csv --out factors && scripts/hem_factors.py factors
name: hem-factors
datasets:
  - include: table2-networks.yaml
indices:
  - reg
  - dfpa
  - {lw: {k: [2, 4, 8]}, label: "lw{k}"}
  - hem: {alpha: [0, 0.25, 0.5, 0.75, 1], k: [2, 4, 8]}
metrics: [auc]
