#include "client/text/tournaments/tournament_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/text/columns.hpp"
#include "client/text/local_time.hpp"
#include "client/text/room_text.hpp"
#include "client/text/wording.hpp"

namespace tilerace::client {
namespace {

using proto::TournamentFormat;

// A clock while it is under an hour, and words before that.
std::string time_to_go(Millis left) {
  left = std::chrono::ceil<std::chrono::seconds>(left);
  return left < std::chrono::hours{1} ? clock_text(left) : duration_text(left);
}

std::string start_text(const proto::Tournament& tournament, proto::UnixTime now) {
  constexpr int usual_players = 8;
  const proto::TournamentSettings& settings = tournament.settings;
  const int players = tournament.total >= proto::min_seats ? tournament.total : usual_players;
  const std::string length = fmt::format(
      "It takes {}{}.", length_text(settings, players),
      settings.format == TournamentFormat::bracket ? " with " + counted(players, "player") : "");
  if (!settings.starts_at) return fmt::format("{} starts it. {}", tournament.organiser, length);
  return fmt::format("It starts {}, in {}. {}", local_time_text(*settings.starts_at),
                     time_to_go(*settings.starts_at - now), length);
}

std::string progress_text(const proto::Tournament& tournament, proto::UnixTime now) {
  const bool paused = tournament.state == proto::TournamentState::paused;
  if (tournament.remaining)
    return fmt::format("Paused, with {} left.", time_to_go(*tournament.remaining));
  if (tournament.ends_at) {
    return fmt::format("{} left. It ends {}.", time_to_go(*tournament.ends_at - now),
                       local_time_text(*tournament.ends_at));
  }
  std::string round = round_name(tournament, tournament.round);
  if (tournament.settings.rounds) round += fmt::format(" of {}", *tournament.settings.rounds);
  if (paused) return round + ", paused.";
  if (!tournament.next_at) return round + '.';
  return fmt::format("{} in {}.", round, time_to_go(*tournament.next_at - now));
}

std::string outcome_text(const proto::Tournament& tournament) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> winners;
  for (const proto::TournamentStanding& row : tournament.standings) {
    if (row.place == 1) winners.push_back(row.name);
  }
  if (winners.empty()) return "Tournament over.";
  if (winners.size() == 1) return fmt::format("Tournament over. {} won.", winners.front());
  if (winners.size() > most_named) return "Tournament over. First place is shared.";
  return fmt::format("Tournament over. {} share first place.", fmt::join(winners, " and "));
}

}  // namespace

std::string short_title(const proto::TournamentSettings& settings) {
  constexpr int max_width = 24;
  return clipped(settings.title, max_width);
}

std::string describe_format(const proto::TournamentSettings& settings) {
  const std::string length = duration_text(settings.duration.value_or(std::chrono::seconds{}));
  switch (settings.format) {
    case TournamentFormat::cup: return "Cup of " + counted(settings.rounds.value_or(1), "round");
    case TournamentFormat::bracket:
      return settings.first_to > 1 ? fmt::format("Bracket, first to {}", *settings.first_to)
                                   : "Bracket";
    case TournamentFormat::arena: return "Arena of " + length;
    case TournamentFormat::marathon: return "Marathon of " + length;
    case TournamentFormat::unknown: break;
  }
  return "Tournament";
}

std::string describe(const proto::TournamentSettings& settings) {
  if (settings.mode && settings.tiles) {
    return fmt::format("{}. {}{}.", describe_format(settings),
                       describe_in_full(race_settings(settings, proto::min_seats)),
                       settings.rated ? ", rated" : "");
  }
  return fmt::format("{}. Best {}{}, {}.", describe_format(settings),
                     settings.best > 1 ? counted(*settings.best, "game") : "game",
                     settings.attempts ? " of " + counted(*settings.attempts, "attempt") : "",
                     describe(settings.variant));
}

std::string_view how_it_goes(TournamentFormat format) {
  switch (format) {
    case TournamentFormat::cup: return "Everybody is in one race a round.";
    case TournamentFormat::bracket: return "Matches of two, and the loser is out.";
    case TournamentFormat::arena: return "Races of two, one after another, until time is up.";
    case TournamentFormat::marathon: return "Each player's best solo games before it closes.";
    case TournamentFormat::unknown: break;
  }
  return {};
}

std::string_view how_points_go(TournamentFormat format) {
  switch (format) {
    case TournamentFormat::cup:
      return "The last in a round gets 1 point, and each place above gets one more.";
    case TournamentFormat::bracket:
      return "Points are matches won, and places go by the round reached.";
    case TournamentFormat::arena:
      return "A win is 2 points and a draw 1, doubled after two wins in a row.";
    case TournamentFormat::marathon:
      return "Points are the sum of your best scores. An attempt is spent when it starts.";
    case TournamentFormat::unknown: break;
  }
  return {};
}

