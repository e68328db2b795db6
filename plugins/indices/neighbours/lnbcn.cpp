#include "naive_bayes.hpp"

struct BayesCn {
  static constexpr kith::About about{.name = "lnbcn",
                                     .summary = "local naive Bayes cn: neighbours that close triangles count more",
                                     .formula =
                                         "Σ w(z) over common neighbours z; w: the log odds that two neighbours of z "
                                         "are linked, over the network's odds",
                                     .source = naive_bayes_paper,
                                     .cost = "two-step paths"};
  BayesCn(kith::Graph graph, kith::Point /*point*/, kith::Host host) : model(host, graph) {}
  double through(kith::Graph graph, kith::Node z) const { return model.log_odds(graph, z); }

  NaiveBayes model;
};

KITH_EXPORT(kith::CommonNeighbourSum<BayesCn>)
