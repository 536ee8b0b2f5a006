#include "server/cluster/node.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace tilerace::cluster {
namespace {

constexpr const char* lease_lost = "its lease ran out, and a peer has taken over";

Instant steady_now() {
  return std::chrono::steady_clock::now();
}

std::int64_t number_of(NodeId node) {
  return static_cast<std::int64_t>(node);
}

}  // namespace

// What the store has to tell since the node last asked.
struct Node::Tidings {
  std::vector<arena::OpenRace> adopted;
  std::set<NodeId> peers;
  std::vector<arena::Bulletin> bulletins;
  std::int64_t last_bulletin = 0;
};

NodeId random_node_id(arena::Entropy& entropy) {
  return NodeId{1 + arena::Random{entropy}.number() % (INT32_MAX - 1)};
}

Node::Node(Supplies supplies, const NodeStore::Joined& joined, Hooks hooks)
    : hooks_(std::move(hooks)),
      store_(supplies.store),
      jobs_(supplies.storage, supplies.store),
      links_(
          supplies.self, steady_now(),
          {.publish = [this](NodeId to, std::string text) { bus_->publish(to, std::move(text)); },
           .post = hooks_.post,
           .on_frame = std::bind_front(&Node::on_frame, this),
           .on_break = std::bind_front(&Node::on_break, this),
           .on_evicted = [this] { hooks_.on_evicted(lease_lost); }}),
      edge_(supplies.self, links_, supplies.sockets),
      guests_(links_, edge_, supplies.sockets),
      holdings_(supplies.self, jobs_, supplies.entropy),
      last_bulletin_(joined.last_bulletin),
      bus_(std::move(supplies.bus)) {
  holdings_.add(joined.recovered.races);
}

void Node::start(arena::Arena& arena) {
  arena_ = &arena;
  edge_.serve(arena);
  guests_.serve(arena);
  bus_->start(
      {.post = hooks_.post,
       .on_envelope = [this](std::string_view envelope) { links_.receive(envelope); },
       .on_connected =
           [this](bool connected) {
             nats_connected_ = connected;
             hooks_.report(connected ? "NATS is back" : "NATS is out of reach");
           },
       .on_closed = [this] { hooks_.on_evicted("NATS has closed the connection for good"); }});

  holdings_.claim_codes();
  ticker_ = std::jthread{[this](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock{mutex};
    while (!stop.stop_requested()) {
      hooks_.post([this] { tick(); });
      never.wait_for(lock, stop, tick_interval, [] { return false; });
    }
  }};
}

void Node::tick() {
  if (stopped_) return;
  if (store_.evicted()) return hooks_.on_evicted(lease_lost);
  const Instant now = steady_now();
  links_.tick(now);
  edge_.tick(now);
  if (ticks_++ % ticks_a_round != 0) return;
  holdings_.tidy(*arena_);
  catch_up();
}

// Each round, so that nothing depends on NATS, and at once when a peer says that there is news.
// Like every transaction, this one renews the lease.
void Node::catch_up() {
  if (stopped_) return;
  catch_up_again_ = std::exchange(catching_up_, true);
  if (catch_up_again_) return;
  jobs_.run(
      JobKind::attempt,
      [last = last_bulletin_](NodeStore& store) -> Result<Tidings> {
        Tidings tidings{
            .adopted = store.take_over(), .peers = store.peers(), .last_bulletin = last};
        tidings.bulletins = store.bulletins_after(tidings.last_bulletin);
        store.drop_old_bulletins();
        return tidings;
      },
      [this](Result<Tidings> tidings) {
        catching_up_ = false;
        if (tidings && !stopped_) take_in(std::move(*tidings));
        if (catch_up_again_) catch_up();
      });
}

void Node::take_in(Tidings tidings) {
  last_bulletin_ = tidings.last_bulletin;
  arena_->hear(tidings.bulletins);
  if (!tidings.adopted.empty()) {
    hooks_.report(fmt::format("races taken over: {}", tidings.adopted.size()));
    holdings_.add(tidings.adopted);
    arena_->adopt(std::move(tidings.adopted));
  }
  if (tidings.peers == links_.peers()) return;
  links_.set_peers(std::move(tidings.peers));
  hooks_.report(fmt::format("nodes in the cluster: {}", figures().nodes));
  nudge_peers();
}

void Node::on_commit() {
  if (store_.take_posted()) nudge_peers();
}

void Node::nudge_peers() {
  for (const NodeId peer : links_.peers()) links_.send(peer, FrameKind::news, ClientId{});
}

void Node::on_frame(NodeId peer, const Frame& frame) {
  if (frame.kind == FrameKind::news) return catch_up();
  if (frame.kind >= FrameKind::question) return inquiries_.on_frame(*arena_, peer, frame);
  if (frame.kind >= FrameKind::accepted) return edge_.on_frame(peer, frame);
  guests_.on_frame(peer, frame);
}

void Node::on_break(NodeId peer) {
  const Figures before = figures();
  guests_.on_break(peer);
  edge_.on_break(peer);
  inquiries_.on_break(peer);
  const std::size_t lost = before.guests - guests_.size() + before.relayed - edge_.relayed();
  if (lost > 0) {
    hooks_.report(fmt::format("the link to node {} broke; clients who must connect again: {}",
                              number_of(peer), lost));
  }
}

void Node::stop() {
  stopped_ = true;
  edge_.stop();
  links_.flush();
}

void Node::resign() {
  jobs_.run(
      JobKind::insist,
      [](NodeStore& store) {
        store.resign();
        return Result<void>{};
      },
      [this](const Result<void>& /*resigned*/) {
        nudge_peers();
        links_.flush();
      });
}

Figures Node::figures() const {
  return {links_.peers().size() + 1, edge_.relayed(), guests_.size(), nats_connected_};
}

void Node::claim(arena::Claim claim, std::function<void(arena::Whereabouts)> then) {
  holdings_.claim(claim, std::move(then));
}

void Node::find(arena::Claim claim, std::function<void(arena::Whereabouts)> then) {
  holdings_.find(claim, std::move(then));
}

void Node::ask(NodeId node, arena::Question question, std::function<void(arena::Answer)> then) {
  inquiries_.ask(node, question, std::move(then));
}

void Node::ask_all(arena::Question question, std::function<void(std::vector<arena::Answer>)> then) {
  inquiries_.ask_all(question, std::move(then));
}

void Node::publish(arena::Bulletin bulletin) {
  jobs_.run(
      JobKind::insist,
      [bulletin = std::move(bulletin)](NodeStore& store) {
        store.post(bulletin);
        return Result<void>{};
      },
      [](const Result<void>& /*posted*/) {});
}

// A player sets out only once their game is stored and their claim released, for the next node to
// take. Even without a player it is later, as the arena is still in the middle of its turn.
void Node::send(ClientId client, arena::Traveller traveller, std::optional<NodeId> node) {
  std::optional<PlayerId> player;
  if (traveller.player) player = traveller.player->id;
  const auto see_off = [this, client, ticket = Ticket{std::move(traveller), node}](bool released) {
    guests_.see_off(client, released ? std::optional{ticket} : std::nullopt);
  };
  if (!player) return hooks_.post([see_off] { see_off(true); });
  holdings_.release(arena::Claim::on(*player), see_off);
}

}  // namespace tilerace::cluster
