// The arena's inlet and outlet, stretched across threads. Each side gathers what it has for the
// other during a turn of its loop, and hands it over at once.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "server/net/inlet.hpp"
#include "server/net/roster.hpp"
#include "server/net/socket.hpp"

namespace tilerace::net {

// Carries tasks from one thread to another, in order.
class Courier {
 public:
  Courier(Executor from, Executor to) : from_(std::move(from)), to_(std::move(to)) {}

  // On the first thread.
  void send(std::function<void()> task);

 private:
  Executor from_;
  Executor to_;
  std::vector<std::function<void()>> batch_;
};

// For an I/O thread to call.
class HandOffInlet final : public Inlet {
 public:
  HandOffInlet(Executor io_thread, Executor arena_thread, Inlet& inlet)
      : courier_(std::move(io_thread), std::move(arena_thread)), inlet_(inlet) {}

  void connect(arena::ClientId client, std::string address) override;
  void receive(arena::ClientId client, proto::Decoded<proto::Request> request) override;
  void end_input(arena::ClientId client) override;
  void disconnect(arena::ClientId client) override;
  void set_congested(arena::ClientId client, bool congested) override;
  void query(const arena::Visitor& visitor, arena::Query query, arena::Respond respond) override;

 private:
  Courier courier_;
  Inlet& inlet_;
};

// Which of the I/O threads a client is on.
constexpr std::size_t thread_of(arena::ClientId client, std::size_t threads) {
  return static_cast<std::size_t>(client) % threads;
}

// For the arena's thread to call.
class HandOffOutlet final : public arena::Outlet {
 public:
  explicit HandOffOutlet(Executor arena_thread) : arena_thread_(std::move(arena_thread)) {}

  void add_thread(Executor io_thread, Roster& roster);
  // Runs `task` on an I/O thread, after the messages that it has been given so far.
  void send(std::size_t thread, std::function<void()> task);

  void reply(arena::ClientId client, const proto::RequestId& id, proto::Message message) override;
  void push(arena::ClientId client, proto::Message message) override;
  void broadcast(std::span<const arena::ClientId> clients, proto::Message message) override;
  void close(arena::ClientId client) override;

 private:
  struct Destination {
    Courier courier;
    Roster& roster;
  };

  Destination& destination_of(arena::ClientId client);

  Executor arena_thread_;
  std::deque<Destination> destinations_;
};

}  // namespace tilerace::net
