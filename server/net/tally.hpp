// The live form of Counters, which any thread adds to.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "server/net/network.hpp"

namespace tilerace::net {

struct Tally {
  using Count = std::atomic<std::uint64_t>;

  Count tcp_connections;
  Count websocket_connections;
  Count http_connections;
  Count accepted;
  Count refused;
  Count dropped;
  Count http_requests;
  Count received_bytes;
  Count sent_bytes;
  std::array<Count, Counters::error_codes> errors;

  void count(const proto::Error& error) {
    const auto index = static_cast<std::size_t>(error.code);
    if (index < errors.size()) ++errors[index];
  }

  Counters read() const {
    Counters counters{.tcp_connections = tcp_connections,
                      .websocket_connections = websocket_connections,
                      .http_connections = http_connections,
                      .accepted_total = accepted,
                      .refused_total = refused,
                      .dropped_total = dropped,
                      .http_requests_total = http_requests,
                      .received_bytes_total = received_bytes,
                      .sent_bytes_total = sent_bytes};
    std::ranges::copy(errors, counters.errors_total.begin());
    return counters;
  }
};

// Adds to a count for as long as it lives.
class Counted {
 public:
  explicit Counted(Tally::Count& count, std::uint64_t amount = 1) : count_(count), amount_(amount) {
    count_ += amount_;
  }
  ~Counted() { count_ -= amount_; }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;

 private:
  Tally::Count& count_;
  std::uint64_t amount_;
};

}  // namespace tilerace::net
