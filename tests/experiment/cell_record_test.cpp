#include "../../core/experiment/cache/cell_record.hpp"

#include <bit>
#include <cmath>
#include <limits>

#include "support/checks.hpp"

using namespace kith;

namespace {

CellRecord cell_with(double value, const std::string& text) {
  CellRecord cell{"key", "sweep", value};
  cell.measurements = {{text, {Outcome::Status::skipped, value, text, -value}}};
  cell.details = {std::vector(curve_points, CurvePoint{0.1F, 1e-30F}), {{text, value}}};
  cell.dependencies = {{text, "hash"}};
  return cell;
}

}  // namespace

TEST_CASE("a cached cell keeps every bit of its numbers and every byte of its names") {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  const std::string text("caf\xE9 \"\n\0 \xC3\xA9", 11);
  for (const double value : {0.1 + 0.2, -0.0, 5e-324, HUGE_VAL, std::numeric_limits<double>::quiet_NaN()}) {
    const std::string line = line_of(cell_with(value, text));
    CHECK(line.find('\n') == line.size() - 1);
    const CellRecord cell = cell_of(line).value();
    const Outcome& outcome = cell.measurements.at(0).outcome;
    CHECK(outcome.status == Outcome::Status::skipped);
    CHECK(bits(outcome.value) == bits(value));
    CHECK(bits(outcome.standard_error) == bits(-value));
    CHECK(bits(cell.details.diagnostics.at(0).value) == bits(value));
    CHECK(cell.details.curve.at(curve_points - 1).precision == 1e-30F);
    for (const std::string& name :
         {cell.measurements[0].metric, outcome.reason, cell.details.diagnostics[0].name, cell.dependencies.at(0).index})
      CHECK(name == text);
  }
}

TEST_CASE("a cached cell that is cut or changed at any byte is refused") {
  const std::string line = line_of(cell_with(0.5, "two\nlines"));
  REQUIRE(cell_of(line).has_value());
  std::size_t taken = 0;
  for (std::size_t place = 0; place < line.size(); ++place) {
    std::string changed = line;
    changed[place] ^= 1;
    taken += cell_of(changed) || cell_of(line.substr(0, place)) ? 1 : 0;
  }
  CHECK(taken == 0);
}
