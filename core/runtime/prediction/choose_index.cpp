#include <kith/detail/costs.hpp>
#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/errors.hpp>
#include <kith/runtime/past.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <numeric>

#include "trial.hpp"
#include "trial_plan.hpp"

namespace kith {
namespace {

constexpr unsigned most_forecasts = 3;  // earlier ones would say less about the present
constexpr std::size_t fewest_edges_to_try = 5, fewest_edges_to_learn = 100;

std::vector<Node> sample_of_nodes(const Network& network, const Request& request, std::size_t count, Random& random) {
  std::vector<Node> nodes(request.nodes.begin(), request.nodes.end());
  if (nodes.empty()) {
    nodes.resize(network.nodes->distinct());
    std::iota(nodes.begin(), nodes.end(), 0);
  }
  random.shuffle(nodes);
  nodes.resize(count);
  return nodes;
}

bool lists_anything(const Network& network, const Spec& spec, const Request& request, const Setup& setup) {
  const Predictor predictor(network, spec, setup);
  return !(request.nodes.empty() ? predictor.top(1, request.excluded)
                                 : predictor.top_of(request.nodes, 1, request.excluded))
              .empty();
}

Contender contender_of(Catalogue& catalogue, std::span<const std::string_view> fields) {
  const std::string_view work = trimmed(fields[1]);
  return {parse_spec(catalogue, Kind::index, fields[0]), static_cast<unsigned>(parse_number(work).value_or(0)),
          parse_number(trimmed(fields[2])).value_or(1),
          work == "learning" ? Contender::Work::learning
          : work == "solve"  ? Contender::Work::solve
          : work == "pairs"  ? Contender::Work::all_pairs
                             : Contender::Work::paths,
          fields.size() > 3 ? std::string(trimmed(fields[3])) : ""};
}

// Whether learning itself fits the budget is for the index to say, when it is prepared.
bool try_learning(const Network& network, const Contender& learner, const Request& request, Choice& choice) {
  const Plugin& plugin = *learner.spec.plugin;
  if (network.edges.size() < fewest_edges_to_learn) {
    choice.why_not_learning = fmt::format("{} needs {} edges", plugin.name(), fewest_edges_to_learn);
    return false;
  }
  if (const double seconds = seconds_to_rerank(network, request); seconds > choice.budget) {
    choice.why_not_learning =
        fmt::format("{} needs a budget of {:.3g} s for so many rows", plugin.name(), 1.01 * seconds);
    return false;
  }
  choice.spec = learner.spec;
  choice.spec.values[plugin.parameter("missing")] = request.missing;
  choice.spec.values[plugin.parameter("budget")] = choice.budget;
  Past(network, request.period()).for_periods([&](const Split& /*split*/) { return !(choice.is_forecast = true); });
  return choice.learns = true;
}

std::vector<TrialRecord> run_trial(const Network& network, const TrialPlan& plan, const Request& request,
                                   Choice& choice, std::uint64_t seed, const Resources& resources,
                                   const Resources& trial_resources) {
  std::vector<Split> forecasts;
  Past(network, request.period()).for_periods([&](Split& split) {
    forecasts.push_back(std::move(split));
    return forecasts.size() < std::min(plan.rounds, most_forecasts);
  });
  choice.is_forecast = !forecasts.empty();
  const std::size_t rounds = network.edges.size() < fewest_edges_to_try ? 0
                             : choice.is_forecast                       ? forecasts.size()
                                                                        : plan.rounds;
  std::vector<TrialRecord> records(plan.specs.size());
  Random random(derive_seed(seed, "auto"));
  const std::uint64_t shuffle = random.next();
  for (unsigned round = 0; round < rounds; ++round) {
    Split split = choice.is_forecast ? std::move(forecasts[round]) : kfold_split(network, round, trial_folds, shuffle);
    if (split.test.empty()) continue;
    choice.held_out += split.test.size();
    const std::vector<Node> sample =
        request.per_node ? sample_of_nodes(network, request, plan.nodes_asked, random) : std::vector<Node>();
    Request asked = request;
    if (request.per_node) asked.nodes = sample;
    const TrialRound trial(std::move(split), choice.is_forecast, asked, trial_resources);
    for (std::size_t i = 0; i < records.size(); ++i) {
      // Such as an index of weights, where some are negative.
      const std::optional<Error> error = error_from([&] { records[i] += trial.measure(plan.specs[i], seed); });
      if (error && error->status() != KITH_UNDEFINED) throw Error(*error);
      records[i].is_refused |= error.has_value();
      if (resources.progress)
        resources.progress(static_cast<double>(round * records.size() + i + 1) /
                           static_cast<double>(rounds * records.size()));
    }
  }
  return records;
}

}  // namespace

std::vector<Contender> default_contenders(Catalogue& catalogue) {
  const std::filesystem::path path = installed_folder() / "auto.txt";
  std::ifstream file(path);
  std::vector<Contender> contenders;
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> fields = words(line, "|");
    // One missing plugin must break nothing else.
    if (fields.size() >= 3 && line[0] != '#')
      error_from([&] { contenders.push_back(contender_of(catalogue, fields)); });
  }
  if (contenders.empty()) throw invalid(path.string() + " names no index that loads; reinstall Kith, or give --index");
  return contenders;
}

