#include "client/text/wording.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "client/model/room.hpp"
#include "client/text/typed.hpp"

namespace tilerace::client {

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string ordinal(std::uint64_t number) {
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const bool plain = number % 10 >= endings.size() || (number / 10) % 10 == 1;
  return grouped(number) + endings[plain ? 0 : number % 10];
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string clock_text(Millis time) {
  const auto seconds = std::max(time, Millis{}).count() / 1000;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string stopwatch_text(Millis time) {
  return fmt::format("{}.{:02}", clock_text(time), std::max(time, Millis{}).count() % 1000 / 10);
}

std::string date_text(proto::UnixTime at) {
  return proto::format_day(std::chrono::floor<std::chrono::days>(at));
}

std::string describe(Variant variant) {
  return fmt::format("{} {}", spell(variant.rules), spell(variant.size));
}

std::string describe(proto::Pool pool) {
  return pool == proto::Pool::unknown ? "Another pool" : describe(proto::settings_of(pool));
}

std::string describe(const proto::RaceSettings& settings) {
  const std::string time = clock_text(settings.seconds.value_or(std::chrono::seconds{}));
  switch (settings.mode) {
    case proto::Mode::sprint:
      return fmt::format("Sprint to {}", settings.target.value_or(Tile{}).value());
    case proto::Mode::timed: return "Best score in " + time;
    case proto::Mode::knockout: return "Knockout every " + time;
    case proto::Mode::unknown: break;
  }
  return "Race";
}

std::string describe_in_full(const proto::RaceSettings& settings) {
  return fmt::format("{}, {}, {} tiles", describe(settings), describe(settings.variant),
                     spell(settings.tiles));
}

std::string_view describe(proto::Period period) {
  constexpr std::array words{"All time", "This month", "This week", "Today"};
  return words[static_cast<std::size_t>(period)];
}

std::string_view describe(proto::Reason reason) {
  switch (reason) {
    case proto::Reason::stuck: return "No move is left.";
    case proto::Reason::resigned: return "You resigned.";
    case proto::Reason::finished: return "You made the target.";
    case proto::Reason::time: return "Time is up.";
    case proto::Reason::eliminated: return "You were knocked out.";
    case proto::Reason::decided: return "The race is decided.";
    case proto::Reason::abandoned: return "The game was abandoned.";
    case proto::Reason::limit: return "The game is as long as one can be.";
    case proto::Reason::unknown: break;
  }
  return "The game has ended.";
}

std::string_view status_of(const proto::RacerProgress& racer) {
  if (racer.status == proto::Status::away) return "disconnected";
  if (racer.status != proto::Status::over) return "";
  if (racer.reason == proto::Reason::eliminated) return "out";
  const bool says_little = !racer.reason || racer.reason == proto::Reason::time ||
                           racer.reason == proto::Reason::decided ||
                           racer.reason == proto::Reason::unknown;
  return says_little ? "done" : spell(*racer.reason);
}

std::string headline(const proto::RaceOver& over) {
  // A tournament gives a race of two to whoever stayed, even if it never began.
  const auto gone =
      std::ranges::count(over.standings, proto::Reason::resigned, &proto::Standing::reason);
  if (over.is_void && over.tournament && over.standings.size() == 2 && gone == 1 && over.you) {
    const proto::Standing* own = own_standing(over);
    return own != nullptr && own->reason == proto::Reason::resigned
               ? "You left, and so lost."
               : "You won, as your rival left.";
  }
  if (over.is_void || over.standings.empty()) return "No result.";
  const bool shared = std::ranges::count(over.standings, 1, &proto::Standing::place) > 1;
  const proto::Standing* own = own_standing(over);
  if (own == nullptr) return shared ? "It is a tie." : over.standings.front().name + " won.";
  if (own->place == 1) return shared ? "You tied for first." : "You won!";
  return fmt::format("You came {} of {}.", ordinal(own->place), over.standings.size());
}

std::string rank_sentence(const proto::GameOver& over) {
  if (!over.rank || !over.leaderboard) return {};
  const std::string place = ordinal(*over.rank);
  const std::string board = board_title(*over.leaderboard);
  const bool is_other = over.ranked_score && over.ranked_game != over.game;
  const std::string holder =
      is_other ? fmt::format(" That was an earlier game, of {}.", grouped(*over.ranked_score)) : "";
  return over.personal_best ? fmt::format("A personal best! You are {} in {}.", place, board)
                            : fmt::format("Your best is {} in {}.{}", place, board, holder);
}

std::string describe(Verdict verdict) {
  return verdict.fair ? fmt::format("Fair deal: {} checked.", counted(verdict.tiles, "tile"))
                      : "Unfair deal: your tiles are not those that the server committed to.";
}

std::string describe(const proto::Error& refusal) {
  using Words = std::pair<std::string_view, std::string_view>;
  static constexpr auto sentences = std::to_array<Words>(
      {{R"("starts_at")", "The start must be from now to a year ahead."},
       {R"("break_seconds")", "A break lasts up to an hour."},
       {R"("duration_seconds")", "An arena lasts up to 12 hours, and a marathon up to 60 days."}});
  static constexpr auto subjects = std::to_array<Words>({{R"("title")", "A title"},
                                                         {R"("series")", "A series' name"},
                                                         {R"("attempts")", "Attempts"},
                                                         {R"("rated")", "A rated tournament"}});
  const std::string& message = refusal.message;
  for (const auto& [field, sentence] : sentences) {
    if (message.starts_with(field)) return std::string{sentence};
  }
  for (const auto& [field, subject] : subjects) {
    if (message.starts_with(field)) return std::string{subject} + message.substr(field.size());
  }
  return message;
}

std::string signed_out_text(std::string_view name) {
  return fmt::format("This computer is no longer signed in as {}. Run: tilerace account login",
                     name);
}

std::string join_command(std::string_view code, const proto::Address& server) {
  return fmt::format("tilerace join {}{}", code,
                     server == proto::Address{} ? "" : " --server " + to_string(server));
}

std::optional<std::string> ssh_command(const std::optional<proto::SshAccess>& access,
                                       const proto::Address& server, std::string_view words) {
  constexpr int standard_port = 22;
  if (!access) return std::nullopt;
  // People paste this into a shell, so the server gets to name a host and no more.
  const auto named = proto::parse_address(access->host.value_or(""));
  const std::string& host = named && !named->host.starts_with('-') ? named->host : server.host;
  return fmt::format("ssh -t {}{} {}",
                     access->port == standard_port ? "" : fmt::format("-p {} ", access->port), host,
                     words);
}

std::string board_title(std::string_view board) {
  if (board == "wins") return "Race wins";
  if (board == "daily") return "Daily game";
  const std::string_view rest = board.substr(board.find('-') + 1);
  if (board.starts_with("daily-")) return fmt::format("Daily {}", rest);
  std::string spaced{rest};
  std::ranges::replace(spaced, '-', ' ');
  if (board.starts_with("rating-")) return "Rating " + spaced;
  if (board.starts_with("score-")) return "Score " + spaced;
  const auto parts = words_of(spaced);
  if (board.starts_with("time-") && parts.size() == 3) {
    return fmt::format("Fastest {} {} {}", parts[2], parts[0], parts[1]);
  }
  return std::string{board};
}

std::string board_value(std::string_view board, std::uint64_t value) {
  if (board.starts_with("time-")) return stopwatch_text(Millis{value});
  return board.starts_with("rating-") ? std::to_string(value) : grouped(value);
}

bool board_has_periods(std::string_view board) {
  return !board.starts_with("rating-") && !board.starts_with("daily");
}

}  // namespace tilerace::client
