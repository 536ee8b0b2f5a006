#include "client/commands/run.hpp"

#include <csignal>

#include "client/commands/commands.hpp"

namespace tilerace::client {
namespace {

void run_command(const Options& options) {
  // It needs no server, so a mistake in the settings must not stop it.
  if (options.command == Command::verify && !options.verify_online)
    return verify_command(options.subject);

  Shell shell{follow_invitation(options)};
  switch (options.command) {
    case Command::demo: return demo_command(shell);
    case Command::races: return races_command(shell);
    case Command::online: return online_command(shell);
    case Command::leaderboard: return leaderboard_command(shell);
    case Command::profile: return profile_command(shell);
    case Command::games: return games_command(shell);
    case Command::stats: return stats_command(shell);
    case Command::result: return result_command(shell);
    case Command::players: return players_command(shell);
    case Command::replay: return replay_command(shell);
    case Command::review: return review_command(shell);
    case Command::compare: return compare_command(shell);
    case Command::verify: return verify_online_command(shell);
    case Command::tournament_show: return show_tournament_command(shell);
    case Command::tournament_control: return control_tournament_command(shell);
    case Command::tournament_estimate: return estimate_tournament_command(shell);
    case Command::tournaments: return tournaments_command(shell);
    case Command::series: return series_command(shell);
    case Command::report: return report_command(shell);
    case Command::account_show: return show_account_command(shell);
    case Command::account_password: return password_command(shell);
    case Command::account_login: return login_command(shell);
    case Command::account_logout: return logout_command(shell);
    case Command::account_export: return export_command(shell);
    case Command::account_delete: return delete_command(shell);
    default: return play_command(shell);
  }
}

int run_parsed(const tl::expected<Options, int>& options) {
  try {
    if (!options) return options.error();
    run_command(*options);
    return 0;
  } catch (const Interrupted& interrupted) {
    // The terminal is restored by now. Dying of the signal tells a shell script to stop as well.
    static_cast<void>(std::signal(interrupted.signal, SIG_DFL));
    static_cast<void>(std::raise(interrupted.signal));
    return 128 + interrupted.signal;
  } catch (const std::exception& error) {
    print_aside(std::string{"tilerace: "} + error.what());
    return exit_failure;
  }
}

}  // namespace

int run(int argc, const char* const* argv) {
  return run_parsed(parse_options(argc, argv));
}

int run_over_ssh(const std::string& command, MemoryFiles files, SshVisit visit) {
  // Sliding tiles cost several screens a move on the wire, so a visitor has to ask for them.
  files.texts.try_emplace(settings_file().filename(), "effects = off\n");
  use_instead_of_disk(std::move(files));
  return run_parsed(parse_ssh_command(command, std::move(visit)));
}

}  // namespace tilerace::client
