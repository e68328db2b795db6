// kith-bench JOB INDEX NETWORK [PAIRS] times one job of the C++ library, from reading its files, and prints its
// seconds. For `auc`, PAIRS is the test edges. `latency` prints the median and the 99th percentile of one node's top
// 10, in µs. With --in-memory, the time is from the rows in memory to the answer in memory.
#include <kith/kith.hpp>
#include <kith/runtime/stopwatch.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>
#include <chrono>
#include <iostream>

namespace {

template <class Job>
double seconds_for(const Job& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Every node once, in random order, so that no row finds the last one's data in the cache.
void print_latency(const kith::Predictor& predictor, std::vector<kith::Node> nodes) {
  kith::Random(1).shuffle(nodes);
  std::vector<double> times;
  times.reserve(nodes.size());
  for (const kith::Node x : nodes) times.push_back(1e6 * seconds_for([&] { predictor.top_for(x, 10); }));
  std::ranges::sort(times);
  std::cout << times[times.size() / 2] << " " << times[times.size() * 99 / 100] << "\n";
}

// Returns its seconds.
double do_job(const std::vector<std::string>& words, bool in_memory) {
  const kith::Stopwatch from_files;
  const std::string& index = words.at(2);
  kith::Listing listing = kith::read_listing(words.at(3), {}, {});
  const std::optional<kith::PairFile> listed =
      words.size() > 4 ? std::optional(kith::PairFile(words[4], {})) : std::nullopt;
  const kith::Stopwatch from_memory;
  // A program's own arrays would have to be copied.
  const kith::Network network = kith::build_network(in_memory ? listing.listed : std::move(listing.listed), {});
  std::vector<kith::Node> all(network.nodes->count());
  std::iota(all.begin(), all.end(), 0);
  if (words[1] == "latency") return print_latency({network, index}, all), 0;
  kith::Pairs pairs =
      listed && (words[1] == "auc" || words[1] == "score") ? listed->pairs_in(*network.nodes) : kith::Pairs();
  std::vector<kith::Prediction> kept;
  const auto keep = [&](std::span<const kith::Prediction> list) {
    if (in_memory) kept.append_range(list);
  };
  const std::map<std::string, std::function<void()>> jobs{
      {"auc",
       [&] {
         kith::evaluate({network.nodes, {network.nodes->count(), network.edges}, {std::move(pairs), {}}}, index,
                        {"auc"});
       }},
      {"holdout", [&] { kith::evaluate(kith::holdout_split(network, 0.1, false, 1), index, {"auc"}); }},
      {"top", [&] { kith::Predictor(network, index).top(1000); }},
      {"per-node", [&] { kith::Predictor(network, index).top_for_each(all, 10, keep); }},
      {"score", [&] { kith::Predictor(network, index).score(pairs); }}};
  jobs.at(words[1])();
  return (in_memory ? from_memory : from_files).seconds();
}

}  // namespace

int main(int count, char** words) {
  try {
    const bool in_memory = count > 1 && std::string_view(words[1]) == "--in-memory";
    const std::vector<std::string> rest(words + (in_memory ? 1 : 0), words + count);
    const double seconds = do_job(rest, in_memory);
    if (rest[1] != "latency") std::cout << seconds << "\n";
  } catch (const std::exception& error) {
    std::cerr << error.what()
              << "\nusage: kith-bench [--in-memory] auc|holdout|top|per-node|score|latency INDEX NETWORK [PAIRS]\n";
    return 1;
  }
}
