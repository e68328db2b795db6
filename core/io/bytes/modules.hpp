// Libraries that take milliseconds to load live in modules, which are opened only when a file needs them.
#pragma once

#include <kith/io/listing.hpp>
#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/network.hpp>

#include <functional>

namespace kith {

using ByteSink = std::function<void(std::string_view)>;

struct MatlabMatrix {
  std::string name;
  std::uint64_t rows = 0, columns = 0;
  Listing entries;  // the non-zero ones, from 1
};

extern "C" {
// Passes on the chosen member of an archive, or the contents of a compressed file. Gives the member's name, if any.
void kith_unpack(std::string_view packed, const std::string& member, const ByteSink& sink, std::string& name);
// Reads the matrix `member`, or the only one that can be meant.
void kith_read_matlab(std::string_view bytes, const std::string& member, const Resources& resources,
                      MatlabMatrix& matrix);
void kith_download(const std::string& url, const Resources& resources, const ByteSink& sink);
void kith_sha256(std::string_view bytes, std::string& hexadecimal);
}

template <class Function>
Function* module_function(const std::string& module, const std::string& symbol) {
  return reinterpret_cast<Function*>(library_symbol(installed_folder() / "modules" / (module + ".so"), symbol));
}

}  // namespace kith
