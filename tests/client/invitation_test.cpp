#include "client/text/invitation.hpp"

#include "bench.hpp"

namespace tilerace::client {

TEST_CASE("a code is found however it was typed, and in a sentence") {
  for (const auto* text :
       {"k7mpqx", " K7M-PQX\r", "k7m pqx", "`K7MPQX`", "(K7MPQX).", "#K7MPQX", "“K7MPQX”",
        "Wanted a change? Join k7mpqx, Ada!", "I WANTED THIS: K7MPQX", "房间K7MPQX。",
        "tilerace join K7MPQX", "https://example.org/?code=K7MPQX", "K7MPQX\nK7MPQX"}) {
    CAPTURE(text);
    CHECK(read_invitation(text) == Invitation{"K7MPQX"});
  }
  CHECK(read_invitation("we wanted you, the code is acdefg") == Invitation{"ACDEFG"});
  CHECK(read_invitation("ZZZZZZ") == Invitation{"ZZZZZZ"});
}

TEST_CASE("a link gives its code and its site, as any chat program hands it over") {
  for (const auto* text :
       {"https://example.org/2048/join/K7MPQX", "https://example.org/2048/join/k7mpqx/?a=b#c",
        "<https://example.org/2048/join/K7MPQX>", "https://example.org/2048/races/K7MPQX",
        "Race me (https://example.org/2048/join/K7MPQX)! See https://example.com/ too.",
        "<https://example.org/2048/join/K7MPQX|race me>", "example.org/2048/join/K7MPQX.",
        "[here](https://example.org/2048/join/K7MPQX?fbclid=ACD347)",
        "来：https://example.org/2048/join/K7MPQX。", "https://example.org/2048/#/join/K7MPQX",
        "https://filter.example/?url=https%3A%2F%2Fexample.org%2F2048%2Fjoin%2FK7MPQX&data=1"}) {
    CAPTURE(text);
    CHECK(read_invitation(text) == Invitation{"K7MPQX", "https://example.org/2048/"});
  }
  CHECK(read_invitation("192.168.1.5:8048/join/K7MPQX")->site == "http://192.168.1.5:8048/");
  CHECK(read_invitation("http://[::1]:8048/join/K7MPQX")->site == "http://[::1]:8048/");
}

TEST_CASE("a command gives its code and its server") {
  for (const auto* text : {"tilerace --server tls://example.org:99 join K7MPQX",
                           "Run `tilerace join K7MPQX --server tls://example.org:99`."}) {
    CHECK(read_invitation(text) == Invitation{"K7MPQX", "", {{"example.org", 99, true}}});
  }
}

TEST_CASE("an invitation with no code, with two, or past the limit is refused") {
  CHECK_THAT(read_invitation("we wanted a change").error(), test::mentions("no code"));
  CHECK_THAT(read_invitation("K7MPQX or ACD347?").error(), test::mentions("more than one"));
  CHECK_THAT(read_invitation(std::string(4097, '.')).error(), test::mentions("at most 4096"));
}

TEST_CASE("the code field follows a link here, and asks before it leaves for another server") {
  Bench bench;
  bench.surroundings.game_port_of = [](const std::string& site) {
    return proto::parse_address(site == "https://here.example/" ? "localhost"
                                                                : "tls://far.example");
  };
  bench.click("Join a race");
  SECTION("here") {
    bench.ui().paste(U"Come: <https://here.example/join/K7MPQX?a=b>\n");
    bench.press(key::enter);
    CHECK(bench.expect<proto::JoinRace>().code == "K7MPQX");
  }
  SECTION("elsewhere") {
    bench.ui().paste(U"https://far.example/join/K7MPQX");
    bench.type(U"\ny");
    CHECK(bench.sent_nothing());
    REQUIRE(bench.ui().race_elsewhere());
    CHECK(to_string(bench.ui().race_elsewhere()->server) == "tls://far.example:2048");
  }
}

TEST_CASE("a code or a link by itself is an invitation, and a mistyped command is not") {
  for (const char* word : {"K7MPQX", "b7m-pqx", "https://example.org/tournaments/B7MPQX"}) {
    CHECK(is_invitation(word));
  }
  for (const char* word : {"", "leader", "watchh", "--code=K7MPQX", "https://example.org/"}) {
    CHECK_FALSE(is_invitation(word));
  }
}

}  // namespace tilerace::client
