#include <kith/runtime.hpp>
#include <kith/runtime/executor.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <barrier>
#include <cmath>
#include <future>
#include <thread>

#include "support/networks.hpp"
#include "support/oracles.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// Threads that stand for processes.
class ThreadExecutor : public DistributedExecutor {
 public:
  struct Shared {
    explicit Shared(unsigned processes) : meeting(processes), posted(processes) {}

    std::barrier<> meeting;
    std::vector<std::vector<std::uint64_t>> posted;
  };

  ThreadExecutor(unsigned process, Shared& shared)
      : DistributedExecutor(process, static_cast<unsigned>(shared.posted.size())), shared_(shared) {}

 private:
  void sum_over_processes(std::span<std::uint64_t> numbers) override {
    shared_.posted[process()].assign(numbers.begin(), numbers.end());
    shared_.meeting.arrive_and_wait();
    std::ranges::fill(numbers, 0);
    for (const auto& other : shared_.posted) std::ranges::transform(numbers, other, numbers.begin(), std::plus<>());
    shared_.meeting.arrive_and_wait();
  }

  Shared& shared_;
};

// Returns what `work` returns in each.
std::vector<std::string> in_processes(unsigned size, const std::function<std::string(const Resources&)>& work) {
  ThreadExecutor::Shared shared(size);
  const auto member = [&](unsigned process) {
    ThreadExecutor executor(process, shared);
    return work({.threads = 1, .executor = &executor});
  };
  std::vector<std::future<std::string>> members(size);
  for (unsigned place = 0; place < size; ++place) members[place] = std::async(std::launch::async, member, place);
  std::vector<std::string> found(size);
  for (unsigned place = 0; place < size; ++place) found[place] = members[place].get();
  return found;
}

}  // namespace

TEST_CASE("several processes all get what one process gets, errors too") {
  const Network network = generate("ba nodes=300");
  const Split split = holdout_split(network, 0.2, false, 1);
  const auto work = [&](const Resources& resources) {
    std::string found;
    const auto note = [&](std::span<const Prediction> list) {
      for (const auto& [pair, score] : list) found += network.nodes->describe(pair) + format_number(score);
    };
    for (const std::string_view text : {"ra", "pa", "hem", "katz", "moody mood=nan"}) {
      const Spec spec = parse_spec(catalogue(), Kind::index, text);
      rank_sweep(
          *spec.plugin, {&spec.values, 1}, split, resources, 1,
          [&](std::size_t /*point*/, const ExactRanking& ranking) { found += counts_of(ranking); },
          [&](std::size_t /*point*/, const Error& error) { found += error.what(); });
      if (text.starts_with("moody")) continue;
      const Predictor predictor(network, text, {.resources = resources});
      note(predictor.top(50));
      predictor.top_for_each(std::vector<Node>{7, 3, 250}, 4, note);
    }
    return found;
  };
  const std::string alone = work({});
  CHECK(alone == Has{"as NaN"});
  CHECK((in_processes(3, work) == std::vector(3, alone)));
}

TEST_CASE("processes gather their items in order, claim each task once, and notice when they disagree") {
  const std::vector<std::string> found = in_processes(3, [](const Resources& resources) {
    Executor& executor = *resources.executor;
    std::string claimed;
    for (const char task : std::string("abcde")) claimed += executor.claim_next() ? std::string(1, task) : "";
    executor.require_agreement("the same");
    const std::string all = executor.gather(claimed);
    return all + ": " + error_of([&] { executor.require_agreement(claimed); });
  });
  for (const std::string& each : found) CHECK(each == Has{"adbec: the processes disagree"});
}

TEST_CASE("cancelling one call of a shared predictor stops that call alone") {
  std::atomic<bool> cancel = false;
  std::atomic<bool> cancels = true;
  Setup setup;
  setup.plugins.add_index({"cancelling", [&](Graph, Node x, Node y) {
                             cancel = cancel || cancels;
                             return x + y;
                           }});
  // One row of so many nodes is scored in several pieces.
  const Predictor shared(generate("ws nodes=9000"), "cancelling", setup);
  const Predictor own = shared.with({.cancel = &cancel});
  CHECK(error_of([&] { own.top_for(0, 1); }) == "interrupted");
  cancel = false;
  CHECK(error_of([&] { own.top_of(std::vector<Node>{0}, 1); }) == "interrupted");
  CHECK(shared.top_for(4000, 1).at(0).pair == Pair{4000, 8999});
  cancel = cancels = false;
  CHECK(own.top_of(std::vector<Node>{4000}, 1).at(0).pair == Pair{4000, 8999});
}

TEST_CASE("an estimate samples the work, and counts the rest") {
  const Split split = holdout_split(generate("ws nodes=4000"), 0.001, false, 1);
  std::atomic<std::uint64_t> calls = 0;
  Setup setup;
  setup.plugins.add_index({"slow", [&](Graph, Node, Node) {
                             ++calls;
                             for (const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(1);
                                  std::chrono::steady_clock::now() < end;)
                               continue;
                             return 1;
                           }});
  const Estimate found = estimate({.threads = 1}, [&](const Resources& resources) {
    evaluate(split, "slow", {"auc"}, {setup.plugins, resources});
  });
  CHECK(calls < split.non_edges() / 10);
  CHECK(found.seconds > 4);  // 8 million pairs, of a microsecond or more
  CHECK(found.bytes > 16 * 16'000);
}

TEST_CASE("a long factorisation is announced before it starts, and an estimate does not start it") {
  const Network network = generate("er nodes=30000 edges=150000");
  std::atomic<bool> cancel = false;
  std::string forecast;
  const Resources resources{
      .threads = 1, .memory = 100'000'000'000, .cancel = &cancel, .forecast = [&](const std::string& line) {
        forecast = line;
        cancel = true;
      }};
  const auto prepare = [&](const Resources& with) { Predictor(network, "mfi", {.resources = with}); };
  CHECK(estimate(resources, prepare).bytes > 1e9);
  CHECK(error_of([&] { prepare(resources); }) == "interrupted");
  CHECK(forecast == Has{"factoring the matrix takes about"});
}

TEST_CASE("the standard error of a sample is the spread of many samples") {
  Split split = holdout_split(generate("ba nodes=400"), 0.2, false, 1);
  const Metric auc(catalogue(), "auc");
  constexpr int samples = 100;
  double sum = 0;
  double squares = 0;
  double said = 0;
  for (std::uint64_t seed = 0; seed < samples; ++seed) {
    split.negatives = sample_negatives(split, 1000, Sampling::uniform, seed);
    const ExactRanking ranking = ranking_of("pa", split, {.threads = 1});
    sum += auc.measure(ranking);
    squares += std::pow(auc.measure(ranking), 2);
    said += auc.standard_error(ranking, split.non_edges()) / samples;
    CHECK(auc.standard_error(ranking, 1000) == 0);
  }
  CHECK(said / std::sqrt((squares - sum * sum / samples) / (samples - 1)) == near(1, 0.12));
}
