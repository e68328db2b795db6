#include "edge_values.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "cells.hpp"

namespace kith {

double WeightCells::read(std::string_view cell, const char* place) {
  if (bad_place_ != nullptr || is_missing(cell)) return 1;
  try {
    return cell_number(cell);
  } catch (const Error& error) {
    bad_place_ = place;
    cause_ = error.what();
    return 1;
  }
}

void WeightCells::append(const WeightCells& later) {
  if (bad_place_ == nullptr) *this = later;
}

void WeightCells::settle(Listing& listing, const Text& text, const ReadOptions& options) const {
  if (bad_place_ == nullptr) return;
  const Error error = text.error_at(bad_place_, "the weight is unreadable: " + cause_);
  if (!options.weight.empty()) throw Error(error);
  listing.listed.weights = {};
  listing.how.push_back(fmt::format("weights ignored ({})", error.what()));
}

void TimeCells::read(std::string_view cell, DayOrder order, const char* place) {
  const Time time = cell_time(cell, order);
  const char*& example = examples_.at(time.is_date ? 1 : 0);
  if (example == nullptr) example = place;
  dates_ += time.is_date ? 1 : 0;
  times_.push_back(time.value);
}

void TimeCells::append(const TimeCells& later) {
  times_.insert(times_.end(), later.times_.begin(), later.times_.end());
  dates_ += later.dates_;
  for (const int kind : {0, 1}) {
    if (examples_.at(kind) == nullptr) examples_.at(kind) = later.examples_.at(kind);
  }
}

Buffer<double> TimeCells::finish(const Text& text) const {
  if (dates_ == 0 || dates_ == times_.size()) return doubles_in_order(times_);
  throw text.error_at(std::max(examples_[0], examples_[1], std::less<>()),
                      "the times are numbers in some rows and dates in others; use one kind");
}

bool insists_on_times(const ReadOptions& options) {
  return options.needs_times || (!options.time.empty() && options.time != "none");
}

bool reads_times(const ReadOptions& options) {
  return options.time != "none" && (options.wants_times || insists_on_times(options));
}

}  // namespace kith
