// Where the long loops of a call run. An algorithm is written once, against Executor: it runs its tasks, each of which
// fills its own part of an output, and then sums or merges the outputs. In one process that last step does nothing.
// Over several, each runs a share of the tasks. A dry run (see estimate.hpp) runs only a sample of them.
#pragma once

#include <kith/runtime/resources.hpp>

#include <cstring>
#include <optional>
#include <vector>

namespace kith {

class Job;

// The local form, which the others override.
class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  // This process's number, from 0, and how many there are.
  virtual unsigned process() const { return 0; }
  virtual unsigned processes() const { return 1; }

  // Calls body(task, worker) for this process's tasks in [0, tasks).
  virtual void run(Job& job, std::uint64_t tasks, const Task& body);
  // Readies an output of which this process may fill only a part.
  virtual void clear(std::span<std::byte> /*output*/) {}
  // Replaces each number with its sum over the processes, modulo 2^64.
  virtual void sum(std::span<std::uint64_t> /*numbers*/) {}
  // Runs work that may fail in some processes and not in others.
  virtual void run_fallible(const Resources& resources, const std::function<void(const Resources&)>& work) {
    work(resources);
  }

  // These are told what work is about to cost: its memory, and a plugin's own plan.
  virtual void note_memory(double /*bytes*/) {}
  virtual void note_plan(const kith_plan& /*plan*/, unsigned /*threads*/) {}

  // Completes an output that was cleared, and of which each item was filled by one process at most.
  template <class Item>
  void merge(std::span<Item> items) {
    static_assert(sizeof(Item) % 8 == 0);
    sum({reinterpret_cast<std::uint64_t*>(items.data()), items.size_bytes() / 8});
  }
  // Every process's items, one after another.
  template <class Items>
  Items gather(Items own) {
    if (processes() == 1) return own;
    const std::vector<std::byte> all = gather_bytes(std::as_bytes(std::span(own)));
    own.resize(all.size() / sizeof own[0]);
    if (!all.empty()) std::memcpy(own.data(), all.data(), all.size());
    return own;
  }
  // Throws in every process unless all give the same text. Those that went separate ways would wait for ever.
  void require_agreement(std::string_view text);

  // For dealing out a sequence of tasks that every process walks through: whether the next is this one's.
  virtual bool claim_next() { return true; }

 private:
  std::vector<std::byte> gather_bytes(std::span<const std::byte> own);
};

// Processes that make the same calls with the same arguments, and of which each gets the whole result. A subclass
// connects them. It is called on the thread that made the call.
class DistributedExecutor : public Executor {
 public:
  DistributedExecutor(unsigned process, unsigned processes) : process_(process), processes_(processes) {}

  unsigned process() const final { return process_; }
  unsigned processes() const final { return processes_; }
  void run(Job& job, std::uint64_t tasks, const Task& body) final;
  void clear(std::span<std::byte> output) final;
  // Throws if another process has failed within run_fallible.
  void sum(std::span<std::uint64_t> numbers) final;
  // If any process fails, each runs the work again alone. All then meet the error that a lone process would.
  void run_fallible(const Resources& resources, const std::function<void(const Resources&)>& work) final;
  bool claim_next() final;

 protected:
  virtual void sum_over_processes(std::span<std::uint64_t> numbers) = 0;
  // 0, 1, 2 and so on, each to one process. Here they take turns; a shared counter serves the first that is free.
  virtual std::uint64_t next_ticket() { return process_ + processes_ * turns_++; }

 private:
  bool any_failed(bool failed);

  unsigned process_, processes_;
  std::uint64_t turns_ = 0, tasks_seen_ = 0;
  std::optional<std::uint64_t> ticket_;
};

}  // namespace kith
