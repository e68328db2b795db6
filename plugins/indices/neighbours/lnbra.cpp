#include "naive_bayes.hpp"

struct BayesRa {
  static constexpr kith::About about{.name = "lnbra",
                                     .summary = "local naive Bayes ra: neighbours that close triangles count more",
                                     .formula = "Σ w(z) / k(z) over common neighbours z; w as in lnbcn",
                                     .source = naive_bayes_paper,
                                     .cost = "two-step paths"};
  BayesRa(kith::Graph graph, kith::Point /*point*/, kith::Host host) : model(host, graph) {}
  double through(kith::Graph graph, kith::Node z) const { return model.log_odds(graph, z) / graph.degree(z); }

  NaiveBayes model;
};

KITH_EXPORT(kith::CommonNeighbourSum<BayesRa>)
