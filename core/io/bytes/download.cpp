#include <kith/io/download.hpp>
#include <kith/io/files.hpp>

#include <fmt/format.h>

#include "modules.hpp"
#include "source.hpp"

namespace kith {
namespace {

std::string digest_of(const Buffer<char>& bytes) {
  std::string digest;
  module_function<decltype(kith_sha256)>("sha256", "kith_sha256")({bytes.data(), bytes.size()}, digest);
  return digest;
}

}  // namespace

std::string sha256_of(const std::filesystem::path& path, const Resources& resources) {
  return digest_of(read_bytes(path, resources));
}

void download(const std::string& url, const std::string& sha256, const std::filesystem::path& path,
              const Resources& resources) {
  Buffer<char> bytes;
  module_function<decltype(kith_download)>("http", "kith_download")(
      url, resources, [&](std::string_view piece) { append_within_limits(bytes, piece, resources); });
  if (const std::string found = digest_of(bytes); found != sha256) {
    throw failure(
        fmt::format("{} has SHA-256 {}, not {}, so it was not kept; if it changed on purpose, update `sha256`", url,
                    found, sha256));
  }
  StagedFiles file;
  file.begin(path);
  file.write({bytes.data(), bytes.size()});
  file.commit();
}

}  // namespace kith
