// How a node reaches NATS.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tilerace::cluster {

struct NatsSettings {
  // nats:// or tls://, with USER:PASSWORD@ or TOKEN@ if needed; several with commas between.
  std::string url;
  std::optional<std::filesystem::path> ca;  // for a certificate that the system does not trust
};

}  // namespace tilerace::cluster
