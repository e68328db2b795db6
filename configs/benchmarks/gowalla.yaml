# Check-ins on Gowalla (Cho, Myers and Leskovec 2011), on the split of Wang et al. 2019 that LightGCN uses.
# The repository jindeok/Turbo-CF has a copy. docs/accuracy.md gives the layout.
# It ranks what the default lists, so first put this in a folder of --data:
#   kith predict benchmarks/gowalla/train.csv.xz --bipartite --per-node 20 --out gowalla-top-20.csv
name: gowalla
datasets:
  - name: gowalla
    bipartite: true
    splits:
      - {train: benchmarks/gowalla/train.csv.xz, test: benchmarks/gowalla/test.csv.xz}
indices:
  - {scores: gowalla-top-20.csv, missing: last, label: default}
  - rp3
metrics: [recall@20/node, ndcg@20/node]
