#include "server/app/serve/start_log.hpp"

#include <spdlog/spdlog.h>

namespace tilerace::app {
namespace {

std::string endpoint(const std::string& host, std::uint16_t port) {
  const bool is_v6 = host.find(':') != std::string::npos;
  return is_v6 ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

}  // namespace

void log_migration(int from, int to) {
  spdlog::info("migrating the database from format {} to {}; a large one takes a while", from, to);
}

void log_start(const Config& config, const DataFolder& folder, const net::BoundPorts& ports,
               const std::optional<ssh::HostKey>& host_key) {
  const net::Settings& net = config.net;
  spdlog::info("tilerace-server {}, with its data in {}", net.site.version,
               config.database ? "PostgreSQL" : folder.path().string());
  if (config.database && std::filesystem::exists(folder.database())) {
    spdlog::warn(
        "{} is not used with --database: `tilerace-server migrate` copies it over, and then it can "
        "be moved away",
        folder.database().string());
  }
  for (const std::string& warning : config.warnings) spdlog::warn("{}", warning);
  if (!net.limits.rate_limits) spdlog::warn("rate limits are off");
  spdlog::info("listening for games on {}{}", net.tls ? "tls://" : "",
               endpoint(net.bind, ports.game));
  spdlog::info("listening for the web on {}://{}", net.tls ? "https" : "http",
               endpoint(net.bind, ports.http));
  if (ports.metrics) {
    spdlog::info("listening for metrics on http://{}", endpoint(net.metrics_bind, *ports.metrics));
  }
  if (host_key) {
    spdlog::info("listening for SSH on {}", endpoint(net.bind, ports.ssh.value()));
    spdlog::info("the SSH host key is ED25519 {}", host_key->fingerprint());
  }
  spdlog::info("ready");
}

}  // namespace tilerace::app
