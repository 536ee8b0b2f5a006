#include "proto/hot_reader.hpp"

#include <algorithm>
#include <random>

#include "tests/support/catch.hpp"

namespace tilerace::proto {

TEST_CASE("A move that is read the quick way is what the general reader makes of it") {
  const std::vector<std::string> keys{"type", "dir", "seq", "game", "id", R"(s\u0065q)", "other"};
  const std::vector<std::string> values{R"("move")",
                                        R"("resign")",
                                        R"("up")",
                                        R"("UP")",
                                        R"("é\n")",
                                        "\"\xff\"",
                                        '"' + std::string(max_id_bytes, 'x') + '"',
                                        '"' + std::string(max_id_bytes + 1, 'x') + '"',
                                        "0",
                                        "-1",
                                        "1.0",
                                        "9223372036854775807",
                                        "9223372036854775808",
                                        "1e999",
                                        "null",
                                        "true",
                                        "[]",
                                        R"({"dir":"down"})"};
  const std::vector<std::string> endings{"}", "}", "} ", "", "}}", std::string("}\0", 2)};
  std::mt19937 random{2048};
  const auto any_of = [&](const auto& choices) { return choices[random() % choices.size()]; };

  int read_quickly = 0;
  for (int round = 0; round < 10'000; ++round) {
    std::vector<std::string> members{R"("type":"move")", R"("dir":"left")"};
    if (random() % 8 == 0) members.pop_back();
    for (auto left = random() % 3; left > 0; --left) {
      members.push_back('"' + any_of(keys) + "\": " + any_of(values));
    }
    std::ranges::shuffle(members, random);
    std::string rest = members.front();
    for (const std::string& member : std::span{members}.subspan(1)) rest += ',' + member;
    rest += any_of(endings);

    const auto quick = read_plain_move('{' + rest);
    if (!quick) continue;
    ++read_quickly;
    // A field that nobody knows changes nothing but the way that the line is read.
    const auto general = decode_request(R"({"unknown":0,)" + rest);
    CAPTURE(rest);
    REQUIRE(general.body);
    REQUIRE(encode_request(*quick->body, quick->id) == encode_request(*general.body, general.id));
  }
  CHECK(read_quickly > 1000);
}

}  // namespace tilerace::proto