std::string length_text(const proto::TournamentSettings& settings, int players) {
  if (settings.duration) return duration_text(*settings.duration);
  if (!has_rounds(settings.format)) return "some time";
  return "about " + duration_text(std::chrono::ceil<std::chrono::minutes>(
                        estimate_duration(settings, players)));
}

std::string state_text(const proto::Tournament& tournament, proto::UnixTime now) {
  switch (tournament.state) {
    case proto::TournamentState::open: return start_text(tournament, now);
    case proto::TournamentState::over: return outcome_text(tournament);
    case proto::TournamentState::cancelled:
      return "Tournament cancelled. " + tournament.why_cancelled.value_or("");
    default: return progress_text(tournament, now);
  }
}

std::string next_step_text(const proto::OwnEntry& you, proto::UnixTime now) {
  using enum proto::NextStep;
  std::string text = you.message;
  if (you.at) {
    const std::string wait = time_to_go(*you.at - now);
    if (you.next == start) text = fmt::format("You are in. It starts in {}.", wait);
    if (you.next == round) text += fmt::format(" It starts in {}.", wait);
    if (you.next == players) text += fmt::format(" The wait ends in {}.", wait);
    if (you.next == absent || you.next == away || you.next == busy) {
      text += fmt::format(" It goes on without you in {}.", wait);
    }
  }
  if (you.next == play && you.attempts_left) {
    text += fmt::format(" You have {} left.", counted(*you.attempts_left, "attempt"));
  }
  if (you.next == pairing && you.on_streak) text += " Your next race counts double.";
  return text;
}

std::string own_standing_text(const proto::Tournament& tournament) {
  const auto& you = tournament.you;
  if (!you || !you->place || you->points == 0 || has_ended(tournament.state) ||
      tournament.settings.format == TournamentFormat::bracket) {
    return {};
  }
  return fmt::format("You are {} of {}, with {}.", ordinal(*you->place), grouped(tournament.total),
                     counted(you->points, "point"));
}

std::string round_name(const proto::Tournament& tournament, int round) {
  constexpr std::array last_rounds{"Final", "Semi-finals", "Quarter-finals"};
  const int to_go = tournament.last_round.value_or(0) - round;
  if (tournament.matches && to_go >= 0 && to_go < std::ssize(last_rounds))
    return last_rounds[to_go];
  return fmt::format("Round {}", round);
}

std::string match_name(const proto::Tournament& tournament, const proto::Race& race) {
  if (tournament.matches && !tournament.matches->empty()) {
    const proto::BracketMatch& last = tournament.matches->back();
    const bool plays_in_it = std::ranges::count(race.players, seed_name(tournament, last.top),
                                                &proto::RacePlayer::name) > 0;
    if (last.for_third && last.round == race.round && plays_in_it) return "For third";
  }
  return round_name(tournament, race.round);
}

std::string seed_name(const proto::Tournament& tournament, std::optional<int> seed) {
  if (!seed || !tournament.seeds || *seed < 1 || *seed > std::ssize(*tournament.seeds)) return {};
  return (*tournament.seeds)[*seed - 1];
}

std::string match_text(const proto::Tournament& tournament, const proto::BracketMatch& match) {
  using enum proto::MatchState;
  const bool bottom_first = match.winner ? match.winner == match.bottom : !match.top;
  const std::string first = seed_name(tournament, bottom_first ? match.bottom : match.top);
  const std::string second = seed_name(tournament, bottom_first ? match.top : match.bottom);
  std::string wins;
  if (match.wins.size() == 2 && tournament.settings.first_to > 1) {
    wins =
        fmt::format(", {}-{}", match.wins[bottom_first ? 1 : 0], match.wins[bottom_first ? 0 : 1]);
  }
  switch (match.state) {
    case racing: return fmt::format("{} is racing {}{}", first, second, wins);
    case won: return fmt::format("{} beat {}{}", first, second, wins);
    case decided: return fmt::format("{} beat {}, as the organiser decided", first, second);
    case bye: return match.winner ? first + " has a bye" : "Nobody";
    case walkover:
      return match.winner ? fmt::format("{} won, as {} was missing", first, second)
                          : "Both sides were missing";
    default: break;
  }
  if (first.empty()) return "To be decided";
  return second.empty() ? first + " waits for a rival"
                        : fmt::format("{} against {}{}", first, second, wins);
}

WaysToJoin ways_to_join(const std::string& code, const proto::Welcome& welcome,
                        const proto::Address& shared_server) {
  return {site_link("tournaments/" + code, welcome, shared_server),
          join_command(code, public_server(welcome, shared_server)),
          ssh_command(welcome.ssh, shared_server, "join " + code)};
}

}  // namespace tilerace::client
