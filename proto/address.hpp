// Where a server is: `[tls://]HOST[:PORT]`.
#pragma once

#include <string>
#include <string_view>

#include <tl/expected.hpp>

#include "proto/vocabulary.hpp"

namespace tilerace::proto {

struct Address {
  std::string host = "127.0.0.1";  // in lower case, and without brackets
  std::uint16_t port = default_port;
  bool tls = false;

  bool operator==(const Address&) const = default;
};

// The error is a sentence that says how to write one.
tl::expected<Address, std::string> parse_address(std::string_view text);
std::string to_string(const Address& address);

bool is_ip_address(const std::string& host);
bool is_loopback(const Address& address);
// Whether somebody on the way could read what is sent there.
inline bool is_exposed(const Address& address) {
  return !address.tls && !is_loopback(address);
}

}  // namespace tilerace::proto
