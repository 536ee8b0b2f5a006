#include "server/arena/audience.hpp"

#include <algorithm>

namespace tilerace::arena {

Audience::Audience(Context& context, const Referee& referee, const std::vector<ClientId>& watchers)
    : context_(context),
      referee_(referee),
      watchers_(watchers),
      alarm_(context.timers, [this] { send_what_is_due(); }) {}

void Audience::attach(Seat seat, ClientId client) {
  detach(seat);
  racers_.push_back({.seat = seat, .client = client});
}

void Audience::detach(Seat seat) {
  std::erase_if(racers_, [seat](const Racer& racer) { return racer.seat == seat; });
}

std::optional<ClientId> Audience::client_at(Seat seat) const {
  const auto racer = std::ranges::find(racers_, seat, &Racer::seat);
  return racer == racers_.end() ? std::nullopt : std::optional{racer->client};
}

void Audience::changed(Seats seats) {
  if (seats.none()) return;
  if (quick()) {
    for (Racer& racer : racers_) add(racer.lane, seats, quick_delay);
  }
  if (!quick() || !watchers_.empty()) add(slow_, seats, slow_delay);
}

void Audience::add(Lane& lane, Seats seats, Millis delay) {
  if (lane.waiting.none()) {
    const Instant due = context_.timers.now() + delay + tick;
    lane.due = due - due.time_since_epoch() % tick;
    alarm_.set_by(lane.due);
  }
  lane.waiting |= seats;
}

void Audience::answered(Seat seat) {
  const Instant now = context_.timers.now();
  const auto mover = std::ranges::find(racers_, seat, &Racer::seat);
  if (!quick() || mover == racers_.end()) return;
  mover->moves_next = now + (now - mover->moved);
  mover->moved = now;

  const bool to_all = !expects_move();
  bool all_sent = slow_.waiting.none();
  for (Racer& racer : racers_) {
    const bool has_rested = now - racer.lane.sent >= quick_delay / 2;
    if (racer.lane.waiting.any() && has_rested && (to_all || racer.seat == seat)) send(racer);
    all_sent = all_sent && racer.lane.waiting.none();
  }
  if (all_sent) alarm_.cancel();
}

bool Audience::expects_move() const {
  return std::ranges::any_of(racers_, [this](const Racer& racer) {
    return std::chrono::abs(racer.moves_next - context_.timers.now()) <= quick_delay;
  });
}

void Audience::send(Racer& racer) {
  const Seats seats = std::exchange(racer.lane.waiting, {});
  racer.lane.sent = context_.timers.now();
  if (!context_.sessions.congested(racer.client)) {
    context_.sessions.push(racer.client, referee_.progress(seats));
  }
}

void Audience::send_what_is_due() {
  const auto is_due = [this](const Lane& lane) {
    if (lane.waiting.none()) return false;
    if (lane.due > context_.timers.now()) alarm_.set_by(lane.due);
    return lane.due <= context_.timers.now();
  };
  for (Racer& racer : racers_) {
    if (is_due(racer.lane)) send(racer);
  }
  if (is_due(slow_)) {
    std::vector<ClientId> clients = everybody(!quick());
    std::erase_if(clients, [this](ClientId client) { return context_.sessions.congested(client); });
    context_.sessions.broadcast(clients, referee_.progress(std::exchange(slow_.waiting, {})));
  }
}

void Audience::show_all() {
  for (Racer& racer : racers_) racer.lane.waiting.reset();
  slow_.waiting.reset();
  context_.sessions.broadcast(everybody(true), referee_.progress(Seats{}.set()));
}

std::vector<ClientId> Audience::everybody(bool with_racers) const {
  std::vector<ClientId> clients;
  if (with_racers) {
    for (const Racer& racer : racers_) clients.push_back(racer.client);
  }
  clients.insert(clients.end(), watchers_.begin(), watchers_.end());
  return clients;
}

}  // namespace tilerace::arena
