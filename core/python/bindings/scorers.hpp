// The forms in which an index that is written in Python gives its scores.
#pragma once

#include <kith/sdk/index.hpp>

#include "bindings.hpp"

namespace kith::python {

// Its calls come without the GIL, from any thread. It is made and destroyed with the GIL.
class Scorer {
 public:
  virtual ~Scorer() = default;

  virtual Reach reach() const { return {}; }
  virtual void score_pairs(std::span<const Pair> pairs, double* scores) const = 0;
  virtual void score_rows(const Rows& rows) const = 0;
};

// `form` is a tuple of one of these kinds:
//   ("sparse", offsets, columns, values)   a symmetric matrix, whose rows may be in any order
//   ("vectors", matrix)                    a row for each node
//   ("functions", of_pairs, of_rows)       of_pairs(pairs), and of_rows(sources, first target, end of the targets)
std::unique_ptr<Scorer> scorer_for(const nb::tuple& form, Host host, Graph graph);

// Of a sparse matrix, up to rounding.
bool is_symmetric(const Array<std::uint64_t>& offsets, const Array<Node>& columns, const Array<double>& values);

// Runs `work` with the GIL, and turns Python's exceptions into Kith's.
template <class Work>
void in_python(const Work& work) {
  const nb::gil_scoped_acquire held;
  try {
    work();
  } catch (const nb::python_error& thrown) {
    if (thrown.matches(PyExc_KeyboardInterrupt)) throw cancellation();
    throw Error(thrown.matches(PyExc_MemoryError) ? KITH_NO_MEMORY : KITH_FAILED, nb::str(thrown.value()).c_str());
  }
}

}  // namespace kith::python
