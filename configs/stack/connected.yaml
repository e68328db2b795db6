# SEAL's networks on splits that leave no node without an edge. Its yeast is ppi here, celegans ce, power grid, and
# router int. For ecoli: cat ecoli/1.train ecoli/1.test > ecoli.txt, and run this with --on ecoli.txt.
name: stack-connected
datasets:
  - {include: ../networks.yaml, only: [usair, ns, pb, ppi, ce, grid, int]}
split: {method: holdout, test: 0.1, repeats: 3, keep_connected: true}
indices: [stack, aa, act, car, ch, ch3, cn, cosplus, cra, dchi, dfpa, dhin, hchi, hdi, hem, hhi, hin, hpi, jaccard, katz,
          l3, lhn1, lhn2, lnbaa, lnbcn, lnbra, lo, lp, lpk, lrw, lw, mfi, pa, ra, reg, rwr, salton, shi, simrank,
          sorensen, srw]
metrics: [ap, auc]
