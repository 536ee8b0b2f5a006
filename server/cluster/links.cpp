#include "server/cluster/links.hpp"

#include <algorithm>
#include <utility>

namespace tilerace::cluster {

Links::Link& Links::link_to(NodeId peer) {
  return links_.try_emplace(peer, Link{.heard_at = now_}).first->second;
}

void Links::send(NodeId peer, FrameKind kind, std::span<const ClientId> ids,
                 std::string_view payload) {
  Link& link = link_to(peer);
  append_frame(link.outbox, kind, ids, payload);
  if (link.outbox.size() >= envelope_bytes) return publish(peer, link);
  if (!std::exchange(flush_posted_, true)) hooks_.post([this] { flush(); });
}

void Links::flush() {
  flush_posted_ = false;
  for (auto& [peer, link] : links_) {
    if (!link.outbox.empty()) publish(peer, link);
  }
}

void Links::publish(NodeId peer, Link& link) {
  hooks_.publish(peer, write_heading({self_, link.generation, ++link.sent}) + link.outbox);
  link.outbox.clear();
}

void Links::receive(std::string_view envelope) {
  const auto read = read_envelope(envelope);
  if (!read) return;  // the next one will show the gap
  const auto [peer, generation, number] = read->heading;
  if (!read->frames.empty() && read->frames.front().kind == FrameKind::evicted) {
    return hooks_.on_evicted();
  }
  if (departed(peer)) return tell_evicted(peer);
  Link& link = link_to(peer);
  if (generation < link.generation) return;

  const bool in_order = number == (generation == link.generation ? link.received : 0) + 1;
  if (!in_order) return restart(peer, link, generation + 1);
  if (generation > link.generation) restart(peer, link, generation);
  link.received = number;
  link.heard_at = now_;
  link.down = false;
  for (const Frame& frame : read->frames) hooks_.on_frame(peer, frame);
}

// A node that is cut off from PostgreSQL alone has no other way to learn of it, and would go on
// with races that are being played elsewhere.
void Links::tell_evicted(NodeId node) {
  std::string envelope = write_heading({.sender = self_});
  append_frame(envelope, FrameKind::evicted, std::array{ClientId{}}, {});
  hooks_.publish(node, std::move(envelope));
}

void Links::restart(NodeId peer, Link& link, std::uint64_t generation) {
  link = {.generation = generation, .heard_at = now_, .down = link.down};
  hooks_.on_break(peer);
}

void Links::tick(Instant now) {
  now_ = now;
  for (auto& [peer, link] : links_) {
    if (now - link.heard_at > silence_limit) {
      link.down = true;
      restart(peer, link, link.generation + 1);
    }
    publish(peer, link);
  }
  std::erase_if(links_, [this](const auto& entry) {
    return entry.second.down && !peers_.contains(entry.first);
  });
}

void Links::set_peers(std::set<NodeId> peers) {
  for (const NodeId known : std::exchange(peers_, std::move(peers))) {
    if (peers_.contains(known)) continue;
    link_to(known).down = true;
    hooks_.on_break(known);
    links_.erase(known);
    departed_.push_back(known);
    if (departed_.size() > max_departed) departed_.pop_front();
  }
  for (const NodeId peer : peers_) link_to(peer);
}

bool Links::departed(NodeId node) const {
  return !peers_.contains(node) && std::ranges::count(departed_, node) > 0;
}

bool Links::down(NodeId peer) const {
  const auto found = links_.find(peer);
  return found != links_.end() && found->second.down;
}

}  // namespace tilerace::cluster
