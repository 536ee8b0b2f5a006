// The server's event loop and all its sockets, with no Asio in sight.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <tl/expected.hpp>

#include "server/arena/ports.hpp"
#include "server/net/inlet.hpp"
#include "server/net/settings.hpp"

namespace tilerace::net {

// What the network calls, always on the arena's thread.
struct Hooks {
  Inlet& inlet;
  arena::Workers& workers;
  // The time that clock().wake_at asked for has come.
  std::function<void()> wake;
  // For /readyz: why the server is not ready, if it is not. The network knows of draining itself.
  std::function<std::optional<std::string>()> why_not_ready;
  // The body of /metrics, in Prometheus's text format.
  std::function<std::string()> metrics;
  // A connection to the admin socket sends one line. It is sent the text that `answer` is given,
  // at once or later, and is then closed.
  std::function<void(std::string line, std::function<void(std::string)> answer)> admin;
  // How late a timer on the arena's thread ran; told four times a second.
  std::function<void(arena::Duration)> loop_lag;
};

struct BoundPorts {
  std::uint16_t game = 0;
  std::uint16_t http = 0;
  std::optional<std::uint16_t> metrics;
};

struct Counters {
  static constexpr auto error_codes = static_cast<std::size_t>(proto::ErrorCode::unknown);

  // Open now, with or without TLS.
  std::uint64_t tcp_connections = 0;
  std::uint64_t websocket_connections = 0;
  std::uint64_t http_connections = 0;

  std::uint64_t accepted_total = 0;
  std::uint64_t refused_total = 0;  // past a limit on connections
  std::uint64_t dropped_total = 0;  // for not taking their output
  std::uint64_t http_requests_total = 0;
  std::uint64_t received_bytes_total = 0;
  std::uint64_t sent_bytes_total = 0;
  std::array<std::uint64_t, error_codes> errors_total{};  // sent, by proto::ErrorCode
};

// The thread that calls run() is the arena's, and only it may call the rest unless noted. Whatever
// holds the clock or the outlet, or may still post(), has to go before the network does.
class Network {
 public:
  // Loads the certificate, listens on every port and raises the limit on descriptors as far as it
  // may. The error is one line that names the cause and the way out.
  static tl::expected<std::unique_ptr<Network>, std::string> open(Settings settings);

  ~Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  // Both may be used before run().
  arena::Clock& clock();
  arena::Outlet& outlet();

  BoundPorts ports() const;   // from any thread
  Counters counters() const;  // from any thread

  // Serves until stop(). Once only.
  void run(const Hooks& hooks);
  // From any thread: has `task` run on the arena's, in order. Tasks left at stop() never run.
  void post(std::function<void()> task);
  // Has `handler` run on the arena's thread each time the process gets `signal`.
  void on_signal(int signal, std::function<void()> handler);

  // New connections use the TLS files as they are now. After an error the old ones stay in use.
  tl::expected<void, std::string> reload_tls();

  // Stops accepting, sends what is waiting and closes every connection, so it belongs after
  // Arena::stop(). Calls `done` when all have gone, or after Limits::drain. The loop runs on.
  void drain(std::function<void()> done);
  // From any thread: makes run() return.
  void stop();

 private:
  class Parts;
  explicit Network(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace tilerace::net
