#include "engine/spawns.hpp"
#include "tests/support/catch.hpp"

namespace tilerace::test {

TEST_CASE("a size is two sides from 2 to 8") {
  CHECK(parse_size("2x8") == Size{.rows = 2, .cols = 8});
  CHECK(spell(Size{.rows = 8, .cols = 2}) == "8x2");
  for (const char* text : {"", "4", "4x", "1x4", "4x9", "4*4", "10x4", "4x44", "4x4 ", "-4x4"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_size(text));
  }
}

TEST_CASE("a tile is a power of two that every JSON reader holds exactly") {
  CHECK(Tile::checked(0) == Tile{});
  for (std::uint64_t value = 1; value <= Tile::max_value; value *= 2) {
    CHECK(Tile::checked(value).value().value() == value);
  }
  CHECK_FALSE(Tile::checked(3));
  CHECK_FALSE(Tile::checked(Tile::max_value * 2));
}

TEST_CASE("hexadecimal must fill its bytes exactly") {
  std::array<std::uint8_t, 2> bytes{};
  REQUIRE(from_hex("0aFf", bytes));
  CHECK(to_hex(bytes) == "0aff");
  for (const char* text : {"", "0a", "0af", "0aff00", "0ag0", "0a f", "0x0a"}) {
    CAPTURE(text);
    CHECK_FALSE(from_hex(text, bytes));
  }
}

}  // namespace tilerace::test
