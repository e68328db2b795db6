// The limits that Linux's control groups put on this process, as Docker, Slurm and systemd set them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace kith {

struct ControlGroupLimits {
  std::optional<std::uint64_t> memory;
  std::optional<double> processors;  // the quota of processor time, in processors
};

// The tightest of its own group and those above it, in version 1 or 2. `root` holds proc and sys.
ControlGroupLimits control_group_limits(const std::filesystem::path& root = "/");

}  // namespace kith
