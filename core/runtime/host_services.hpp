// The host's side of the ABI.
#pragma once

#include <kith/runtime/resources.hpp>

namespace kith {

// Calls call(error), which returns a status, and throws unless that is KITH_OK.
template <class Call>
void call_plugin(Call&& call) {
  kith_error error;
  error.message[0] = '\0';
  const kith_status status = call(&error);
  if (status == KITH_OK) return;
  error.message[sizeof error.message - 1] = '\0';
  throw Error(status > KITH_OK && status <= KITH_CANCELLED ? status : KITH_FAILED,
              error.message[0] == '\0' ? "the plugin failed, and gave no reason" : error.message);
}

// Lends Resources to a plugin.
class HostServices {
 public:
  HostServices(Resources resources, std::uint64_t seed);
  HostServices(const HostServices&) = delete;
  HostServices& operator=(const HostServices&) = delete;

  const kith_host* abi() const { return &host_; }
  const Resources& resources() const { return resources_; }

 private:
  Resources resources_;
  kith_host host_;
};

}  // namespace kith
