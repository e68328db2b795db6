#pragma once

#include <kith/sdk/error.hpp>

#include <doctest/doctest.h>

#include <ostream>
#include <string>

namespace kith::test {

#ifdef __SANITIZE_ADDRESS__
inline constexpr bool is_sanitized = true;
#else
inline constexpr bool is_sanitized = false;
#endif
// For TEST_CASE("..." * slow()): under the sanitizers it would take minutes, and smaller tests run the same code.
inline doctest::skip slow() { return doctest::skip(is_sanitized); }

// The message of the Error that `body` throws.
template <class Body>
std::string error_of(Body&& body) {
  try {
    body();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

// For CHECK(text == Has{"part"}), which shows both when it fails.
struct Has {
  std::string part;

  friend bool operator==(const std::string& text, const Has& wanted) {
    return text.find(wanted.part) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Has& wanted) { return out << "..." << wanted.part << "..."; }
};

// The tolerance is relative, except around 0.
inline doctest::Approx near(double value, double tolerance = 1e-12) {
  return doctest::Approx(value).epsilon(tolerance).scale(value == 0 ? 1 : 0);
}

}  // namespace kith::test
