// Everything that touches the dynamic loader.
#include <kith/runtime/catalogue.hpp>

#include <fmt/format.h>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

namespace kith {
namespace {

// Made absolute as the library loads, before the program can change its working directory.
const std::filesystem::path runtime_library = [] {
  std::error_code ignored;
  return std::filesystem::canonical(boost::dll::this_line_location(ignored), ignored);
}();

}  // namespace

std::filesystem::path installed_folder() { return runtime_library.parent_path() / "kith"; }

void* library_symbol(const std::filesystem::path& library, const std::string& symbol) {
  // Binding now turns a missing symbol into an error here, and not a crash later. Unloading would crash a library that
  // owns threads.
  const auto mode = boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local |
                    static_cast<boost::dll::load_mode::type>(RTLD_NODELETE);
  std::error_code error;
  const boost::dll::shared_library loaded(library, error, mode);
  if (error) {
    const char* const cause = dlerror();  // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread
    throw invalid(fmt::format("cannot load {}: {}; rebuild it, or install what it needs", library.string(),
                              cause == nullptr ? error.message() : cause));
  }
  if (!loaded.has(symbol)) {
    throw invalid(fmt::format("{} has no entry point {}, so it is not a library for Kith; a plugin needs KITH_EXPORT",
                              library.string(), symbol));
  }
  return reinterpret_cast<void*>(&loaded.get<void()>(symbol));
}

}  // namespace kith
