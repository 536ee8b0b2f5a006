// What the command line asks for.
#pragma once

#include <optional>
#include <string>

#include <tl/expected.hpp>

#include "client/commands/ssh_visit.hpp"
#include "proto/address.hpp"
#include "proto/messages.hpp"

namespace tilerace::client {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

enum class Command : std::uint8_t {
  menu,
  solo,
  daily,
  race,
  join,
  quick,
  challenge,
  online,
  watch,
  races,
  tournament,
  tournament_again,
  tournament_open,
  tournament_show,
  tournament_control,
  tournament_estimate,
  tournaments,
  series,
  leaderboard,
  profile,
  games,
  stats,
  result,
  players,
  replay,
  review,
  compare,
  report,
  verify,
  demo,
  account_show,
  account_password,
  account_login,
  account_logout,
  account_export,
  account_delete
};

struct TournamentOptions {
  proto::TournamentSettings settings;
  bool is_bare = false;  // `tournament` alone, for which a full screen shows the form
  bool plays = false;    // the organiser
  int bots = 0;
  std::optional<int> estimate_for;   // so many players
  std::vector<std::string> control;  // as in plain mode
  bool races = false;
  bool mine = false;
  bool finished = false;
  std::uint32_t offset = 0;
};

struct Options {
  Command command = Command::menu;
  std::string subject;  // the command's CODE, NAME, ID or FILE
  std::string second_subject;

  std::optional<proto::Address> server;
  std::optional<std::string> name;
  std::optional<std::string> join_password;
  bool server_is_default = true;  // not given on the command line, though maybe by a variable
  bool join_password_is_default = true;
  std::string ca_file;
  bool allow_unencrypted = false;
  bool plain = false;
  bool json = false;
  std::optional<SshVisit> ssh;

  std::optional<Variant> variant;  // if one was asked for
  bool new_game = false;
  proto::RaceSettings race;
  bool racing = true;  // in the room that `race` opens
  std::optional<Strength> bot;
  std::optional<proto::Pool> rated_in;  // of a challenge
  std::optional<std::string> watched_player;
  proto::Pool pool = proto::Pool::sprint_512;
  proto::GetLeaderboard page;
  bool list_boards = false;
  proto::GetGames games;
  std::string save_as;
  TournamentOptions tournament;
  proto::Report report;
  bool verify_online = false;
};

// If there is nothing to run, it has printed the help or the mistake, and gives the exit code.
tl::expected<Options, int> parse_options(int argc, const char* const* argv);
// The same for a visitor, who cannot choose another server.
tl::expected<Options, int> parse_ssh_command(const std::string& command, SshVisit visit);

}  // namespace tilerace::client
