#pragma once

#include "bytes/source.hpp"
#include "times.hpp"

namespace kith {

// The weights of a file's edges, cell by cell. One that cannot be read spoils them all.
class WeightCells {
 public:
  // An empty cell counts 1. `place` is where the file has it.
  double read(std::string_view cell, const char* place);
  void append(const WeightCells& later);
  // If one was bad, it throws for weights that an option has named, and otherwise takes them out with a note.
  void settle(Listing& listing, const Text& text, const ReadOptions& options) const;

 private:
  const char* bad_place_ = nullptr;
  std::string cause_;
};

// Likewise their times.
class TimeCells {
 public:
  // Throws if it is no time.
  void read(std::string_view cell, DayOrder order, const char* place);
  // For a reader that has found a whole number by itself.
  void add(long double number) { times_.push_back(number); }
  void append(const TimeCells& later);
  std::size_t size() const { return times_.size(); }
  // Throws if some are dates and some are not.
  Buffer<double> finish(const Text& text) const;

 private:
  std::vector<long double> times_;
  std::size_t dates_ = 0;
  std::array<const char*, 2> examples_{};  // a number's place, and a date's
};

// Whether the options ask for times, by name or because a split needs them, so that bad ones are an error.
bool insists_on_times(const ReadOptions& options);
bool reads_times(const ReadOptions& options);

}  // namespace kith
