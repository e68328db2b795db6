#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <thread>

#include "support/folder.hpp"

using namespace kith::test;

namespace {

// Answers each path with a canned response, on a free port of the loopback address.
class Server {
 public:
  explicit Server(std::map<std::string, std::string> responses) : responses_(std::move(responses)) {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address_;
    auto* const generic = reinterpret_cast<sockaddr*>(&address_);
    REQUIRE(
        (bind(socket_, generic, size) == 0 && listen(socket_, 4) == 0 && getsockname(socket_, generic, &size) == 0));
    thread_ = std::thread([this] { serve(); });
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  std::string url(const std::string& path) const {
    return fmt::format("http://127.0.0.1:{}{}", ntohs(address_.sin_port), path);
  }
  int requests() const { return requests_; }

 private:
  void serve() {
    for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) {
      std::array<char, 4096> request{};
      recv(client, request.data(), request.size() - 1, 0);
      ++requests_;
      const std::string line(request.data());
      const auto found = responses_.find(line.substr(4, line.find(" HTTP") - 4));
      const std::string response = "HTTP/1.0 " + (found == responses_.end() ? "404 Not Found\r\n\r\n" : found->second);
      send(client, response.data(), response.size(), MSG_NOSIGNAL);
    }
  }

  std::map<std::string, std::string> responses_;
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address_{};
  std::atomic<int> requests_ = 0;
  std::thread thread_;
};

std::string write_experiment(const Folder& folder, const std::string& url) {
  std::string sha256 = folder.shell("printf 'a b\\nb c\\nc d\\n' | sha256sum").out.substr(0, 64);
  folder.write("e.yaml",
               fmt::format("datasets: [{{path: net.txt, url: '{}', sha256: {}}}]\nindices: [cn]", url, sha256));
  return sha256;
}

}  // namespace

TEST_CASE("fetch gets a network once, and only fetch uses the network") {
  const Server server({{"/moved", "302 Found\r\nLocation: /net\r\n\r\n"}, {"/net", "200 OK\r\n\r\na b\nb c\nc d\n"}});
  const Folder folder;
  const std::string sha256 = write_experiment(folder, server.url("/moved"));
  CHECK(folder.kith("run e.yaml").err == Has{"get it with `kith fetch`"});
  CHECK(server.requests() == 0);
  CHECK(folder.kith("fetch e.yaml").status == 0);
  CHECK(folder.files("cache") == "kith/" + sha256 + "/net.txt");
  CHECK(folder.kith("fetch e.yaml").err == Has{"already at"});
  CHECK(folder.kith("run e.yaml").status == 0);
  CHECK(server.requests() == 2);
  folder.write("net.txt", "a b\n");
  CHECK(folder.kith("run e.yaml").err == Has{"net.txt has SHA-256"});
}

TEST_CASE("a failed download leaves nothing behind") {
  const Server server({{"/other", "200 OK\r\n\r\nx y\n"}, {"/cut", "200 OK\r\nContent-Length: 99\r\n\r\na b\n"}});
  for (const auto& failing :
       {std::pair{"/other", "has SHA-256"}, {"/cut", "cannot fetch"}, {"/absent", "error: 404"}}) {
    const Folder folder;
    write_experiment(folder, server.url(failing.first));
    const Finished run = folder.kith("fetch e.yaml");
    CHECK(run.status == 1);
    CHECK(run.err == Has{failing.second});
    CHECK_FALSE(std::filesystem::exists(folder / "cache"));
  }
}
