// All the lanes: one on the arena's own thread, or several with a thread each.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "server/net/hand_off.hpp"
#include "server/net/lane.hpp"
#include "server/net/roster.hpp"

namespace tilerace::net {

class Lanes {
 public:
  // Makes a lane's services from the parts that are its own.
  using Equip = std::function<Services(Roster&, Inlet&, asio::execution_context&)>;

  Lanes(asio::io_context& arena_loop, unsigned io_threads, Tally& tally);
  ~Lanes() { stop(); }
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;

  arena::Outlet& outlet();

  void start(Inlet& inlet, const Equip& equip);
  // Waits for the threads to end.
  void stop();

  // The next connection is to be accepted on this executor, and then adopted.
  Executor next_executor();
  void adopt(Socket socket, Door door, const Address& address);
  void drain(std::function<void()> done);

 private:
  struct Slot {
    explicit Slot(Tally& tally) : roster(tally) {}

    std::optional<asio::io_context> own_loop;
    Roster roster;
    std::optional<HandOffInlet> inlet;
    std::unique_ptr<Lane> lane;
    std::jthread thread;
  };

  bool has_threads() const { return slots_.size() > 1; }
  Lane& next_lane();

  asio::io_context& arena_loop_;
  std::deque<Slot> slots_;
  HandOffOutlet hand_off_;
  std::uint64_t next_id_ = 1;
};

}  // namespace tilerace::net
