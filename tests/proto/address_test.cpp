#include "proto/address.hpp"

#include "tests/support/catch.hpp"

namespace tilerace::proto {

TEST_CASE("addresses are read as people write them") {
  const auto spelled = [](std::string_view text) { return parse_address(text).map(to_string); };
  CHECK(spelled("Example.ORG") == "example.org:2048");
  CHECK(spelled(" tls://example.org:443/ ") == "tls://example.org:443");
  CHECK(spelled("::1") == "[::1]:2048");
  CHECK(spelled("[2001:db8::7]") == "[2001:db8::7]:2048");
  CHECK(spelled("tls://[::1]:99") == "tls://[::1]:99");
  for (const auto* wrong :
       {"", ":1", "host:", "host:0", "host:65536", "a b", "http://host", "[::1"}) {
    CAPTURE(wrong);
    CHECK_FALSE(parse_address(wrong));
  }
}

TEST_CASE("only TLS and the loopback are safe ways for a password") {
  for (const auto* safe : {"localhost", "127.0.0.2", "[::1]:5", "tls://example.org"}) {
    CHECK_FALSE(is_exposed(*parse_address(safe)));
  }
  for (const auto* open : {"example.org", "127.example.org", "192.0.2.1", "2001:db8::1"}) {
    CHECK(is_exposed(*parse_address(open)));
  }
}

}  // namespace tilerace::proto
