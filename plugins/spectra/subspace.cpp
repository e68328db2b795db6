// Subspace iteration with a Chebyshev filter (Zhou and Saad 2007). Each round multiplies some vectors by a polynomial
// of the matrix that damps the small eigenvalues, and then takes the best eigenvectors within their span. It makes more
// products than Lanczos's method, but eight at a time and on several threads, and finds every copy of a repeated
// eigenvalue.
#include "subspace.hpp"

#include <kith/sdk/random.hpp>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace spectra {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;

constexpr double tolerance = 1e-10;  // of a residual, as a share of its eigenvalue
constexpr double most_growth = 1e5;  // of a vector in the filter; more would drown the others in rounding
constexpr double outlying = 2;       // times the filter's edge: such an eigenvalue would soon cause that growth
constexpr double least_gain = 10;    // in powers of e, for the last wanted vector in a filter of the longest degree
constexpr int most_rounds = 200, most_degree = 1 << 16;

class Iteration {
 public:
  Iteration(kith::Host host, const Squared& squared, Index count)
      : host_(host),
        squared_(squared),
        wanted_(count),
        spare_(subspace_size(count) - count),
        vectors_(panels_for(wanted_ + spare_), blank()),
        others_(vectors_),
        scratch_(host.threads()) {}

  Eigenpairs run() && {
    for (int round = 0; round < most_rounds && longest_ <= most_degree; ++round) {
      rotate_to_eigenvectors();
      const ArrayXd errors = find_errors();
      const Index settled = std::ranges::find_if(errors, [](double error) { return !(error <= 1); }) - errors.begin();
      if (settled == wanted_) {
        set_aside((values_.head(wanted_) > zero()).count());
        return std::move(found_);
      }
      const double edge = filter_edge();
      // An outlier's error would be magnified in all the others, so it has one more round than it needs.
      const Index outliers = (values_.head(std::min(settled, settled_before_)) > outlying * edge).count();
      set_aside(outliers);
      filter_all(errors, edge);
      wanted_ -= outliers;
      settled_before_ = settled - outliers;
    }
    throw kith::undefined("the eigenvalues lie too close together to be found; give another `rank`");
  }

 private:
  struct Scratch {
    Panel between, image;
  };

  Panel blank() const { return Panel(squared_.matrix.rows.size() * std::size_t{panel_width}, 0); }
  double greatest() const { return found_.values.empty() ? values_[0] : found_.values[0]; }
  double zero() const { return negligible * negligible * greatest(); }

  // The matrix, less what has been set aside.
  void apply(const Panel& from, Panel& to, unsigned thread) {
    host_.stop_if_cancelled();
    squared_.multiply(from, scratch_[thread].between, to, host_.vector_bits());
    project_away(found_.vectors, to, host_.vector_bits());
  }

  void transform(const MatrixXd& factors) {
    combine(host_, vectors_, factors, others_);
    vectors_.swap(others_);
    others_.resize(vectors_.size());
  }

  void draw_afresh(Index column) {
    for (double& value : column_of(vectors_, column)) value = random_.uniform() - 0.5;
  }

  // Returns factors that make the vectors orthonormal, once those are small enough to lose no digits. A vector that
  // adds nothing to those before it is replaced.
  MatrixXd make_independent() {
    for (;;) {
      host_.parallel_for(found_.vectors.empty() ? 0 : vectors_.size(), [&](std::uint64_t panel, unsigned /*thread*/) {
        for (int pass = 0; pass < 2; ++pass) project_away(found_.vectors, vectors_[panel], host_.vector_bits());
      });
      MatrixXd products = symmetric_products(host_, vectors_, vectors_);
      const Eigen::VectorXd scales = products.diagonal().cwiseMax(1e-200).cwiseSqrt().cwiseInverse();
      products = scales.asDiagonal() * products * scales.asDiagonal();
      Eigen::LLT<MatrixXd> cholesky(products);
      for (double shift = 1e-14; cholesky.info() != Eigen::Success; shift *= 10) {
        products.diagonal().array() += shift;
        cholesky.compute(products);
      }
      const MatrixXd inverse = cholesky.matrixU().solve(MatrixXd::Identity(products.rows(), products.cols()));
      if (!(inverse.cwiseAbs().maxCoeff() > 10)) return scales.asDiagonal() * inverse;
      transform(scales.asDiagonal() * inverse);
      for (Index column = 0; column < inverse.cols(); ++column) {
        if (inverse(column, column) > 10 * most_growth) draw_afresh(column);
      }
    }
  }

