#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "checks.hpp"

namespace kith::conformance {
namespace {

Network generate_with(const Subject& subject, const Values& values, unsigned threads) {
  subject.announce("generating" + with_point(subject.plugin, values));
  return generate({&subject.plugin, values}, 1, subject.resources.with_threads(threads));
}

void check_edges(const Subject& subject) {
  const Network network = generate_with(subject, subject.plugin.defaults(), 1);
  subject.detail = counted(network.nodes->count(), "node") + ", " + counted(network.edges.size(), "edge");
}

void check_generator_threads(const Subject& subject) {
  const EdgeList alone = generate_with(subject, subject.plugin.defaults(), 1).edges;
  for (const unsigned threads : {1, 3}) {
    if (generate_with(subject, subject.plugin.defaults(), threads).edges == alone) continue;
    throw failure("one seed gives different networks; take all randomness from the host's seed, in a fixed order");
  }
}

void check_generator_ranges(const Subject& subject) {
  at_ends_of_ranges(subject.plugin, [&](const Values& point) { generate_with(subject, point, 1); });
}

void time_generator(const Subject& subject) {
  std::size_t edges = 0;
  const double seconds = seconds_for(
      [&] { edges = generate_with(subject, subject.plugin.defaults(), subject.resources.threads).edges.size(); });
  subject.detail = fmt::format("makes {} in {:.2f} ms", counted(edges, "edge"), 1000 * seconds);
}

}  // namespace

std::vector<Check> generator_checks() {
  return {{"edges", check_edges},
          {"threads", check_generator_threads},
          {"ranges", check_generator_ranges},
          {"speed", time_generator}};
}

}  // namespace kith::conformance
