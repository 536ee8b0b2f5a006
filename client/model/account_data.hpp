// All that a server holds about its player, fetched a request at a time.
#pragma once

#include <optional>
#include <vector>

#include "proto/messages.hpp"

namespace tilerace::client {

class AccountData {
 public:
  // What to ask for next. Nothing once it is whole.
  std::optional<proto::Request> wanted() const;
  // False if the message is no answer to `wanted`.
  bool take(const proto::Message& answer);

  const proto::Profile& profile() const { return profile_; }
  const proto::AccountExport& games() const { return games_; }
  const std::vector<proto::Replay>& replays() const { return replays_; }

 private:
  enum class Stage : std::uint8_t { profile, games, replays };

  Stage stage_ = Stage::profile;
  proto::Profile profile_;
  proto::AccountExport games_;
  std::vector<std::string> with_replay_;
  std::vector<proto::Replay> replays_;
};

}  // namespace tilerace::client
