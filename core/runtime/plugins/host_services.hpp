// The host's side of the ABI.
#pragma once

#include <kith/runtime/plugin.hpp>
#include <kith/runtime/resources.hpp>

#include <mutex>

#include "support/sharing.hpp"

namespace kith {

// Lends Resources to a plugin.
class HostServices {
 public:
  // `caller` serves the index that calls this plugin, if one does.
  HostServices(const Plugin& plugin, Resources resources, std::uint64_t seed, const HostServices* caller = nullptr);
  HostServices(const HostServices&) = delete;
  HostServices& operator=(const HostServices&) = delete;

  static const HostServices& of(const kith_host* host) { return *static_cast<const HostServices*>(host->host_data); }

  const kith_host* abi() const { return &host_; }
  const Plugin& plugin() const { return plugin_; }
  const Resources& resources() const { return resources_; }

  // Adds to what the plugin has said that it needs. Throws if that cannot fit.
  void announce(const kith_plan& plan) const;
  // With more that the host needs, the threads that fit in the budget, and the bytes that they take.
  Allowance allow(double bytes, double thread_bytes, const std::string& what) const;

  // Records that the plugin calls `callee`. Throws if that closes a circle.
  void note_call(const Plugin& callee) const;
  std::vector<const Plugin*> reached() const;

 private:
  const Plugin& plugin_;
  const HostServices* caller_;
  Resources resources_;
  kith_host host_;
  mutable std::recursive_mutex mutex_;
  mutable std::vector<const Plugin*> reached_;
  mutable double bytes_ = 0, scratch_bytes_ = 0;
};

// The extension KITH_OTHER_INDICES.
const kith_other_indices* other_indices();

}  // namespace kith
