#include "processes.hpp"

#include <kith/sdk/random.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace kith {

std::string gather(const Team& team, std::string_view own) {
  std::vector<std::uint64_t> starts(team.size + 1);
  starts[team.member + 1] = own.size();
  team.sum(starts);
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // Each byte is zero with all members but one, so the sum carries nothing.
  std::vector<std::uint64_t> words(starts.back() / 8 + 1);
  char* const bytes = reinterpret_cast<char*>(words.data());
  std::ranges::copy(own, bytes + starts[team.member]);
  team.sum(words);
  return {bytes, starts.back()};
}

void require_agreement(const Team& team, std::string_view text) {
  const std::uint64_t own = derive_seed(0, text);
  std::uint64_t sum = own;
  team.sum({&sum, 1});
  if (sum == own * team.size) return;
  throw failure(
      "the processes disagree about the work; give every machine the same Kith, plugins and data, and enough memory");
}

bool TaskQueue::claim() {
  if (!next_ticket_) return task_++ % team_.size == team_.member;
  if (!ticket_) ticket_ = next_ticket_();
  if (ticket_ != task_++) return false;
  ticket_.reset();
  return true;
}

}  // namespace kith
