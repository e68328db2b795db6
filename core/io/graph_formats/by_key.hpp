#pragma once

#include <kith/runtime/names.hpp>

#include <unordered_map>

namespace kith {

// A value for each key of a NameTable, which begins as T{}. It is for loops over all edges: the keys of text, and most
// numbers, are places in an array.
template <class T>
class ByKey {
 public:
  // Valid until the next call.
  T& operator[](NameTable::Key key) {
    const bool is_text = key >= NameTable::first_text;
    if (!is_text && key >= most_in_array) return of_large_numbers_[key];
    std::vector<T>& values = is_text ? of_text_ : of_numbers_;
    const std::size_t place = key % NameTable::first_text;
    if (place >= values.size()) values.resize(place + 1);
    return values[place];
  }

 private:
  static constexpr NameTable::Key most_in_array = 1U << 22U;

  std::vector<T> of_text_, of_numbers_;
  std::unordered_map<NameTable::Key, T> of_large_numbers_;
};

}  // namespace kith
