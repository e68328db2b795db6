#pragma once

#include <kith/sdk/error.hpp>

#include <optional>

namespace kith {

// Runs `work`, and returns what it throws: for work whose failure is a result, as that of one cell is.
template <class Work>
std::optional<Error> error_from(Work&& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error(KITH_NO_MEMORY, "out of memory");
  } catch (const std::exception& thrown) {
    return failure(thrown.what());
  } catch (...) {
    return failure("an exception of unknown type");
  }
}

}  // namespace kith
