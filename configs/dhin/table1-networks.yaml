# Table 1, with `kith stats`. The paper's Yeast network was not found; ppi is the nearest.
name: dhin-table1
datasets:
  - include: ../networks.yaml
    only: [usair, ppi, food, grid, ns, jazz, email, slavko, ucsocial, infec, eurosis, ce]
    component: giant
