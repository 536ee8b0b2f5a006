// The `backup` and `restore` subcommands.
#include "tests/e2e/steps.hpp"

namespace tilerace::test {
namespace {

struct BackingUp {
  RunningServer server;
  ScratchFolder folder;
  std::string backup = folder / "backup.db";
  std::string board = play_as("Ada");

  std::string play_as(const std::string& name) const {
    LineClient player{server.port()};
    player.sign_up(name);
    finish_a_game(player);
    return leaderboard_of(server);
  }
};

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  return {std::filesystem::directory_iterator{folder}, {}};
}

}  // namespace

TEST_CASE_METHOD(BackingUp,
                 "a backup made while serving is restored, and what it replaces is kept") {
  REQUIRE(server.command({"backup", backup}).status == 0);
  CHECK(files_in(folder.path()).size() == 1);
  const std::string later_board = play_as("Bob");
  CHECK_THAT(complaint_of(server.command({"restore", "--force", backup})), mentions("stop"));
  // After a crash, Bob is only in the log, which must not be played over the backup.
  server.kill();
  CHECK_THAT(complaint_of(server.command({"restore", backup})), mentions("--force"));

  const Finished restored = server.command({"restore", "--force", backup});
  REQUIRE(restored.status == 0);
  server.start();
  CHECK(leaderboard_of(server) == board);

  server.stop();
  std::string aside = restored.err.substr(restored.err.rfind(' ') + 1);
  aside.resize(aside.rfind('.'));
  REQUIRE(server.command({"restore", "--force", aside}).status == 0);
  server.start();
  CHECK(leaderboard_of(server) == later_board);
}

TEST_CASE_METHOD(BackingUp, "a backup can be piped into a new data folder") {
  const Finished piped = server.command({"backup", "-"});
  REQUIRE(server.command({"restore", "-", "--data", folder / "new"}, piped.out).status == 0);
  CHECK(leaderboard_of(RunningServer{{"--data", folder / "new"}}) == board);
}

TEST_CASE_METHOD(BackingUp, "a backup overwrites no file unasked, and never the database") {
  write_file(backup, "precious");
  CHECK_THAT(complaint_of(server.command({"backup", backup})), mentions("--force"));
  CHECK(read_file(backup) == "precious");
  CHECK(server.command({"backup", backup, "--force"}).status == 0);
  CHECK_THAT(complaint_of(server.command({"backup", "--force", server.data() / "tilerace.db"})),
             mentions("the database itself"));
  CHECK_THAT(complaint_of(server.command({"backup", folder / "missing/backup.db"})),
             mentions("cannot write"));
}

TEST_CASE_METHOD(BackingUp, "a bad backup is refused, and changes nothing") {
  server.stop();
  const std::string whole = server.command({"backup", "-"}).out;
  const auto before = files_in(server.data());
  for (const std::size_t length : {std::size_t{0}, whole.size() / 2, whole.size() - 1}) {
    write_file(backup, whole.substr(0, length));
    CHECK_THAT(complaint_of(server.command({"restore", "--force", backup})), mentions("damaged"));
  }
  CHECK_THAT(complaint_of(server.command({"restore", "--force", folder / "missing"})),
             mentions("No such file"));
  CHECK(files_in(server.data()).size() == before.size());
  server.start();
  CHECK(leaderboard_of(server) == board);
}

}  // namespace tilerace::test
