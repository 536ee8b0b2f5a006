#include "server/net/lane.hpp"

#include <boost/asio/post.hpp>

#include "server/net/opening.hpp"
#include "server/net/tally.hpp"

namespace tilerace::net {

Lane::Lane(Executor executor, const Services& services)
    : executor_(std::move(executor)),
      services_(services),
      retry_timer_(executor_),
      deadline_timer_(executor_) {
  watch_deadlines();
}

void Lane::adopt(Socket socket, Peer peer) {
  if (draining_) return;
  ++services_.tally.accepted;
  auto connection = std::make_unique<Connection>(*this, peer.id, std::move(socket));
  Link& link = *connection;
  connections_.emplace(peer.id, std::move(connection));
  open_conversation(link, services_, std::move(peer));
}

void Lane::drain(std::function<void()> done) {
  draining_ = true;
  on_drained_ = std::move(done);
  for (const auto& [id, connection] : connections_) connection->drain();
  schedule_turns();
}

Connection* Lane::find(arena::ClientId id) const {
  const auto found = connections_.find(id);
  return found == connections_.end() ? nullptr : found->second.get();
}

void Lane::enlist(arena::ClientId id, Connection::Turn turn) {
  switch (turn) {
    case Connection::Turn::now:
      due_now_.push_back(id);
      schedule_turns();
      break;
    case Connection::Turn::at_leisure:
      due_at_leisure_.push_back(id);
      schedule_turns();
      break;
    case Connection::Turn::shortly:
      if (due_shortly_.empty()) {
        set_timer(retry_timer_, retry_interval,
                  [this] { give_turns_to(due_shortly_, Connection::Turn::shortly); });
      }
      due_shortly_.push_back(id);
      break;
  }
}

void Lane::enlist_reader(arena::ClientId id) {
  readers_.push_back(id);
  schedule_turns();
}

void Lane::retire(std::unique_ptr<Conversation> conversation) {
  retired_.push_back(std::move(conversation));
  schedule_turns();
}

// Posted behind all that this turn of the loop has ready, so each connection writes once for it
// all.
void Lane::schedule_turns() {
  if (!std::exchange(turns_scheduled_, true)) asio::post(executor_, [this] { give_turns(); });
}

// All the requests, and then all the writes: that keeps each step's code in the cache.
void Lane::give_turns() {
  for (const arena::ClientId id : readers_) {
    if (Connection* const connection = find(id)) connection->take_input();
  }
  readers_.clear();
  give_turns_to(due_now_, Connection::Turn::now);
  if (!due_at_leisure_.empty()) {
    const arena::Instant end = std::chrono::steady_clock::now() + leisure_slice;
    do {
      const arena::ClientId id = due_at_leisure_.front();
      due_at_leisure_.pop_front();
      give_turn(id, Connection::Turn::at_leisure);
    } while (!due_at_leisure_.empty() && std::chrono::steady_clock::now() < end);
  }
  retired_.clear();

  turns_scheduled_ = false;
  if (!due_now_.empty() || !due_at_leisure_.empty()) schedule_turns();
  if (on_drained_ && connections_.empty()) std::exchange(on_drained_, nullptr)();
}

// Who asks again meanwhile waits for the next round, so that nobody can keep the loop to
// themselves.
void Lane::give_turns_to(std::vector<arena::ClientId>& waiting, Connection::Turn turn) {
  round_.swap(waiting);
  for (const arena::ClientId id : round_) give_turn(id, turn);
  round_.clear();
}

void Lane::give_turn(arena::ClientId id, Connection::Turn turn) {
  Connection* const connection = find(id);
  if (connection == nullptr || connection->take_turn(turn)) return;
  connections_.erase(id);
  if (draining_) schedule_turns();
}

// One timer for all, since setting one for each request would cost more than answering it. It goes
// round a few connections at a time, so that requests are answered in between.
void Lane::watch_deadlines() {
  const auto wait = unchecked_.empty() ? services_.settings.limits.deadline_check : breather;
  set_timer(deadline_timer_, wait, [this] {
    if (unchecked_.empty()) {
      for (const auto& [id, connection] : connections_) unchecked_.push_back(id);
    }
    const arena::Instant now = std::chrono::steady_clock::now();
    for (std::size_t checks = 0; checks < checks_at_a_time && !unchecked_.empty(); ++checks) {
      if (Connection* const connection = find(unchecked_.back())) connection->check_deadlines(now);
      unchecked_.pop_back();
    }
    watch_deadlines();
  });
}

}  // namespace tilerace::net
