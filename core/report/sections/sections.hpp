// The parts of a report. One that has nothing to show has no blocks.
#pragma once

#include "analysis/analysis.hpp"
#include "document/document.hpp"

namespace kith::report {

// These keep a report small, however large the run.
inline constexpr std::size_t most_labels = 100, most_cases = 60, most_panels = 24;

Section answer_section(const Analysis& analysis);
Section networks_section(const Results& results);
Section metric_section(const Analysis& analysis, std::size_t metric);
Section gaps_section(const Results& results);
Section curves_section(const Analysis& analysis);
Section sweeps_section(const Analysis& analysis);
Section diagnostics_section(const Results& results);
Section time_section(const Results& results);
Section protocol_section(const Analysis& analysis);

// Wording that they share.

// "a, b and c", or "a, b and 7 more".
std::string listed(std::vector<std::string> items, std::size_t most = 5);
std::string names_of(const Results& results, std::span<const std::size_t> labels);
// Three significant digits, or the whole number.
std::string rounded(double value);
// To four decimals, where that suits the size of `beside`: the mean that goes with a deviation, or the value itself.
std::string measured(double value, std::optional<double> beside = {});
// With a † if its point was picked on the test edges.
std::string marked_name(const Results& results, std::size_t label);
// A sentence that begins with a space, or nothing if none of them has a †.
std::string key_to_dagger(const Results& results, std::span<const std::size_t> labels);
// "0.012" or "< 0.001".
std::string p_text(double p);
// A sentence that begins with a space, or nothing if all were shown.
std::string omission(std::size_t shown, std::size_t all, std::string_view things, std::string_view file);

}  // namespace kith::report
