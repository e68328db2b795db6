// Reads the input as an experiment file, and as a spec and a size.
#include <kith/experiment/experiment.hpp>
#include <kith/runtime/text.hpp>

#include "input.hpp"

using namespace kith;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static Catalogue catalogue;
  const std::string_view text(data, size);
  if (lower_case(text).find("include") != std::string::npos)
    return 0;  // it would open whatever path the fuzzer made up
  fuzz::allow_refusal([&] { cases_of(load_experiment(fuzz::as_file(text), catalogue)); });
  fuzz::allow_refusal([&] { parse_spec(catalogue, Kind::index, text); });
  fuzz::allow_refusal([&] { parse_bytes(text); });
  return 0;
}
