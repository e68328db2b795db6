#include <curl/curl.h>
#include <fmt/format.h>

#include <array>

#include "bytes/modules.hpp"

namespace kith {
namespace {

struct Transfer {
  const Resources& resources;
  const ByteSink& sink;
  std::exception_ptr thrown;
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, void* data) {
  Transfer& transfer = *static_cast<Transfer*>(data);
  try {
    transfer.sink({bytes, count});
    return count;
  } catch (...) {
    transfer.thrown = std::current_exception();
    return 0;
  }
}

int should_stop(void* data, curl_off_t /*expected*/, curl_off_t /*received*/, curl_off_t /*to_send*/,
                curl_off_t /*sent*/) {
  return static_cast<int>(static_cast<Transfer*>(data)->resources.cancelled());
}

}  // namespace

void kith_download(const std::string& url, const Resources& resources, const ByteSink& sink) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  Transfer transfer{resources, sink, nullptr};
  std::array<char, CURL_ERROR_SIZE> cause{};
  const auto set = [&](CURLoption option, auto value) {
    if (curl_easy_setopt(curl.get(), option, value) != CURLE_OK) throw failure("libcurl lacks an option; upgrade it");
  };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");  // for redirects too
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, 10L);
  set(CURLOPT_FAILONERROR, 1L);
  set(CURLOPT_CONNECTTIMEOUT, 30L);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, 60L);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_USERAGENT, "kith");
  set(CURLOPT_ERRORBUFFER, cause.data());
  set(CURLOPT_WRITEFUNCTION, receive);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, should_stop);
  set(CURLOPT_XFERINFODATA, &transfer);
  const CURLcode result = curl_easy_perform(curl.get());
  resources.stop_if_cancelled();
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);
  if (result == CURLE_OK) return;
  throw failure(
      fmt::format("cannot fetch {}: {}; check the address and the connection, or put the file in a --data folder", url,
                  cause[0] == '\0' ? curl_easy_strerror(result) : cause.data()));
}

}  // namespace kith
