#include "naive_bayes.hpp"

struct BayesAa {
  static constexpr kith::About about{.name = "lnbaa",
                                     .summary = "local naive Bayes aa: neighbours that close triangles count more",
                                     .formula = "Σ w(z) / ln k(z) over common neighbours z; w as in lnbcn",
                                     .source = naive_bayes_paper,
                                     .cost = "two-step paths"};
  BayesAa(kith::Graph graph, kith::Point /*point*/, kith::Host host) : model(host, graph) {}
  double through(kith::Graph graph, kith::Node z) const { return model.log_odds(graph, z) / std::log(graph.degree(z)); }

  NaiveBayes model;
};

KITH_EXPORT(kith::CommonNeighbourSum<BayesAa>)
