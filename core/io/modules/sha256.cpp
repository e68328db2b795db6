#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>

#include "bytes/modules.hpp"

namespace kith {

void kith_sha256(std::string_view bytes, std::string& hexadecimal) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  hexadecimal = fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace kith
