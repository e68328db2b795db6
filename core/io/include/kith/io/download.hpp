#pragma once

#include <kith/runtime/resources.hpp>

#include <filesystem>
#include <string>

namespace kith {

// In lower-case hexadecimal.
std::string sha256_of(const std::filesystem::path& path, const Resources& resources);

// Fetches an http or https address. The file appears only if it is whole and has this SHA-256.
void download(const std::string& url, const std::string& sha256, const std::filesystem::path& path,
              const Resources& resources);

}  // namespace kith
