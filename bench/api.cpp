// kith-bench JOB INDEX NETWORK [PAIRS] times one job of the C++ library, from reading its files, and prints its
// seconds. For `auc`, PAIRS is the test edges. `latency` prints the median and the 99th percentile of one node's top
// 10, in µs.
#include <kith/kith.hpp>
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

void do_job(const std::vector<std::string>& words) {
  const std::string& index = words.at(2);
  const kith::Network network = kith::read_network(words.at(3)).network;
  std::vector<kith::Node> all(network.nodes->count());
  std::iota(all.begin(), all.end(), 0);
  if (words[1] == "latency") return print_latency({network, index}, all);
  kith::Pairs pairs = words.size() > 4 ? kith::PairFile(words[4], {}).pairs_in(*network.nodes) : kith::Pairs();
  const std::map<std::string, std::function<void()>> jobs{
      {"auc",
       [&] {
         kith::evaluate({network.nodes, {network.nodes->count(), network.edges}, {std::move(pairs), {}}}, index,
                        {"auc"});
       }},
      {"top", [&] { kith::Predictor(network, index).top(1000); }},
      {"per-node", [&] { kith::Predictor(network, index).top_for_each(all, 10, [](auto /*list*/) {}); }},
      {"score", [&] { kith::Predictor(network, index).score(pairs); }}};
  jobs.at(words[1])();
}

}  // namespace

int main(int count, char** words) {
  try {
    const double seconds = seconds_for([&] { do_job({words, words + count}); });
    if (std::string_view(words[1]) != "latency") std::cout << seconds << "\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\nusage: kith-bench auc|top|per-node|score|latency INDEX NETWORK [PAIRS]\n";
    return 1;
  }
}
