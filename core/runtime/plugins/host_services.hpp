// The host's side of the ABI.
#pragma once

#include <kith/runtime/plugin.hpp>

#include "support/memory_budget.hpp"

namespace kith {

// Lends Resources to a plugin.
class HostServices {
 public:
  // An index gets `other_indices`. `caller` serves the index that calls this one, if any does.
  HostServices(const Plugin& plugin, Resources resources, std::uint64_t seed,
               const kith_other_indices* other_indices = nullptr, const HostServices* caller = nullptr);
  HostServices(const HostServices&) = delete;
  HostServices& operator=(const HostServices&) = delete;

  static const HostServices& of(const kith_host* host) { return *static_cast<const HostServices*>(host->host_data); }

  const kith_host* abi() const { return &host_; }
  const Plugin& plugin() const { return plugin_; }
  // Of the call that prepared the plugin.
  const Resources& resources() const { return resources_; }
  const MemoryBudget& budget() const { return budget_; }

  // Records that the plugin calls `callee`. Throws if that closes a circle.
  void note_call(const Plugin& callee) const;
  std::vector<const Plugin*> reached() const;

 private:
  static kith_status announce(const kith_host* host, const kith_plan* given, kith_error* error);
  static const void* find_extension(const kith_host* host, const char* id);

  const Plugin& plugin_;
  const kith_other_indices* other_indices_;
  const HostServices* caller_;
  Resources resources_;
  kith_host host_;
  mutable MemoryBudget budget_;
  mutable std::mutex mutex_;
  mutable std::vector<const Plugin*> reached_;
};

}  // namespace kith
