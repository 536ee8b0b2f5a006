// Brings what the core has in memory in line with the stored bans and accounts: its boards,
// sessions and seats. It also ends what has an expiry: bans, kept addresses and held names.
#pragma once

#include <set>

#include "server/core/moderation/actions.hpp"
#include "server/core/players/activities.hpp"

namespace tilerace::core {

class Enforcement {
 public:
  static constexpr std::chrono::hours sweep_interval{1};
  static constexpr int swept_rows_a_step = 200;

  struct Dependencies {
    Timers& timers;
    Jobs& jobs;
    Sessions& sessions;
    LiveLeaderboards& leaderboards;
    Activities& activities;
  };

  Enforcement(const Dependencies& deps, const std::vector<std::string>& banned_addresses);

  // Refuses with `banned`.
  Result<void> check_address(const std::string& address) const;
  void set_address_banned(const std::string& address, bool banned);
  void reload_address_bans();

  // Updates the player's rows on the boards, past ones too, and then calls enforce().
  void apply(const StoredPlayer& player, const std::optional<std::string>& old_name = {});
  // Updates, or ends, the player's sessions and seat.
  void enforce(const StoredPlayer& player);

 private:
  void enforce_ban(PlayerId player, const records::Ban& ban);
  void enforce_deletion(PlayerId player);
  void enforce_address_bans();
  void expel(PlayerId player);
  void sweep_by(proto::UnixTime time);
  void sweep();

  Dependencies deps_;
  std::set<std::string> banned_addresses_;
  proto::UnixTime sweep_at_;
  Alarm alarm_;
};

}  // namespace tilerace::core
