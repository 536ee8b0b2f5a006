// The commands that look tournaments up, or act on one and end. Those that stay are in play.cpp.
#include <fmt/format.h>

#include "client/commands/commands.hpp"
#include "client/text/local_time.hpp"
#include "client/text/tournaments/tournament_commands.hpp"
#include "client/text/tournaments/tournament_narrator.hpp"
#include "client/text/tournaments/tournament_tables.hpp"
#include "client/text/tournaments/tournament_text.hpp"
#include "client/text/typed.hpp"
#include "client/text/wording.hpp"
#include "proto/codec.hpp"

namespace tilerace::client {
namespace {

void print_tournament(const proto::Tournament& tournament, bool json) {
  if (json) return print_json(proto::encode_message(tournament));
  print_line(fmt::format("{} ({}), by {}. {}", tournament.settings.title, tournament.code,
                         tournament.organiser, describe(tournament.settings)));
  print_lines(tournament_lines(tournament, tournament.now.value_or(wall_clock())));
}

void print_next_page(std::size_t offset) {
  print_line(fmt::format("For more, add: --offset {}", offset));
}

}  // namespace

void show_tournament_command(Shell& shell) {
  const Options& options = shell.options();
  const TournamentOptions& asked = options.tournament;
  shell.connect_as_watcher();
  const auto tournament = shell.call<proto::Tournament>(
      proto::GetTournament{options.subject, asked.offset, proto::max_page_rows});
  if (!asked.races) return print_tournament(tournament, options.json);

  const auto page = shell.call<proto::TournamentRaces>(proto::GetTournamentRaces{
      .code = options.subject, .offset = asked.offset, .limit = proto::max_page_rows});
  if (options.json) return print_json(proto::encode_message(page));
  if (page.races.empty()) return print_line("No race has finished.");
  print_lines(tournament_races_table(tournament, page, GameIds::shown).lines());
  if (page.more) print_next_page(asked.offset + page.races.size());
}

void control_tournament_command(Shell& shell) {
  const Options& options = shell.options();
  const auto command =
      or_fail(tournament_command(options.tournament.control, options.subject)).value();
  connect_to_account(shell);
  if (!command.question.empty() && input_is_terminal() &&
      !is_yes(shell.ask(command.question + " [y/N]").value_or(""))) {
    throw Failure{"Nothing has changed."};
  }
  print_tournament(shell.call<proto::Tournament>(command.request), options.json);
}

void estimate_tournament_command(Shell& shell) {
  const Options& options = shell.options();
  const int players = options.tournament.estimate_for.value();
  shell.connect_as_watcher();
  const auto estimate = shell.call<proto::TournamentEstimate>(
      proto::EstimateTournament{options.tournament.settings, players});
  if (options.json) return print_json(proto::encode_message(estimate));
  print_line(describe(estimate.settings));
  print_line(fmt::format("It takes {} with {}.", length_text(estimate.settings, players),
                         counted(players, "player")));
}

void tournaments_command(Shell& shell) {
  const Options& options = shell.options();
  const TournamentOptions& asked = options.tournament;
  asked.mine ? void(connect_to_account(shell)) : shell.connect_as_watcher();
  const auto page = shell.call<proto::Tournaments>(proto::GetTournaments{
      asked.finished, asked.mine, asked.offset, proto::GetTournaments::max_limit});
  if (options.json) return print_json(proto::encode_message(page));
  if (page.tournaments.empty()) {
    return print_line("There are no tournaments to list. To run one: " +
                      shell.command_for("tournament"));
  }
  print_lines(tournaments_table(page.tournaments).lines());
  if (page.more) print_next_page(asked.offset + page.tournaments.size());
}

void series_command(Shell& shell) {
  const Options& options = shell.options();
  const auto organiser =
      options.second_subject.empty() ? shell.player_name() : options.second_subject;
  if (!organiser) throw Failure{"Say whose series it is, with --organiser NAME."};
  shell.connect_as_watcher();
  const auto season = shell.call<proto::SeriesTable>(
      proto::GetSeries{*organiser, options.subject, options.tournament.offset});
  if (options.json) return print_json(proto::encode_message(season));
  print_line(season_title(season));
  if (!season.standings.empty()) print_lines(season_table(season).lines());
  const std::size_t shown = season.offset + season.standings.size();
  if (std::cmp_less(shown, season.total)) print_next_page(shown);
  print_section("Tournaments", tournaments_table(season.tournaments));
}

}  // namespace tilerace::client
