// What the log says as the server starts.
#pragma once

#include "server/app/config/config.hpp"
#include "server/app/system/data_folder.hpp"
#include "server/net/network.hpp"
#include "server/ssh/host_key.hpp"

namespace tilerace::app {

void log_migration(int from, int to);

// Once the server is ready: where its data is, and where it listens.
void log_start(const Config& config, const DataFolder& folder, const net::BoundPorts& ports,
               const std::optional<ssh::HostKey>& host_key);

}  // namespace tilerace::app
