// The subcommands. Each returns when it has succeeded, and otherwise throws a Failure.
#pragma once

#include "client/commands/shell.hpp"
#include "client/text/columns.hpp"

namespace tilerace::client {

// Leaves a bare code as the subject of a command that takes one, and the server that its invitation
// names.
Options follow_invitation(Options options);

// The menu, solo, daily, race, join, quick and watch, and opening a tournament.
void play_command(Shell& shell);
void demo_command(Shell& shell);

// Prints nothing for a table that has only its headings.
void print_section(std::string_view heading, const Table& table);
// The player that the command names, or else the one who plays here.
std::string whose_records(const Shell& shell, std::string_view command);

void races_command(Shell& shell);
void online_command(Shell& shell);
void leaderboard_command(Shell& shell);
void profile_command(Shell& shell);
void games_command(Shell& shell);
void stats_command(Shell& shell);
void result_command(Shell& shell);
void players_command(Shell& shell);
void replay_command(Shell& shell);
void review_command(Shell& shell);
void compare_command(Shell& shell);
void verify_command(const std::filesystem::path& file);
void verify_online_command(Shell& shell);

void show_tournament_command(Shell& shell);
void control_tournament_command(Shell& shell);
void estimate_tournament_command(Shell& shell);
void tournaments_command(Shell& shell);
void series_command(Shell& shell);

// Gives the player's name. Unlike playing, it never makes an account.
std::string connect_to_account(Shell& shell);
void report_command(Shell& shell);
void show_account_command(Shell& shell);
void password_command(Shell& shell);
void login_command(Shell& shell);
void logout_command(Shell& shell);
void export_command(Shell& shell);
void delete_command(Shell& shell);

}  // namespace tilerace::client
