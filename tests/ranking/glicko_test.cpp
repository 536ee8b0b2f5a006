#include "server/ranking/glicko.hpp"

#include <array>

#include "tests/support/catch.hpp"

namespace tilerace::ranking {

TEST_CASE("the standard worked example of Glicko-2 comes out") {
  const std::array<Encounter, 3> period{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const Rating after = rate({1500, 200, 0.06}, period);
  CHECK(std::abs(after.value - 1464.05) < 0.005);
  CHECK(std::abs(after.deviation - 151.52) < 0.005);
  CHECK(std::abs(after.volatility - 0.059996) < 0.0000005);
}

TEST_CASE("a draw between equals moves no rating, and makes it surer") {
  const Rating after = rate({}, std::array{Encounter{{}, 0.5}});
  CHECK(after.rounded() == 1500);
  CHECK(after.deviation < 350);
}

TEST_CASE("the greatest upset leaves a finite rating and raises its volatility") {
  const Rating after = rate({100, 40}, std::array{Encounter{{3500, 40}, 1}});
  CHECK((after.value > 100 && after.value < 200 && after.volatility > 0.06));
}

TEST_CASE("a rating is provisional until its deviation is below 110") {
  CHECK(Rating{.deviation = 110}.provisional());
  CHECK_FALSE(Rating{.deviation = 109.99}.provisional());
}

}  // namespace tilerace::ranking
