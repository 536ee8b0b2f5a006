// Reads profiles, replays and exports out of the store.
#pragma once

#include "server/arena/scoreboard.hpp"

namespace tilerace::arena {

class Archive {
 public:
  // Each keeps its message within proto::max_message_bytes.
  static constexpr std::uint64_t replay_page_moves = 4000;
  static constexpr std::uint64_t export_page_games = 200;
  static constexpr std::uint64_t recent_games = 20;
  static constexpr std::size_t max_bests = 200;
  static constexpr int rating_points = 100;

  Archive(Context& context, const Scoreboard& scoreboard)
      : context_(context), scoreboard_(scoreboard) {}

  void profile(std::string_view name, Respond respond);
  void replay(std::string_view game, records::Slice moves, Respond respond);
  void export_page(const Player& player, std::uint32_t offset, Respond respond);

 private:
  void add_ranks(proto::Profile& profile) const;

  Context& context_;
  const Scoreboard& scoreboard_;
};

// The account with this name, as somebody typed it, or `no_such_player`.
Result<records::Account> player_named(Store& store, std::string_view name);
// The finished game with this id, or `no_such_game`.
Result<records::GameRecord> finished_game(Store& store, std::string_view id);

}  // namespace tilerace::arena
