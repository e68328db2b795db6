// What the processes of one run say to each other.
#pragma once

#include <kith/runtime/resources.hpp>

#include <optional>
#include <string>

namespace kith {

// Every member's bytes, one after another.
std::string gather(const Team& team, std::string_view own);

// Throws on every member unless all give the same text. Members that went separate ways would wait for ever.
void require_agreement(const Team& team, std::string_view text);

// A sequence of tasks that every member walks through: each goes to the first that is free.
class TaskQueue {
 public:
  // Without `next_ticket`, the members take turns.
  TaskQueue(const Team& team, std::function<std::uint64_t()> next_ticket)
      : team_(team), next_ticket_(std::move(next_ticket)) {}

  // Whether the next task is this member's.
  bool claim();

 private:
  const Team& team_;
  std::function<std::uint64_t()> next_ticket_;
  std::uint64_t task_ = 0;
  std::optional<std::uint64_t> ticket_;
};

}  // namespace kith
