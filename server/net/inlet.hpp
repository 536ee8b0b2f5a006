// All that the network tells the arena: the counterpart of arena::Outlet.
#pragma once

#include <string>
#include <utility>

#include "server/arena/arena.hpp"

namespace tilerace::net {

// The calls mean what arena::Arena's do. They are made on the arena's thread, and never from inside
// a call to the outlet.
class Inlet : public arena::Port {
 public:
  virtual void connect(arena::ClientId client, std::string address) = 0;
  virtual void receive(arena::ClientId client, proto::Decoded<proto::Request> request) = 0;
  virtual void end_input(arena::ClientId client) = 0;
  virtual void disconnect(arena::ClientId client) = 0;
  virtual void set_congested(arena::ClientId client, bool congested) = 0;
  virtual void query(const arena::Visitor& visitor, arena::Query query, arena::Respond respond) = 0;
};

// Leads straight into an arena in this process.
class ArenaInlet final : public Inlet {
 public:
  explicit ArenaInlet(arena::Arena& arena) : arena_(arena) {}

  void connect(arena::ClientId client, std::string address) override {
    arena_.connect(client, std::move(address));
  }
  void receive(arena::ClientId client, proto::Decoded<proto::Request> request) override {
    arena_.receive(client, std::move(request));
  }
  void end_input(arena::ClientId client) override { arena_.end_input(client); }
  void disconnect(arena::ClientId client) override { arena_.disconnect(client); }
  void set_congested(arena::ClientId client, bool congested) override {
    arena_.set_congested(client, congested);
  }
  void query(const arena::Visitor& visitor, arena::Query query, arena::Respond respond) override {
    arena_.query(visitor, std::move(query), std::move(respond));
  }

 private:
  arena::Arena& arena_;
};

}  // namespace tilerace::net
