#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "checks.hpp"

namespace kith::cli {
namespace {

Network generate_with(const Subject& subject, const Values& values, unsigned threads) {
  subject.doing("generating" + with_point(subject.plugin, values));
  return generate({&subject.plugin, values}, 1, subject.resources.with_threads(threads));
}

std::string check_edges(const Subject& subject) {
  const Network network = generate_with(subject, subject.plugin.defaults(), 1);
  return counted(network.nodes->count(), "node") + ", " + counted(network.edges.size(), "edge");
}

std::string check_generator_threads(const Subject& subject) {
  const Edges alone = generate_with(subject, subject.plugin.defaults(), 1).edges;
  for (const unsigned threads : {1, 3}) {
    if (generate_with(subject, subject.plugin.defaults(), threads).edges == alone) continue;
    throw failure("one seed gives different networks; take all randomness from the host's seed, in a fixed order");
  }
  return "";
}

std::string check_generator_ranges(const Subject& subject) {
  for (const Values& point : ends_of_ranges(subject.plugin, subject.plugin.defaults()))
    unless_declined([&] { generate_with(subject, point, 1); });
  return "";
}

std::string time_generator(const Subject& subject) {
  std::size_t edges = 0;
  const double seconds = seconds_for(
      [&] { edges = generate_with(subject, subject.plugin.defaults(), subject.resources.threads).edges.size(); });
  return fmt::format("makes {} in {:.2f} ms", counted(edges, "edge"), 1000 * seconds);
}

}  // namespace

std::span<const Check> generator_checks() {
  static constexpr std::array checks{Check{"edges", check_edges}, Check{"threads", check_generator_threads},
                                     Check{"ranges", check_generator_ranges}, Check{"speed", time_generator}};
  return checks;
}

}  // namespace kith::cli
