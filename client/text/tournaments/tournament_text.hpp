// Tournaments in words, on screens and in plain mode alike. `now` is on the server's clock.
#pragma once

#include <string>

#include "proto/address.hpp"
#include "proto/messages.hpp"

namespace tilerace::client {

// For a line that has more to say after it.
std::string short_title(const proto::TournamentSettings& settings);

// These take settings that have their defaults.
std::string describe_format(const proto::TournamentSettings& settings);  // Cup of 3 rounds
std::string describe(const proto::TournamentSettings& settings);         // and what is played
std::string_view how_it_goes(proto::TournamentFormat format);
std::string_view how_points_go(proto::TournamentFormat format);
// "about 8 minutes", or just "30 minutes" where a clock ends it.
std::string length_text(const proto::TournamentSettings& settings, int players);

// When it starts and how long it takes, or its round or clock, or who won.
std::string state_text(const proto::Tournament& tournament, proto::UnixTime now);
// What comes next for the player, and when.
std::string next_step_text(const proto::OwnEntry& you, proto::UnixTime now);
// "You are 2nd of 12, with 31 points."; empty unless they are on the table of one that is running.
std::string own_standing_text(const proto::Tournament& tournament);

// "Semi-finals", for a bracket; otherwise "Round 2".
std::string round_name(const proto::Tournament& tournament, int round);
// Its round's name, or "For third".
std::string match_name(const proto::Tournament& tournament, const proto::Race& race);
// Empty for a side that has nobody.
std::string seed_name(const proto::Tournament& tournament, std::optional<int> seed);
std::string match_text(const proto::Tournament& tournament, const proto::BracketMatch& match);

struct WaysToJoin {
  std::string link;  // empty if the server does not say where its site is
  std::string command;
  std::optional<std::string> ssh;
};
WaysToJoin ways_to_join(const std::string& code, const proto::Welcome& welcome,
                        const proto::Address& shared_server);

inline constexpr std::string_view end_early_warning =
    "The table stands as it is. A race under way does not count.";
inline constexpr std::string_view cancel_warning =
    "It has no winner, and is on no list or profile.";
inline constexpr std::string_view withdrawal_warning =
    "You keep your points, but lose a race or match that you are in.";

}  // namespace tilerace::client
