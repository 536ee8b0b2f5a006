#include "server/net/lanes.hpp"

#include <algorithm>

#include <boost/asio/post.hpp>

namespace tilerace::net {

Lanes::Lanes(asio::io_context& arena_loop, unsigned io_threads, Tally& tally)
    : arena_loop_(arena_loop), hand_off_(arena_loop.get_executor()) {
  for (unsigned count = 0; count < std::max(io_threads, 1U); ++count) slots_.emplace_back(tally);
  if (!has_threads()) return;
  for (Slot& slot : slots_) {
    hand_off_.add_thread(slot.own_loop.emplace(/*concurrency_hint=*/1).get_executor(), slot.roster);
  }
}

arena::Outlet& Lanes::outlet() {
  if (has_threads()) return hand_off_;
  return slots_.front().roster;
}

void Lanes::start(Inlet& inlet, const Equip& equip) {
  for (Slot& slot : slots_) {
    if (!slot.own_loop) {
      slot.lane = std::make_unique<Lane>(arena_loop_.get_executor(),
                                         equip(slot.roster, inlet, arena_loop_));
      continue;
    }
    asio::io_context& loop = *slot.own_loop;
    Inlet& relayed = slot.inlet.emplace(loop.get_executor(), arena_loop_.get_executor(), inlet);
    slot.lane = std::make_unique<Lane>(loop.get_executor(), equip(slot.roster, relayed, loop));
    slot.thread = std::jthread{[&loop] { loop.run(); }};
  }
}

void Lanes::stop() {
  for (Slot& slot : slots_) {
    if (slot.own_loop) slot.own_loop->stop();
    if (slot.thread.joinable()) slot.thread.join();
  }
}

Executor Lanes::next_executor() {
  return next_lane().executor();
}

void Lanes::adopt(Socket socket, Door door, const Address& address) {
  Lane& lane = next_lane();
  Peer peer{.id = arena::ClientId{next_id_++}, .door = door, .address = address};
  if (!has_threads()) {
    lane.adopt(std::move(socket), std::move(peer));
    return;
  }
  asio::post(lane.executor(),
             [&lane, socket = std::move(socket), peer = std::move(peer)]() mutable {
               lane.adopt(std::move(socket), std::move(peer));
             });
}

void Lanes::drain(std::function<void()> done) {
  if (!has_threads()) {
    slots_.front().lane->drain(std::move(done));
    return;
  }
  const auto count_down = [left = std::make_shared<std::size_t>(slots_.size()),
                           done = std::move(done)] {
    if (--*left == 0) done();
  };
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    hand_off_.send(index, [this, &lane = *slots_[index].lane, count_down] {
      lane.drain([this, count_down] { asio::post(arena_loop_, count_down); });
    });
  }
}

Lane& Lanes::next_lane() {
  return *slots_[thread_of(arena::ClientId{next_id_}, slots_.size())].lane;
}

}  // namespace tilerace::net
