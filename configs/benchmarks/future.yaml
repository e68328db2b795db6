# The newest tenth of the links of CollegeMsg (Panzarasa, Opsahl and Carley 2009) and Bitcoin OTC (Kumar et al. 2016).
# The originals are in the SNAP collection. docs/accuracy.md gives the layout.
name: future
datasets:
  - {name: CollegeMsg, path: papers/CollegeMsg.txt, time: 3}
  - {name: bitcoin-otc, path: large/bitcoin-otc.txt.xz, time: 3}
split: {method: temporal, test: 0.1}
indices: [stack, cn, ra, l3, pa]
metrics: [ap]
