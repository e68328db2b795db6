#include <kith/plugin.hpp>

#include <map>
#include <set>

#include "dense.hpp"
#include "oracles.hpp"

namespace kith::test {
namespace {

Matrix reg(const Dense& g, Point p) {
  return g.by_degrees([&](double x, double y) { return ratio(1, std::sqrt(x * y + p["smoothing"])); });
}

Matrix dfpa(const Dense& g, Point p) {
  return g.by_degrees(
      [&](double x, double y) { return ratio(std::max(x, y) + p["smoothing"], std::min(x, y) + p["smoothing"]); });
}

Matrix lw(const Dense& g, Point p) { return g.power(g.a, p.whole("k")) + g.power(g.a, p.whole("k") + 1); }

Matrix hem(const Dense& g, Point p) {
  const Matrix regular = reg(g, p);
  const Matrix different = dfpa(g, p);
  const Matrix walks = lw(g, p);
  return g.by_pair([&](auto x, auto y) {
    return std::pow(regular(x, y), p["alpha"]) * std::pow(different(x, y), 1 - p["alpha"]) *
           (walks(x, y) + p["smoothing"]);
  });
}

Matrix dhin(const Dense& g, Point p, double beta) {
  const auto gather = [&](const Vector& own) -> Vector {
    if (p.choice("aggregate") == "own") return own;
    return times(p.choice("aggregate") == "mean" ? g.transition() : g.a, own);
  };
  const Vector k = each(gather(g.k), [&](double value) { return std::pow(value, beta * p["power"]); });
  const Vector h = each(gather(g.h_index()), [&](double value) { return std::pow(value, (1 - beta) * p["power"]); });
  return g.superposed(k.cwiseProduct(h), 2, p.whole("t"));
}

Matrix by_common(const Dense& g, double (*score)(double common, double kx, double ky)) {
  const Matrix common = g.power(g.a, 2);
  return g.by_pair([&](auto x, auto y) { return common(x, y) == 0 ? 0 : score(common(x, y), g.k[x], g.k[y]); });
}

Matrix bayes(const Dense& g, double (*discount)(double k)) {
  const Vector closed = g.power(g.a, 3).diagonal() / 2;
  const double edges = g.k.sum() / 2;
  const double prior = (static_cast<double>(g.n * (g.n - 1)) / 2 - edges) / edges;
  Vector weight = Vector::Zero(g.n);
  for (Eigen::Index z = 0; z < g.n; ++z) {
    if (g.k[z] >= 2)
      weight[z] = std::log(prior * (closed[z] + 1) / (g.k[z] * (g.k[z] - 1) / 2 - closed[z] + 1)) / discount(g.k[z]);
  }
  return g.shared(weight);
}

// A path of two steps is written as one of three whose inner nodes are the same.
Matrix community(const Dense& g, unsigned length, double (*term)(double internal, double external, double k)) {
  return g.by_pair([&](Eigen::Index x, Eigen::Index y) {
    if (x == y || g.a(x, y) != 0) return 0.0;
    std::vector<std::pair<Node, Node>> paths;
    std::set<Node> inner;
    for (const Node u : g.lists[x]) {
      for (const Node v : g.lists[y]) {
        if (length == 2 ? u != v : g.a(u, v) == 0) continue;
        paths.emplace_back(u, v);
        inner.insert({u, v});
      }
    }
    const auto value = [&](Node z) {
      double internal = 0;
      for (const Node w : inner) internal += g.a(z, w);
      return term(internal, g.k[z] - internal - g.a(z, x) - g.a(z, y), g.k[z]);
    };
    double sum = 0;
    for (const auto& [u, v] : paths) sum += std::sqrt(value(u) * value(v));
    return sum;
  });
}

Matrix local_path(const Dense& g, double epsilon, unsigned order) {
  Matrix sum = Matrix::Zero(g.n, g.n);
  for (unsigned length = 2; length <= order; ++length) sum += std::pow(epsilon, length - 2) * g.power(g.a, length);
  return sum;
}

Matrix l3(const Dense& g, Point /*p*/) {
  const Vector damping = each(g.k, [](double k) { return ratio(1, std::sqrt(k)); });
  return times(g.shared(damping), damping.asDiagonal() * g.a);
}

Matrix geometric(const Dense& g, Point p, const Vector& first, const Vector& second, double power = 1) {
  return g.superposed(each(first.cwiseProduct(second), [=](double product) { return std::pow(product, power / 2); }), 2,
                      p.whole("t"));
}

Matrix katz(const Dense& g, double beta) { return inverse(g.identity() - beta * g.a); }

Matrix lo(const Dense& g, Point p) {
  const double power = p.has("degrees") ? p["degrees"] : 0;
  const Matrix scales = g.by_degrees(
      [&](double x, double y) { return std::pow((x + 1) * (y + 1) / std::pow(g.k.mean() + 1, 2), power); });
  const Matrix a = g.a.cwiseQuotient(scales);
  return times(inverse(g.power(a, 2) + g.identity() / p["alpha"]), g.power(a, 3)).cwiseProduct(scales);
}

Matrix lhn2(const Dense& g, Point p) {
  const double radius = g.radius();
  const Matrix walks = katz(g, p["phi"] / radius);
  return g.by_pair([&](auto x, auto y) { return ratio(g.k.sum() * radius * walks(x, y), g.k[x] * g.k[y]); });
}

Matrix rwr(const Dense& g, Point p) {
  const Matrix visits = (1 - p["c"]) * inverse(g.identity() - p["c"] * g.transition());
  return visits + visits.transpose();
}

Matrix by_pseudoinverse(const Dense& g, double (*score)(double xx, double yy, double xy)) {
  const Matrix walks = katz(g, 0.9 / g.radius());
  const Matrix together = g.by_pair([&](auto x, auto y) { return walks(x, y) == 0 ? 0 : 1; });
  const Vector sizes = together.rowwise().sum();
  const Matrix mean = g.by_pair([&](auto x, auto y) { return together(x, y) / sizes[x]; });
  const Matrix plus = inverse(g.laplacian() + mean) - mean;
  return g.by_pair([&](auto x, auto y) { return together(x, y) == 0 ? 0 : score(plus(x, x), plus(y, y), plus(x, y)); });
}

Matrix simrank(const Dense& g, Point p) {
  Matrix scores = g.identity();
  for (unsigned round = 0; round < p.whole("iterations"); ++round) {
    scores = p["c"] * times(times(g.transition(), scores), g.transition().transpose());
    scores.diagonal().setOnes();
  }
  return scores;
}

bool is_weighted(Point p) { return p.declares(weight_parameters[0]) && (p.has("weight") || p.has("half_life")); }

double adamic_adar(double k, Point p) { return is_weighted(p) ? ratio(1, std::log1p(k)) : k < 2 ? 0 : 1 / std::log(k); }

Matrix rp3(const Dense& g, Point p) {
  const auto damping = [&](double on_first, double on_second) -> Matrix {
    return g.by_pair([&](auto x, auto y) {
      const double power = g.first_side == 0 ? (on_first + on_second) / 2 : x < g.first_side ? on_first : on_second;
      return x == y ? ratio(g.k[x] == 0 ? 0 : 1, std::pow(g.k[x], power)) : 0;
    });
  };
  const Matrix step = times(damping(p["second"], p["first"]), g.a);
  const Matrix ends = damping(p["source"], p["target"]);
  return times(times(ends, times(g.a, times(step, step))), ends);
}

Matrix unit_rows(const Matrix& rows) {
  return Matrix::NullaryExpr(rows.rows(), rows.cols(),
                             [&](Eigen::Index x, Eigen::Index y) { return ratio(rows(x, y), rows.row(x).norm()); });
}

Matrix vectors(const Dense& g, Point p) {
  Matrix rows = p.choice("similarity") == "cosine" ? unit_rows(g.attributes) : g.attributes;
  const Matrix products = times(rows, rows.transpose());
  return g.by_pair([&](auto x, auto y) { return products(x % rows.rows(), y % rows.rows()); });
}

Matrix alike(const Dense& g, Point p) {
  Matrix rows = g.attributes;
  const Vector described = each(rows.cwiseAbs().rowwise().sum(), [](double sum) { return sum > 0 ? 1 : 0; });
  for (Eigen::Index column = 0; column < rows.cols() && p.choice("scaling") == "balanced"; ++column) {
    std::multiset<double> values(rows.col(column).begin(), rows.col(column).end());
    values.erase(0);
    const auto holders = static_cast<double>(values.size());
    if (2 * holders <= described.sum() || *values.begin() == *values.rbegin()) {
      rows.col(column) *= 1 + std::log((1 + described.sum()) / (1 + holders));
      continue;
    }
    rows.col(column) -= described * rows.col(column).sum() / described.sum();
    rows.col(column) *= std::sqrt(described.sum()) / rows.col(column).norm();
  }
  const Matrix step =
      g.by_pair([&](auto x, auto y) { return (x == y ? 1 : g.a(x, y)) / std::sqrt((g.k[x] + 1) * (g.k[y] + 1)); });
  rows = unit_rows(times(g.power(step, p.whole("steps")), unit_rows(rows)));
  return times(rows, rows.transpose());
}

using Oracle = Matrix (*)(const Dense&, Point);

const std::map<std::string, Oracle> oracles{
    {"cn", [](const Dense& g, Point) { return g.power(g.a, 2); }},
    {"pairwise_cn", [](const Dense& g, Point) { return g.power(g.a, 2); }},
    {"plain_c", [](const Dense& g, Point) { return g.by_degrees(std::plus<>()); }},
    {"aa", [](const Dense& g, Point p) { return g.shared(each(g.k, [p](double k) { return adamic_adar(k, p); })); }},
    {"ra", [](const Dense& g, Point) { return g.shared(each(g.k, [](double k) { return ratio(1, k); })); }},
    {"pa", [](const Dense& g, Point) { return g.by_degrees(std::multiplies<>()); }},
    {"reg", reg},
    {"dfpa", dfpa},
    {"lw", lw},
    {"hem", hem},
    {"srw", [](const Dense& g, Point p) { return g.superposed(g.k, 2, p.whole("t")); }},
    {"hin", [](const Dense& g, Point p) { return dhin(g, p, 0.5); }},
    {"dhin", [](const Dense& g, Point p) { return dhin(g, p, p["beta"]); }},
    {"salton", [](const Dense& g,
                  Point) { return by_common(g, [](double c, double x, double y) { return c / std::sqrt(x * y); }); }},
    {"jaccard",
     [](const Dense& g, Point) { return by_common(g, [](double c, double x, double y) { return c / (x + y - c); }); }},
    {"sorensen",
     [](const Dense& g, Point) { return by_common(g, [](double c, double x, double y) { return 2 * c / (x + y); }); }},
    {"hpi", [](const Dense& g,
               Point) { return by_common(g, [](double c, double x, double y) { return c / std::min(x, y); }); }},
    {"hdi", [](const Dense& g,
               Point) { return by_common(g, [](double c, double x, double y) { return c / std::max(x, y); }); }},
    {"lhn1",
     [](const Dense& g, Point) { return by_common(g, [](double c, double x, double y) { return c / x / y; }); }},
    {"lnbcn", [](const Dense& g, Point) { return bayes(g, [](double) { return 1.0; }); }},
    {"lnbaa", [](const Dense& g, Point) { return bayes(g, [](double k) { return std::log(k); }); }},
    {"lnbra", [](const Dense& g, Point) { return bayes(g, [](double k) { return k; }); }},
    {"car",
     [](const Dense& g, Point) -> Matrix {
       return g.power(g.a, 2).cwiseProduct(community(g, 2, [](double i, double, double) { return i / 2; }));
     }},
    {"cra", [](const Dense& g, Point) { return community(g, 2, [](double i, double, double k) { return i / k; }); }},
    {"ch",
     [](const Dense& g, Point p) {
       return community(g, p.whole("length"), [](double i, double e, double) { return (1 + i) / (1 + e); });
     }},
    {"ch3",
     [](const Dense& g, Point p) {
       return community(g, p.whole("length"), [](double, double e, double) { return 1 / (1 + e); });
     }},
    {"lp", [](const Dense& g, Point p) { return local_path(g, p["epsilon"], p.whole("order")); }},
    {"lpk", [](const Dense& g, Point p) { return local_path(g, 1, p.whole("k") + 1); }},
    {"l3", l3},
    {"rp3", rp3},
    {"alike", alike},
    {"vectors", vectors},
    {"lrw", [](const Dense& g, Point p) { return g.superposed(g.k, p.whole("t"), p.whole("t")); }},
    {"shi", [](const Dense& g, Point p) { return geometric(g, p, g.k, g.h_index()); }},
    {"hhi", [](const Dense& g, Point p) { return geometric(g, p, g.k, g.h_index(), p["power"]); }},
    {"dchi", [](const Dense& g, Point p) { return geometric(g, p, g.k, g.coreness()); }},
    {"hchi", [](const Dense& g, Point p) { return geometric(g, p, g.h_index(), g.coreness()); }},
    {"katz", [](const Dense& g, Point p) { return katz(g, p.has("beta") ? p["beta"] : p["damping"] / g.radius()); }},
    {"lo", lo},
    {"lhn2", lhn2},
    {"rwr", rwr},
    {"mfi", [](const Dense& g, Point) { return inverse(g.identity() + g.laplacian()); }},
    {"act",
     [](const Dense& g, Point) {
       return by_pseudoinverse(g, [](double xx, double yy, double xy) { return 1 / (xx + yy - 2 * xy); });
     }},
    {"cosplus",
     [](const Dense& g, Point) {
       return by_pseudoinverse(g, [](double xx, double yy, double xy) { return (1 + xy / std::sqrt(xx * yy)) / 2; });
     }},
    {"simrank", simrank},
};

// With the weights that the point asks for.
Dense dense_of(Graph graph, Point p) {
  Dense g(graph);
  const Edges edges = edges_of(graph);
  const std::span<const double> last_seen = graph.edge_times();
  for (std::size_t edge = 0; is_weighted(p) && edge < edges.size(); ++edge) {
    double weight = p.has("weight") ? std::pow(graph.edge_weights()[edge], p["weight"]) : 1;
    const auto later = std::ranges::count_if(last_seen, [&](double time) { return time > last_seen[edge]; });
    if (p.has("half_life"))
      weight *= std::pow(2, -static_cast<double>(later) / static_cast<double>(edges.size()) / p["half_life"]);
    g.a(edges[edge].source, edges[edge].target) = g.a(edges[edge].target, edges[edge].source) = weight;
  }
  g.k = g.a.rowwise().sum();
  return g;
}

Matrix via(const std::string& index, const Matrix& arcs, Point p) {
  const Matrix both = arcs + arcs.transpose();
  const Dense whole(is_weighted(p) ? both : Matrix(both.cwiseMin(1)));
  const std::string_view way = p.has("via") ? p.choice("via") : "any";
  const Dense of_x(way == "any" ? whole.a : way == "in" ? Matrix(arcs.transpose()) : arcs);
  const Dense of_y(way == "any" ? whole.a : way == "out" ? arcs : Matrix(arcs.transpose()));
  const Vector through = each(whole.k, [&](double k) {
    return index == "ra" ? ratio(1, k) : index == "aa" ? adamic_adar(k, p) : 1;
  });
  const Matrix sums = times(of_x.a, through.asDiagonal() * of_y.a.transpose());
  return whole.by_pair([&](auto x, auto y) {
    return ratio(sums(x, y), index == "jaccard"  ? of_x.k[x] + of_y.k[y] - sums(x, y)
                             : index == "salton" ? std::sqrt(of_x.k[x] * of_y.k[y])
                                                 : 1);
  });
}

// From senders to receivers.
Matrix directed_scores(const Spec& index, Graph graph, Point p) {
  const std::string name = index.plugin->name();
  const Dense g = dense_of(graph, p);
  const Eigen::Index n = g.first_side;
  const Matrix arcs = g.a.topRightCorner(n, n);
  if (name == "reciprocal") return arcs.transpose();
  if (p.declares(detail::via_parameter)) return via(name, arcs, p);
  if (name == "lp" || name == "lpk" || name == "lw") return oracles.at(name)(Dense(arcs), p);
  if (index.plugin->has_flag(KITH_DIRECTED)) return oracles.at(name)(g, p).topRightCorner(n, n);
  Pairs links;
  for (const auto [x, y] : edges_of(graph)) links.push_back({x, y - graph.first_side()});
  const OwnedGraph plain(graph.first_side(), EdgeList(links, {}));
  const Matrix scores = oracles.at(name)(Dense(plain.view().with_attributes(graph.attributes())), p);
  return Dense(arcs).by_pair([&](auto x, auto y) { return arcs(y, x) > 0 ? no_score : scores(x, y); });
}

}  // namespace

bool has_oracle(const std::string& index) { return oracles.contains(index) || index == "reciprocal"; }

std::vector<double> naive_scores(const Spec& index, Graph graph) {
  const Point point(index.plugin->parameters(), index.values.data());
  Matrix scores = Matrix::Zero(graph.nodes(), graph.nodes());
  if (graph.directed()) {
    const Matrix one_way = directed_scores(index, graph, point);
    scores.topRightCorner(one_way.rows(), one_way.rows()) = one_way;
    scores.bottomLeftCorner(one_way.rows(), one_way.rows()) = one_way.transpose();
  } else {
    scores = oracles.at(index.plugin->name())(dense_of(graph, point), point);
  }
  return {scores.data(), scores.data() + scores.size()};
}

}  // namespace kith::test
