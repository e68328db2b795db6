// Which formulas a kernel takes. A fault here stops the build of the tests.
#include <kith/kernels/local_community.hpp>
#include <kith/kernels/matrix_inverse.hpp>
#include <kith/kernels/walks.hpp>
#include <kith/plugin.hpp>

namespace kith::hooks_test {

struct Weighted {
  static double through(Graph, Node);
};
struct WeightedByPoint {
  float through(const Graph&, Node) const;
};
struct WeightedGenerically {
  static double through(auto, auto);
};
struct Scaled {
  double scale(double, double, double) const;
};
struct Counting {
  static constexpr bool unweighted = true;
};
struct Misspelt {
  static double thru(Graph, Node);
};
class Hidden {
  static double through(Graph, Node);
};
struct WithoutGraph {
  static double through(Node);
};
struct NotConst {
  double through(Graph, Node);
};
struct ScaledByPaths {
  static double scale(double, double);
};
template <class... Parts>
struct All : Parts... {};

static_assert(NeighbourFormula<Weighted> && NeighbourFormula<WeightedByPoint> && NeighbourFormula<Scaled>);
static_assert(NeighbourFormula<All<Weighted, Scaled>> && NeighbourFormula<Counting> && HasThrough<WeightedGenerically>);
static_assert(!NeighbourFormula<Misspelt> && !NeighbourFormula<Hidden> && !NeighbourFormula<NotConst>);
static_assert(!NeighbourFormula<All<WithoutGraph, Scaled>> && !NeighbourFormula<All<Weighted, ScaledByPaths>>);

struct OfPair {
  double score(Graph, Node, Node) const;
};
struct OfDegrees {
  static double score(double, double);
};
static_assert(ScoresPairs<OfPair> && !ScoresPairs<OfDegrees> && ScoresDegrees<OfDegrees> && !ScoresDegrees<OfPair>);

struct WithTerm {
  static double term(double, double, double);
};
struct WithLengthFunction {
  unsigned length() const;
};
static_assert(CommunityFormula<WithTerm> && CommunityFormula<All<WithTerm, ScaledByPaths>>);
static_assert(!CommunityFormula<ScaledByPaths> && !CommunityFormula<All<WithTerm, Scaled>>);
static_assert(!CommunityFormula<All<WithTerm, WithLengthFunction>>);

struct Walking {
  Lengths lengths;
};
struct WithFactor {
  double offset;
  double (*factor)(double, double);
};
struct WithInfluence {
  Buffer<double> (*influence)(Host, Graph);
};
static_assert(WalkSumFormula<Walking> && WalkSumFormula<All<Walking, Weighted>> && !WalkSumFormula<Weighted>);
static_assert(!WalkSumFormula<All<Walking, WithoutGraph>> && !WalkSumFormula<All<Walking, WeightedByPoint>>);
static_assert(DegreeScaledFormula<All<Walking, WithFactor>> && !DegreeScaledFormula<All<Walking, WithInfluence>>);
static_assert(SuperposedFormula<All<Walking, WithInfluence>> && !SuperposedFormula<All<Walking, WithFactor>>);

struct WithMatrix {
  static double diagonal(Graph, Node);
  double edge;
};
struct OfEntry {
  double score(double, double, double) const;
};
struct CentredWithNothing {
  void centre();
};
static_assert(InverseFormula<WithMatrix> && InverseFormula<All<WithMatrix, OfEntry>> && !InverseFormula<OfEntry>);
static_assert(!InverseFormula<All<WithMatrix, OfDegrees>> && !InverseFormula<All<WithMatrix, CentredWithNothing>>);

struct OwnClass {
  void score_pairs(NoScratch&, std::span<const Pair>, PairScores) const;
};
struct Reaching {
  static Reach reach();
};
struct ReachingNotConst {
  Reach reach();
};
static_assert(detail::IndexClass<OwnClass> && detail::IndexClass<All<OwnClass, Reaching>>);
static_assert(!detail::IndexClass<Reaching> && !detail::IndexClass<All<OwnClass, ReachingNotConst>>);

}  // namespace kith::hooks_test
