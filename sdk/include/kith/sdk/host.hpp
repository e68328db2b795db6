// What the host lends to a plugin: threads, a memory budget, a seed and a cancel flag.
#pragma once

#include <kith/sdk/error.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

inline void require_memory(double bytes, std::uint64_t budget, const std::string& what) {
  if (bytes <= static_cast<double>(budget)) return;
  const auto megabytes = [](double count) { return std::to_string(static_cast<std::uint64_t>(count / 1e6) + 1); };
  throw Error(KITH_NO_MEMORY, "not enough memory for " + what + " (about " + megabytes(bytes) +
                                  " MB); raise --memory, or use a smaller network or a cheaper index");
}

class Host {
 public:
  explicit Host(const kith_host* host) : host_(host) {}

  unsigned threads() const { return host_->threads; }
  unsigned vector_bits() const { return host_->vector_bits; }
  std::uint64_t seed() const { return host_->seed; }
  std::uint64_t memory() const { return host_->memory; }
  const kith_host* abi() const { return host_; }

  // Call these before allocating: `what` names the data in the reason that the user reads. Their bytes add up.
  void require_memory(double bytes, std::string_view what) const { announce(what, {.bytes = bytes}); }
  void require_scratch(double bytes, std::string_view what) const { announce(what, {.scratch_bytes = bytes}); }

  // See kith_plan.
  struct Cost {
    double bytes = 0, scratch_bytes = 0, seconds = 0, row_seconds = 0, pair_seconds = 0, worst_bytes = 0,
           worst_seconds = 0;
  };
  [[gnu::noinline]] void announce(std::string_view data, Cost cost) const {
    const std::string what(data);
    const auto* const planning = static_cast<const kith_planning*>(host_->extension(host_, KITH_PLANNING));
    if (planning == nullptr) return kith::require_memory(cost.bytes + cost.scratch_bytes, host_->memory, what);
    const kith_plan plan{sizeof plan,      what.c_str(),      cost.bytes,       cost.scratch_bytes, cost.seconds,
                         cost.row_seconds, cost.pair_seconds, cost.worst_bytes, cost.worst_seconds};
    call_checked([&](kith_error* error) { return planning->announce(host_, &plan, error); });
  }

  void stop_if_cancelled() const {
    if (host_->cancelled(host_) != 0) throw cancellation();
  }

  // Calls body(task, thread) for each task, and throws the error of the lowest task that has one.
  template <class Body>
  void parallel_for(std::uint64_t tasks, Body&& body) const {
    auto call = [&body](std::uint64_t task, std::uint64_t thread) { body(task, static_cast<unsigned>(thread)); };
    run_tasks(tasks, Callback::to(call));
  }

  static constexpr std::uint64_t nodes_in_piece = 32'768;

  // Calls body(begin, end) for pieces of [0, count), in parallel if there are several.
  template <class Body>
  void for_pieces(std::uint64_t count, Body&& body) const {
    auto call = [&body](std::uint64_t begin, std::uint64_t end) { body(begin, end); };
    run_pieces(count, Callback::to(call));
  }
  // Likewise body(x) for each node.
  template <class Body>
  void for_nodes(kith_node nodes, Body&& body) const {
    for_pieces(nodes, [&](std::uint64_t begin, std::uint64_t end) {
      for (auto x = static_cast<kith_node>(begin); x < static_cast<kith_node>(end); ++x) body(x);
    });
  }

 private:
  // A body without its type, so that the loops are compiled once.
  struct Callback {
    template <class Body>
    static Callback to(Body& body) {
      return {&body, [](void* data, std::uint64_t a, std::uint64_t b) { (*static_cast<Body*>(data))(a, b); }};
    }
    void operator()(std::uint64_t a, std::uint64_t b) const { call(body, a, b); }

    void* body;
    void (*call)(void*, std::uint64_t, std::uint64_t);
  };

  [[gnu::noinline]] void run_tasks(std::uint64_t tasks, Callback body) const {
    struct Fault {
      std::uint64_t task = UINT64_MAX;
      kith_status status = KITH_OK;
      kith_error error{};
    };
    struct Loop {
      Callback body;
      std::vector<Fault> faults;
    } loop{body, std::vector<Fault>(threads())};
    const kith_task run = [](void* data, std::uint64_t task, std::uint32_t thread) {
      Loop& state = *static_cast<Loop*>(data);
      Fault& fault = state.faults[thread];
      if (fault.status != KITH_OK) return;
      const kith_status status = guarded(&fault.error, [&] { state.body(task, thread); });
      if (status == KITH_OK) return;
      fault.status = status;
      fault.task = task;
    };
    const kith_status status = host_->parallel_for(host_, tasks, run, &loop);
    const Fault* first = loop.faults.data();
    for (const Fault& fault : loop.faults) first = fault.task < first->task ? &fault : first;
    if (first->status != KITH_OK) throw Error(first->status, first->error.message);
    if (status != KITH_OK) throw status == KITH_CANCELLED ? cancellation() : Error(status, "a parallel loop failed");
  }

  [[gnu::noinline]] void run_pieces(std::uint64_t count, Callback body) const {
    if (count <= nodes_in_piece) return body(0, count);
    parallel_for((count + nodes_in_piece - 1) / nodes_in_piece, [&](std::uint64_t piece, unsigned /*thread*/) {
      body(piece * nodes_in_piece, std::min(count, (piece + 1) * nodes_in_piece));
    });
  }

  const kith_host* host_;
};

}  // namespace kith
