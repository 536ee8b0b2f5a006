// The seam between a connection, which moves bytes, and the conversation that gives them a meaning.
// Conversations have no socket, timer or thread, and cannot tell whether there is TLS beneath them.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

#include "server/arena/ports.hpp"
#include "server/net/address.hpp"
#include "server/net/gate.hpp"

namespace boost::asio {
class execution_context;  // NOLINT(readability-identifier-naming): Asio's, without its header
}

namespace tilerace::net {

class Desk;
class Inlet;
class Roster;
class Site;
class TlsIdentity;
struct Tally;

// What the conversations of one thread have at hand.
struct Services {
  const Settings& settings;
  Gate& gate;
  Gate& metrics_gate;  // apart, so that a full server can still be watched
  const TlsIdentity& tls;
  const Site& site;
  Desk& desk;
  Tally& tally;
  Roster& roster;
  Inlet& inlet;
  boost::asio::execution_context& context;
};

// Which listener a connection came by.
enum class Door : std::uint8_t { game, web, metrics, admin };

struct Peer {
  arena::ClientId id{};
  Door door = Door::game;
  Address address;
  Gate::Pass pass;
};

// Once its link is closing, a conversation is told nothing more.
class Conversation : public arena::Port {
 public:
  virtual bool wants_input() const = 0;
  virtual void receive(std::string_view bytes) = 0;
  virtual void end_input() = 0;

  // The link is about to write: the last chance to add to this write.
  virtual void top_up() {}
  // The link has written what it could, so whatever was held up may go on.
  virtual void proceed() {}
  virtual void check_deadlines(arena::Instant now) = 0;
  // The server is stopping.
  virtual void drain() = 0;
  // The link broke, or was dropped.
  virtual void lost() {}
};

// Runs a task on a link's thread, if the link is still open by then. Any thread may call it.
using WayBack = std::function<void(std::function<void()>)>;

// A connection, as its conversation sees it. Writing and closing take effect at the end of the
// loop's turn and call nothing back before, so they are safe from inside the arena.
class Link : public arena::Port {
 public:
  virtual void send(std::string_view bytes) = 0;
  virtual std::size_t unsent() const = 0;
  // Asks for a write once nothing more urgent waits.
  virtual void write_at_leisure() = 0;
  // Asks for Conversation::proceed in a moment.
  virtual void retry_shortly() = 0;
  virtual WayBack way_back() = 0;

  // Sends what is waiting, and then closes in such a way that the peer gets it.
  virtual void close() = 0;
  virtual void drop() = 0;

  // The conversation receives again, be it no bytes, when the handshake is over.
  virtual void start_tls(std::string_view first_bytes) = 0;
  // Hands the link on, along with input that was not for the old conversation.
  virtual void become(std::unique_ptr<Conversation> next, std::string_view unread) = 0;
};

}  // namespace tilerace::net