Choice choose_index(const Network& network, std::span<const Contender> contenders, Request request, std::uint64_t seed,
                    const Resources& resources) {
  if (!(request.missing > 0 && request.missing <= 0.5))
    throw invalid(
        fmt::format("{} of the links cannot be missing; give a share above 0 and up to 0.5", request.missing));
  const auto edges = static_cast<double>(network.edges.size());
  const double candidates = std::max(static_cast<double>(network.nodes->pair_count()) - edges, 1.0);
  Choice choice{.spec = {},
                .budget = request.budget > 0 ? request.budget : costs::default_budget(edges),
                .missing = request.missing,
                .chance = std::max(edges, 1.0) * request.missing / (1 - request.missing) / candidates};
  const auto learner = std::ranges::find(contenders, Contender::Work::learning, &Contender::work);
  if (learner != contenders.end() && try_learning(network, *learner, request, choice)) return choice;

  const TrialPlan plan = plan_trial(network, contenders, request, choice, resources);
  Resources trial_resources = resources.with_threads(edges < costs::trial_thread_edges ? 1 : resources.threads);
  trial_resources.progress = nullptr;
  if (resources.forecast)
    trial_resources.forecast = [&](const std::string& line) { resources.forecast("in the trial, " + line); };
  std::vector<TrialRecord> records = run_trial(network, plan, request, choice, seed, resources, trial_resources);

  // An index that lists pairs with edges held out lists some with all of them too.
  auto best = std::ranges::max_element(records, {}, [](const TrialRecord& record) {
    return std::tuple(!record.is_refused, record.rows > 0, record.merit);
  });
  for (std::size_t i = records.size(); best->rows == 0 && i-- > 0;) {
    error_from([&] {
      if (lists_anything(network, plan.specs[i], request, {plan.specs[i].plugin->catalogue(), trial_resources, seed}))
        best = records.begin() + static_cast<std::ptrdiff_t>(i);
    });
    resources.stop_if_cancelled();
  }
  choice.spec = plan.specs[static_cast<std::size_t>(best - records.begin())];
  constexpr std::size_t links_in_bin = 12;
  choice.calibration = {std::move(best->seen), links_in_bin, choice.chance};
  return choice;
}

double Choice::probability(double score) const {
  if (score == no_score) return 0;
  const double log_share = learns || score <= 0 ? -HUGE_VAL : calibration.log_share(std::log(score));
  const double log_odds = learns ? score : detail::Calibration::log_odds(std::max(log_share, std::log(chance)));
  return 1 / (1 + std::exp(-log_odds));
}

std::string expectation(const Choice& choice, double sum, std::uint64_t rows) {
  const std::string share =
      choice.missing == usual_missing_share ? "tenth" : fmt::format("{:.3g}%", 100 * choice.missing);
  return fmt::format("expect about {:.0f} of these {} rows to be {}", sum, rows,
                     choice.is_forecast
                         ? fmt::format("among the next {} of the links", share)
                         : fmt::format("links, if {}{} of the links are missing", share == "tenth" ? "a " : "", share));
}

}  // namespace kith
