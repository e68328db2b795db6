# The first three splits of seal.yaml against every non-edge, beside each single index at its defaults.
name: stack-all-non-edges
datasets:
  - name: usair
    splits:
      - {train: usair/1.train, test: usair/1.test}
      - {train: usair/2.train, test: usair/2.test}
      - {train: usair/3.train, test: usair/3.test}
  - name: ns
    splits:
      - {train: ns/1.train, test: ns/1.test}
      - {train: ns/2.train, test: ns/2.test}
      - {train: ns/3.train, test: ns/3.test}
  - name: pb
    splits:
      - {train: pb/1.train, test: pb/1.test}
      - {train: pb/2.train, test: pb/2.test}
      - {train: pb/3.train, test: pb/3.test}
  - name: yeast
    splits:
      - {train: yeast/1.train, test: yeast/1.test}
      - {train: yeast/2.train, test: yeast/2.test}
      - {train: yeast/3.train, test: yeast/3.test}
  - name: celegans
    splits:
      - {train: celegans/1.train, test: celegans/1.test}
      - {train: celegans/2.train, test: celegans/2.test}
      - {train: celegans/3.train, test: celegans/3.test}
  - name: power
    splits:
      - {train: power/1.train, test: power/1.test}
      - {train: power/2.train, test: power/2.test}
      - {train: power/3.train, test: power/3.test}
  - name: router
    splits:
      - {train: router/1.train, test: router/1.test}
      - {train: router/2.train, test: router/2.test}
      - {train: router/3.train, test: router/3.test}
  - name: ecoli
    splits:
      - {train: ecoli/1.train, test: ecoli/1.test}
      - {train: ecoli/2.train, test: ecoli/2.test}
      - {train: ecoli/3.train, test: ecoli/3.test}
indices: [stack, aa, act, car, ch, ch3, cn, cosplus, cra, dchi, dfpa, dhin, hchi, hdi, hem, hhi, hin, hpi, jaccard, katz,
          l3, lhn1, lhn2, lnbaa, lnbcn, lnbra, lo, lp, lpk, lrw, lw, mfi, pa, ra, reg, rwr, salton, shi, simrank,
          sorensen, srw]
metrics: [ap, auc]