  void rotate_to_eigenvectors() {
    const MatrixXd factors = make_independent();
    host_.parallel_for(vectors_.size(),
                       [&](std::uint64_t panel, unsigned thread) { apply(vectors_[panel], others_[panel], thread); });
    const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(
        MatrixXd(factors.transpose() * symmetric_products(host_, vectors_, others_) * factors));
    const Index kept = panel_width * static_cast<Index>(panels_for(wanted_ + spare_));
    values_ = solver.eigenvalues().tail(kept).reverse().cwiseMax(0);
    transform(factors * MatrixXd(solver.eigenvectors().rightCols(kept).rowwise().reverse()));
  }

  // For each wanted vector, its residual over what that may be. Rounding sets a floor under the small ones.
  ArrayXd find_errors() {
    ArrayXd squares(values_.size());
    host_.parallel_for(panels_for(wanted_), [&](std::uint64_t panel, unsigned thread) {
      const Index first = panel_width * static_cast<Index>(panel);
      Panel& image = others_[panel];
      apply(vectors_[panel], image, thread);
      squares.segment<panel_width>(first) =
          mix(0, image, -values_.segment<panel_width>(first), vectors_[panel], 1, image, host_.vector_bits());
    });
    const ArrayXd values = values_.head(wanted_);
    const ArrayXd allowed = tolerance * values + 1e-14 * (greatest() * values).sqrt();
    return squares.head(wanted_).sqrt() / (values > zero()).select(allowed, zero());
  }

  void set_aside(Index count) {
    for (Index column = 0; column < count; ++column) {
      if (columns_in(found_.vectors) == std::ssize(found_.values)) found_.vectors.push_back(blank());
      column_of(found_.vectors, std::ssize(found_.values)) = column_of(vectors_, column);
      column_of(vectors_, column).setZero();
      found_.values.push_back(values_[column]);
    }
  }

  // The filter damps the eigenvalues from 0 to this. It stays clear of the wanted ones, even if the spare ones equal
  // them.
  double filter_edge() const {
    const double clear = 2 * values_[wanted_ - 1] / (1 + std::cosh(least_gain / longest_));
    return std::max(std::min(values_[values_.size() - 1], clear), zero());
  }

  // Each panel gets the degree that its vectors need, and the spare ones that of the last wanted.
  void filter_all(const ArrayXd& errors, double edge) {
    std::vector<int> degrees(vectors_.size(), 1);
    for (Index column = 0; column < wanted_; ++column) {
      if (errors[column] <= 1) continue;
      const double gain = std::acosh(std::max(2 * values_[column] / edge - 1, 1.0));
      const double needed = values_[column] > edge ? std::log(20 * errors[column]) / gain + 1 : 1;
      const auto degree = static_cast<int>(std::min<double>(longest_, needed));
      degrees[column / panel_width] = std::max(degrees[column / panel_width], degree);
    }
    std::ranges::fill(std::span(degrees).subspan(wanted_ / panel_width), std::ranges::max(degrees));
    host_.parallel_for(degrees.size(), [&](std::uint64_t task, unsigned thread) {
      const std::size_t panel = degrees.size() - 1 - task;  // the longest first
      degrees[panel] = filter(vectors_[panel], others_[panel], edge, degrees[panel], thread);
    });
    if (std::ranges::max(degrees) == longest_) longest_ *= 2;
  }

  // Returns the degree that it reached.
  int filter(Panel& current, Panel& previous, double edge, int degree, unsigned thread) {
    Panel& image = scratch_[thread].image;
    for (int step = 1;; ++step) {
      const double twice = step == 1 ? 1 : 2;
      apply(current, image, thread);
      const PanelRow squares =
          mix(2 * twice / edge, image, PanelRow::Constant(-twice), current, 1 - twice, previous, host_.vector_bits());
      current.swap(previous);
      if (step == degree || squares.maxCoeff() > most_growth * most_growth) return step;
    }
  }

  kith::Host host_;
  Squared squared_;
  kith::Random random_{1};
  Index wanted_, spare_;
  Index settled_before_ = 0;
  int longest_ = 16;  // the degree that a filter may have
  Eigenpairs found_;
  Panels vectors_, others_;
  ArrayXd values_;  // of `vectors_`, the greatest first
  std::vector<Scratch> scratch_;
};

}  // namespace

Index subspace_size(Index count) {
  return panel_width * static_cast<Index>(panels_for(count + std::max<Index>(16, count / 3)));
}

Eigenpairs iterate_subspace(kith::Host host, const Squared& squared, Index count) {
  const double rows = squared.matrix.rows.size();
  host.require_memory(8 * rows * static_cast<double>(2 * subspace_size(count) + count), "the eigenvectors");
  host.require_scratch(8 * panel_width * (rows + squared.transposed.rows.size()), "the eigenvectors");
  return Iteration(host, squared, count).run();
}

}  // namespace spectra
