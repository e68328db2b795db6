# SEAL's eight networks, on ten fixed splits with their own negatives. docs/accuracy.md says how to lay out the files.
name: stack-seal
datasets:
  - name: usair
    splits:
      - {train: usair/1.train, test: usair/1.test, negatives: usair/1.negatives}
      - {train: usair/2.train, test: usair/2.test, negatives: usair/2.negatives}
      - {train: usair/3.train, test: usair/3.test, negatives: usair/3.negatives}
      - {train: usair/4.train, test: usair/4.test, negatives: usair/4.negatives}
      - {train: usair/5.train, test: usair/5.test, negatives: usair/5.negatives}
      - {train: usair/6.train, test: usair/6.test, negatives: usair/6.negatives}
      - {train: usair/7.train, test: usair/7.test, negatives: usair/7.negatives}
      - {train: usair/8.train, test: usair/8.test, negatives: usair/8.negatives}
      - {train: usair/9.train, test: usair/9.test, negatives: usair/9.negatives}
      - {train: usair/10.train, test: usair/10.test, negatives: usair/10.negatives}
  - name: ns
    splits:
      - {train: ns/1.train, test: ns/1.test, negatives: ns/1.negatives}
      - {train: ns/2.train, test: ns/2.test, negatives: ns/2.negatives}
      - {train: ns/3.train, test: ns/3.test, negatives: ns/3.negatives}
      - {train: ns/4.train, test: ns/4.test, negatives: ns/4.negatives}
      - {train: ns/5.train, test: ns/5.test, negatives: ns/5.negatives}
      - {train: ns/6.train, test: ns/6.test, negatives: ns/6.negatives}
      - {train: ns/7.train, test: ns/7.test, negatives: ns/7.negatives}
      - {train: ns/8.train, test: ns/8.test, negatives: ns/8.negatives}
      - {train: ns/9.train, test: ns/9.test, negatives: ns/9.negatives}
      - {train: ns/10.train, test: ns/10.test, negatives: ns/10.negatives}
  - name: pb
    splits:
      - {train: pb/1.train, test: pb/1.test, negatives: pb/1.negatives}
      - {train: pb/2.train, test: pb/2.test, negatives: pb/2.negatives}
      - {train: pb/3.train, test: pb/3.test, negatives: pb/3.negatives}
      - {train: pb/4.train, test: pb/4.test, negatives: pb/4.negatives}
      - {train: pb/5.train, test: pb/5.test, negatives: pb/5.negatives}
      - {train: pb/6.train, test: pb/6.test, negatives: pb/6.negatives}
      - {train: pb/7.train, test: pb/7.test, negatives: pb/7.negatives}
      - {train: pb/8.train, test: pb/8.test, negatives: pb/8.negatives}
      - {train: pb/9.train, test: pb/9.test, negatives: pb/9.negatives}
      - {train: pb/10.train, test: pb/10.test, negatives: pb/10.negatives}
  - name: yeast
    splits:
      - {train: yeast/1.train, test: yeast/1.test, negatives: yeast/1.negatives}
      - {train: yeast/2.train, test: yeast/2.test, negatives: yeast/2.negatives}
      - {train: yeast/3.train, test: yeast/3.test, negatives: yeast/3.negatives}
      - {train: yeast/4.train, test: yeast/4.test, negatives: yeast/4.negatives}
      - {train: yeast/5.train, test: yeast/5.test, negatives: yeast/5.negatives}
      - {train: yeast/6.train, test: yeast/6.test, negatives: yeast/6.negatives}
      - {train: yeast/7.train, test: yeast/7.test, negatives: yeast/7.negatives}
      - {train: yeast/8.train, test: yeast/8.test, negatives: yeast/8.negatives}
      - {train: yeast/9.train, test: yeast/9.test, negatives: yeast/9.negatives}
      - {train: yeast/10.train, test: yeast/10.test, negatives: yeast/10.negatives}
  - name: celegans
    splits:
      - {train: celegans/1.train, test: celegans/1.test, negatives: celegans/1.negatives}
      - {train: celegans/2.train, test: celegans/2.test, negatives: celegans/2.negatives}
      - {train: celegans/3.train, test: celegans/3.test, negatives: celegans/3.negatives}
      - {train: celegans/4.train, test: celegans/4.test, negatives: celegans/4.negatives}
      - {train: celegans/5.train, test: celegans/5.test, negatives: celegans/5.negatives}
      - {train: celegans/6.train, test: celegans/6.test, negatives: celegans/6.negatives}
      - {train: celegans/7.train, test: celegans/7.test, negatives: celegans/7.negatives}
      - {train: celegans/8.train, test: celegans/8.test, negatives: celegans/8.negatives}
      - {train: celegans/9.train, test: celegans/9.test, negatives: celegans/9.negatives}
      - {train: celegans/10.train, test: celegans/10.test, negatives: celegans/10.negatives}
  - name: power
    splits:
      - {train: power/1.train, test: power/1.test, negatives: power/1.negatives}
      - {train: power/2.train, test: power/2.test, negatives: power/2.negatives}
      - {train: power/3.train, test: power/3.test, negatives: power/3.negatives}
      - {train: power/4.train, test: power/4.test, negatives: power/4.negatives}
      - {train: power/5.train, test: power/5.test, negatives: power/5.negatives}
      - {train: power/6.train, test: power/6.test, negatives: power/6.negatives}
      - {train: power/7.train, test: power/7.test, negatives: power/7.negatives}
      - {train: power/8.train, test: power/8.test, negatives: power/8.negatives}
      - {train: power/9.train, test: power/9.test, negatives: power/9.negatives}
      - {train: power/10.train, test: power/10.test, negatives: power/10.negatives}
  - name: router
    splits:
      - {train: router/1.train, test: router/1.test, negatives: router/1.negatives}
      - {train: router/2.train, test: router/2.test, negatives: router/2.negatives}
      - {train: router/3.train, test: router/3.test, negatives: router/3.negatives}
      - {train: router/4.train, test: router/4.test, negatives: router/4.negatives}
      - {train: router/5.train, test: router/5.test, negatives: router/5.negatives}
      - {train: router/6.train, test: router/6.test, negatives: router/6.negatives}
      - {train: router/7.train, test: router/7.test, negatives: router/7.negatives}
      - {train: router/8.train, test: router/8.test, negatives: router/8.negatives}
      - {train: router/9.train, test: router/9.test, negatives: router/9.negatives}
      - {train: router/10.train, test: router/10.test, negatives: router/10.negatives}
  - name: ecoli
    splits:
      - {train: ecoli/1.train, test: ecoli/1.test, negatives: ecoli/1.negatives}
      - {train: ecoli/2.train, test: ecoli/2.test, negatives: ecoli/2.negatives}
      - {train: ecoli/3.train, test: ecoli/3.test, negatives: ecoli/3.negatives}
      - {train: ecoli/4.train, test: ecoli/4.test, negatives: ecoli/4.negatives}
      - {train: ecoli/5.train, test: ecoli/5.test, negatives: ecoli/5.negatives}
      - {train: ecoli/6.train, test: ecoli/6.test, negatives: ecoli/6.negatives}
      - {train: ecoli/7.train, test: ecoli/7.test, negatives: ecoli/7.negatives}
      - {train: ecoli/8.train, test: ecoli/8.test, negatives: ecoli/8.negatives}
      - {train: ecoli/9.train, test: ecoli/9.test, negatives: ecoli/9.negatives}
      - {train: ecoli/10.train, test: ecoli/10.test, negatives: ecoli/10.negatives}
indices: [stack]
metrics: [auc]
