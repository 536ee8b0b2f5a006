// What a host can change about the network, and the bounds that every connection is held to.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "proto/vocabulary.hpp"
#include "server/arena/token_bucket.hpp"
#include "server/net/address.hpp"

namespace tilerace::net {

inline constexpr std::uint16_t default_http_port = 8048;

using arena::per_second;
using arena::Rate;
using arena::TokenBucket;

// The per-address figures let 60 browsers load the site and play at the same moment.
struct Limits {
  // False lifts the rates and the limits per address. The bounds on memory and time stay.
  bool rate_limits = true;
  Rate requests{.interval = per_second(60), .burst = 120};          // of a game connection
  Rate http_requests{.interval = per_second(200), .burst = 4000};   // of an address
  Rate new_connections{.interval = per_second(50), .burst = 2000};  // of an address
  std::size_t connections_per_address = 600;
  std::size_t connections = 50'000;  // or fewer, if the process may not open so many descriptors

  std::size_t unanswered_requests = 16;
  std::size_t congested_bytes = std::size_t{256} << 10;  // unsent; requests wait
  std::size_t unsent_bytes = std::size_t{2} << 20;       // unsent; the connection is dropped
  std::size_t download_bytes = std::size_t{256} << 20;   // all large HTTP replies under way

  std::chrono::milliseconds handshake = std::chrono::seconds{10};  // PROXY header and TLS
  std::chrono::milliseconds ping_after = std::chrono::seconds{15};
  std::chrono::milliseconds silence = std::chrono::seconds{45};
  std::chrono::milliseconds stall = std::chrono::seconds{30};         // with no output taken
  std::chrono::milliseconds http_request = std::chrono::seconds{15};  // to send one, or to idle
  std::chrono::milliseconds http_response = std::chrono::minutes{5};
  std::chrono::milliseconds linger = std::chrono::seconds{5};  // for the peer to close in turn
  std::chrono::milliseconds drain = std::chrono::seconds{2};
  std::chrono::milliseconds deadline_check = std::chrono::milliseconds{500};
};

// PEM files. The certificate's may hold its chain.
struct TlsFiles {
  std::filesystem::path certificate;
  std::filesystem::path key;
};

// What the site says about itself.
struct SiteSettings {
  std::string title = "Tilerace";
  std::string version;
  std::optional<std::string> public_address;
  bool is_private = false;
};

struct Settings {
  std::string bind = "127.0.0.1";  // an address or a host name; "::" takes IPv4 as well
  // Port 0 is any free one; see Network::ports.
  std::uint16_t port = proto::default_port;
  std::uint16_t http_port = default_http_port;
  std::string metrics_bind = "127.0.0.1";
  std::optional<std::uint16_t> metrics_port;
  // Made with mode 0600, in place of any socket that is there, and removed at the end.
  std::optional<std::filesystem::path> admin_socket;

  // For the game port and the HTTP port. /healthz and /readyz are still answered without it.
  std::optional<TlsFiles> tls;
  // These peers may name the real client, in a PROXY header or in X-Forwarded-For.
  std::vector<Subnet> trusted_proxies;
  // With 1, sockets share the arena's thread. With more, they have that many of their own.
  unsigned io_threads = 1;

  SiteSettings site;
  Limits limits;
};

}  // namespace tilerace::net
