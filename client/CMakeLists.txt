pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)

# Everything that needs neither a socket nor a terminal, and so is tested without them.
tilerace_layer(
  client
  SOURCES files/disk.cpp
          files/documents.cpp
          files/logins.cpp
          files/settings.cpp
          model/account_data.cpp
          model/fairness_check.cpp
          model/known_tournaments.cpp
          model/live_game.cpp
          model/model.cpp
          model/other_players.cpp
          model/playback.cpp
          model/practice.cpp
          model/room.cpp
          model/session.cpp
          screens/account_screens.cpp
          screens/dialog.cpp
          screens/finding_players.cpp
          screens/finding_races.cpp
          screens/forms.cpp
          screens/help_screen.cpp
          screens/history/games_screen.cpp
          screens/history/race_replay_screen.cpp
          screens/history/result_screen.cpp
          screens/leaderboard_screen.cpp
          screens/main_menu.cpp
          screens/menu.cpp
          screens/profile_screen.cpp
          screens/review/compare_screen.cpp
          screens/review/practice_screen.cpp
          screens/review/replay_screen.cpp
          screens/review/review_screen.cpp
          screens/review/stepping.cpp
          screens/room_roster.cpp
          screens/room_screen.cpp
          screens/solo_screen.cpp
          screens/tournaments/organiser_menu.cpp
          screens/tournaments/tournament_form.cpp
          screens/tournaments/tournament_lists.cpp
          screens/tournaments/tournament_screen.cpp
          screens/tournaments/tournament_tabs.cpp
          screens/ui.cpp
          screens/ui_bars.cpp
          text/columns.cpp
          text/history_text.cpp
          text/invitation.cpp
          text/local_time.cpp
          text/narrator.cpp
          text/review_text.cpp
          text/room_commands.cpp
          text/room_text.cpp
          text/tables.cpp
          text/tournaments/tournament_commands.cpp
          text/tournaments/tournament_narrator.cpp
          text/tournaments/tournament_tables.cpp
          text/tournaments/tournament_text.cpp
          text/typed.cpp
          text/wording.cpp
          view/board_view.cpp
          view/bracket_view.cpp
          view/canvas.cpp
          view/key_decoder.cpp
          view/pixels.cpp
          view/qr_view.cpp
          view/race_view.cpp
          view/risk_view.cpp
          view/theme.cpp
          view/widgets.cpp
  PUBLIC tilerace::proto
  PRIVATE PkgConfig::qrcodegen PkgConfig::utf8proc)

# The commands, on real sockets and a real terminal. The SSH front runs them too.
add_library(
  tilerace_client_commands STATIC
  commands/account.cpp
  commands/demo.cpp
  commands/full_screen.cpp
  commands/history.cpp
  commands/invited.cpp
  commands/options.cpp
  commands/plain.cpp
  commands/play.cpp
  commands/records.cpp
  commands/review.cpp
  commands/run.cpp
  commands/shell.cpp
  commands/tournaments.cpp
  system/bracketed_paste.cpp
  system/console.cpp
  system/http_get.cpp
  system/loop.cpp
  system/site.cpp
  system/terminal.cpp)
add_library(tilerace::client_commands ALIAS tilerace_client_commands)
target_link_libraries(
  tilerace_client_commands
  PUBLIC tilerace::client
  PRIVATE tilerace::asio CLI11::CLI11 PkgConfig::ncursesw nlohmann_json::nlohmann_json)
set_source_files_properties(commands/options.cpp PROPERTIES COMPILE_DEFINITIONS
                                                            TILERACE_VERSION="${PROJECT_VERSION}")
# Each of these has a library to itself, whose macros and compile time stay there.
set_source_files_properties(commands/options.cpp system/loop.cpp system/site.cpp system/terminal.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(tilerace main.cpp)
target_link_libraries(tilerace PRIVATE tilerace::client_commands)
