// Counts connections and HTTP requests, by address and in all. Every I/O thread shares it.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "proto/error.hpp"
#include "server/net/address.hpp"
#include "server/net/settings.hpp"

namespace tilerace::net {

class Gate {
 public:
  // Saying why a connection is refused takes a descriptor too, and perhaps a TLS handshake.
  static constexpr std::size_t max_refusals_under_way = 64;
  static constexpr std::size_t max_remembered_addresses = 200'000;

  enum class Verdict : std::uint8_t { admitted, address_full, address_hasty, server_full };

  // Holds a connection's place for as long as it lives.
  class Pass {
   public:
    Pass() = default;

    // What to tell the client before closing, if it was not admitted.
    std::optional<proto::Error> refusal() const;
    // False if it is refused, and not even worth waiting for to say why.
    bool may_stay() const { return gate_ != nullptr; }

   private:
    friend Gate;
    struct Leave {
      Verdict verdict;
      std::optional<Address> customer;
      void operator()(Gate* gate) const { gate->leave(verdict, customer); }
    };

    Pass(Gate* gate, Leave leave) : gate_(gate, leave) {}

    std::unique_ptr<Gate, Leave> gate_;
  };

  explicit Gate(const Limits& limits) : limits_(limits) {}

  // A proxy, which carries many clients, enters with no address and counts only towards the total.
  Pass enter(std::optional<Address> address);
  proto::Result<void> charge_http(const Address& address, int requests, arena::Instant now);
  void forget_idle(arena::Instant now);
  std::size_t remembered() const;

 private:
  struct Customer {
    std::size_t connections = 0;
    TokenBucket new_connections;
    TokenBucket http_requests;
  };

  void leave(Verdict verdict, std::optional<Address> customer);
  // Null if there is no room for a new one.
  Customer* remember(const Address& customer);

  const Limits limits_;
  mutable std::mutex mutex_;
  std::map<Address, Customer> customers_;
  std::size_t admitted_ = 0;
  std::size_t refusing_ = 0;
};

}  // namespace tilerace::net
