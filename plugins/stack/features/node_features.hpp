#pragma once

#include <string>

#include "forms.hpp"

namespace stack {

// What a pair's score should know of each of its ends.
class NodeFeatures {
 public:
  NodeFeatures(Threads threads, const Forms& forms, const Scope& scope);

  // The degree is first.
  const std::vector<std::string>& names() const { return names_; }
  const float* of(kith::Node x) const { return &values_[x * names_.size()]; }
  // Each node's likeness² to all the others, in Form::plain or Form::sides.
  std::span<const float> all_squares(Form form) const { return form == Form::plain ? plain_squares_ : sides_squares_; }

 private:
  std::vector<std::string> names_;
  kith::Buffer<float> values_;  // node by node
  std::vector<float> plain_squares_, sides_squares_;
};

}  // namespace stack
