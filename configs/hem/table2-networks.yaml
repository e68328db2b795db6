# Table 2, with `kith stats`. The paper's figures are for the whole networks, though its text says giant component.
name: hem-table2
datasets:
  - {include: ../networks.yaml, only: [ppi, grid, int, pb, yeast, fb, hss, grqc, as, ns, er]}
