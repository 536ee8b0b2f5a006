// The whole game server as one single-threaded state machine: events go in here, and messages and
// writes come out through its ports.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "proto/codec.hpp"
#include "server/arena/admin.hpp"
#include "server/arena/peers.hpp"
#include "server/arena/ports.hpp"
#include "server/arena/recovery.hpp"
#include "server/arena/settings.hpp"

namespace tilerace::arena {

// Somebody who asks without a connection, as over HTTP.
struct Visitor {
  std::string address;
  std::optional<std::string> join_password;
};

// Answered, unlike proto::GetReplay, with all the moves in one proto::Replay.
struct GetWholeReplay {
  std::string game;
};

using Query = std::variant<proto::GetLeaderboard, proto::GetLeaderboards, proto::GetProfile,
                           proto::GetRaces, GetWholeReplay>;

// Takes the answer, which is a proto::Error for a refusal.
using Respond = std::function<void(proto::Message)>;

struct Census {
  std::size_t connections = 0;
  std::size_t players = 0;  // signed in
  std::size_t games = 0;    // in memory
  std::size_t rooms = 0;
  std::size_t races = 0;  // under way
  std::size_t queued = 0;
  std::size_t subscriptions = 0;
  std::size_t remembered = 0;  // addresses and players that a limit still keeps in mind
  std::uint64_t moves_total = 0;
  std::uint64_t games_total = 0;  // finished and stored
};

proto::Notice stopping_notice();

class Arena {
 public:
  Arena(Settings settings, Ports ports, Recovered recovered);
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // Limits and bans go by `address`. Events for a client that has been closed are ignored.
  void connect(ClientId client, std::string address);
  // Each gets one Outlet::reply, in order; a line that could not be decoded, too. If its error
  // closes_connection(), the arena then closes. The transport sees to ping and pong itself, and
  // bounds how many requests are unanswered.
  void receive(ClientId client, proto::Decoded<proto::Request> request);
  // The client has said all: it is closed once it has been answered.
  void end_input(ClientId client);
  // The connection broke or timed out.
  void disconnect(ClientId client);
  // While a client is congested it is sent no `progress` or subscribed pages; it catches up after.
  void set_congested(ClientId client, bool congested);

  // `respond` may be called at once or later, on the arena's thread.
  void query(const Visitor& visitor, Query query, Respond respond);
  void administer(admin::Command command, std::function<void(admin::Answer)> answer);

  // For the arena's peers. A traveller's arrival takes the place of connect().
  void arrive(ClientId client, Traveller traveller, bool as_guest);
  Answer answer(const Question& question);
  void hear(const std::vector<Bulletin>& bulletins);
  // Takes on the races of an arena that has gone.
  void adopt(std::vector<OpenRace> races);
  bool holds(const Claim& claim);

  // The time that Clock::wake_at asked for has come.
  void wake();
  void set_store_failing(bool failing);
  // Tells and closes every client, and hands every unsaved move to the storage. Nothing but the
  // outcomes of jobs has any effect afterwards.
  void stop();

  Census census() const;

 private:
  class Parts;  // NOLINT(*-virtual-class-destructor): it is final
  std::unique_ptr<Parts> parts_;
};

}  // namespace tilerace::arena
