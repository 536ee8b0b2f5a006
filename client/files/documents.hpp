// The files that players ask for: replays, and the export of their account.
#pragma once

#include "client/files/disk.hpp"
#include "client/model/account_data.hpp"
#include "proto/messages.hpp"

namespace tilerace::client {

// A sentence that sums up a replay that is what it claims to be, or the first thing that is wrong.
tl::expected<std::string, std::string> verdict_on(const proto::Replay& replay);
tl::expected<proto::Replay, std::string> load_replay(const std::filesystem::path& path);
std::string replay_file_name(const proto::Replay& replay);

std::string account_document(const AccountData& data);

}  // namespace tilerace::client
