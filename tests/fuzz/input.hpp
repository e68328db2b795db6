#pragma once

#include <kith/io/files.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace kith::fuzz {

// Small enough that a claim of many nodes is refused, and not slow.
inline Resources small_resources() { return {.threads = 1, .memory = 4'000'000}; }

// The input as a file in memory.
inline std::filesystem::path as_file(std::string_view bytes) {
  static const int descriptor = memfd_create("input", 0);
  if (ftruncate(descriptor, 0) != 0 || lseek(descriptor, 0, SEEK_SET) != 0) std::abort();
  write_fully(descriptor, bytes, "the input");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

// An Error is the right answer to bad input; any other exception is a finding.
template <class Body>
void allow_refusal(Body&& body) {
  try {
    body();
  } catch (const Error&) {
    // Bad input may be refused.
  }
}

}  // namespace kith::fuzz
