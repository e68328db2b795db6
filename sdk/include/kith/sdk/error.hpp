// Exceptions on either side of the ABI, and their passage across it as a status and a message.
#pragma once

#include <kith/abi.h>

#include <cstdio>
#include <new>
#include <stdexcept>
#include <string>

namespace kith {

class Error : public std::runtime_error {
 public:
  Error(kith_status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  kith_status status() const { return status_; }

 private:
  kith_status status_;
};

// The user's input is wrong.
inline Error invalid(const std::string& message) { return {KITH_INVALID, message}; }
// No value exists for this graph and these parameters.
inline Error undefined(const std::string& message) { return {KITH_UNDEFINED, message}; }
inline Error failure(const std::string& message) { return {KITH_FAILED, message}; }
inline Error cancellation() { return {KITH_CANCELLED, "interrupted"}; }

namespace detail {
// Of the exception that is being handled.
[[gnu::cold, gnu::noinline]] inline kith_status report_thrown(kith_error* error) noexcept {
  const auto report = [error](kith_status status, const char* message) {
    static_cast<void>(std::snprintf(error->message, sizeof error->message, "%s", message));
    return status;
  };
  try {
    throw;
  } catch (const Error& thrown) {
    return report(thrown.status(), thrown.what());
  } catch (const std::bad_alloc&) {
    return report(KITH_NO_MEMORY, "out of memory");
  } catch (const std::exception& thrown) {
    return report(KITH_FAILED, thrown.what());
  } catch (...) {
    return report(KITH_FAILED, "an exception of unknown type");
  }
}

[[noreturn, gnu::noinline]] inline void throw_reported(kith_status status, kith_error& error) {
  error.message[sizeof error.message - 1] = '\0';
  throw Error(status > KITH_OK && status <= KITH_CANCELLED ? status : KITH_FAILED,
              error.message[0] == '\0' ? "the plugin failed, and gave no reason" : error.message);
}
}  // namespace detail

// Runs `body`, and turns whatever it throws into a status.
template <class Body>
kith_status guarded(kith_error* error, Body&& body) noexcept {
  try {
    body();
    return KITH_OK;
  } catch (...) {
    return detail::report_thrown(error);
  }
}

// Calls call(error), which returns a status, and throws unless that is KITH_OK.
template <class Call>
void call_checked(Call&& call) {
  kith_error error;
  error.message[0] = '\0';
  if (const kith_status status = call(&error); status != KITH_OK) detail::throw_reported(status, error);
}

}  // namespace kith
