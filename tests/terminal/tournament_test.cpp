// Tournaments from their link to their final table: on the screens, in plain mode and over SSH.
#include "pane.hpp"
#include "ssh_visitor.hpp"

namespace tilerace::test {
namespace {

// Enough for the smallest sprints, and few enough for a pipe to take at once.
std::string lines_of_moves() {
  std::string moves;
  for (int line = 0; line < 100; ++line) moves += "wasd\n";
  return moves;
}

}  // namespace

TEST_CASE("a cup is run and played on the screens, through a restart and a closed client") {
  RunningServer server;
  const Computer computer{server.address()};
  const Pane olga{computer,
                  {"--name", "Olga", "tournament", "--rounds", "2", "--target", "16", "--break",
                   "1h", "--series", "League"}};
  const std::string invitation = olga.await("Enter start");
  const std::string code = word_after(invitation, "tilerace join ");
  CHECK_THAT(invitation, mentions("█▀▀▀▀▀█") && mentions("It takes about 1 hour"));
  const std::string link =
      "http://127.0.0.1:" + std::to_string(server.http_port()) + "/tournaments/" + code;
  CHECK_THAT(invitation, mentions(link));
  const Pane ada{computer, {"--name", "Ada", "join", link}};
  ada.await("You are in.");
  {
    const Pane bob{computer, {"--name", "Bob", "join", code}};
    bob.await("You are in.");
    olga.await("2 players");
    olga.press({"Enter", "y"});
    bob.await("resign");
  }
  {
    const Pane bob{computer, {"--name", "Bob"}};
    bob.await("resign");
    ada.await("resign");
    ada.press(Words(20, "wasd"));
    bob.await("Next is round 2.");
  }
  server.stop();
  ada.await("Connection lost");
  olga.await("Connection lost");
  server.start();
  const Pane bob{computer, {"--name", "Bob"}};
  bob.await("You are 2nd of 2, with 1 point.");
  ada.await(" ms");
  olga.await(" ms");
  olga.press({"o"});
  olga.click("Cut the break short");
  ada.await("resign");
  ada.press(Words(20, "wasd"));
  olga.await("Tournament over. Ada won.");
  olga.press({"2"});
  olga.await("1st Ada");
  olga.press({"Enter"});
  olga.await("all boards");

  CHECK_THAT(computer.run({"series", "league", "--organiser", "Olga"}).out,
             mentions("1st  Ada        4"));
  CHECK_THAT(computer.run({"profile", "Bob"}).out, mentions(code));
}

TEST_CASE("a script plays a bracket in plain mode, through a restart") {
  RunningServer server;
  const Computer computer{server.address()};
  const auto as_olga = [&computer](Words words) {
    words.insert(words.begin(), {"--name", "Olga", "tournament"});
    return computer.run(words);
  };
  CHECK_THAT(as_olga({"arena", "--rounds", "2"}).err,
             mentions("--rounds: the arena format has no"));
  const std::string code = word_after(as_olga({"bracket", "--first-to", "2", "--target", "16"}).out,
                                      "Tournament code: ");
  const auto out = ChildProcess::Stream::out;
  ChildProcess ada{computer.launch({"--name", "Ada", "join", code})};
  ChildProcess bob{computer.launch({"--name", "Bob", code})};
  for (ChildProcess* player : {&ada, &bob}) player->await_line(out, "Next: You are in.");
  CHECK_THAT(computer.run({"--name", "Ada", "tournament", "start", code}).err,
             mentions("organiser"));
  CHECK(as_olga({"start", code}).status == 0);
  ada.await_line(out, "The race is on.");

  server.kill();
  server.start();
  ada.write(lines_of_moves() + "wait\n");
  const Finished winner = ada.wait();
  CHECK(winner.status == 0);
  CHECK_THAT(winner.out, mentions("Reconnected.") && mentions("Ada beat Bob, 2-0") &&
                             mentions("Your place: 1 of 2."));
  bob.await_line(out, "Tournament over. Ada won.");
  CHECK_THAT(as_olga({"show", code, "--json"}).out, mentions(R"("state":"over")"));
}

TEST_CASE("over SSH a visitor joins a tournament, and reads its start in their own zone", "[ssh]") {
  const SshServer server;
  const Computer computer{server.address(), {"TZ=UTC0"}};
  const std::string created =
      computer.run({"--name", "Olga", "tournament", "marathon", "--starts-at", "tomorrow 9:00"})
          .out;
  const std::string code = word_after(created, "Tournament code: ");
  CHECK_THAT(created, mentions("ssh -t -p " + server.ssh_port() + " 127.0.0.1 join " + code));

  const SshVisitor ada{server, "ada"};
  const Pane pane{ada.launch(code, {"-t", "-o", "SetEnv=TZ=Asia/Tokyo"})};
  pane.await("Your name [ada]:");
  pane.press({"Enter"});
  CHECK_THAT(pane.await("You are in."), mentions("18:00 JST"));
  CHECK(computer.run({"--name", "Olga", "tournament", "start", code}).status == 0);
  pane.await("Start a game whenever you like.");
  pane.press({"Enter"});
  pane.await("SCORE");
}

}  // namespace tilerace::test
