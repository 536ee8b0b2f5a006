// This server as one node of a cluster. It stands between the network and the arena, and is the
// arena's peers. docs/cluster.md tells how it works. All is on the arena's thread unless noted.
#pragma once

#include <functional>
#include <thread>

#include "server/cluster/figures.hpp"
#include "server/cluster/guests.hpp"
#include "server/cluster/holdings.hpp"
#include "server/cluster/inquiries.hpp"
#include "server/cluster/nats_bus.hpp"

namespace tilerace::cluster {

NodeId random_node_id(arena::Entropy& entropy);

class Node final : public arena::Peers {
 public:
  static constexpr std::chrono::milliseconds tick_interval{250};
  static constexpr int ticks_a_round = 4;

  struct Hooks {
    std::function<void(std::function<void()>)> post;  // from any thread
    std::function<void(const std::string&)> report;   // something for the log
    // The node cannot go on as a member, and must stop and join again as a new one.
    std::function<void(const std::string& why)> on_evicted;
  };

  struct Supplies {
    NodeId self{};
    std::unique_ptr<NatsBus> bus;
    NodeStore& store;  // joined, and run by `storage`
    records::Storage& storage;
    arena::Outlet& sockets;
    arena::Entropy& entropy;
  };

  Node(Supplies supplies, const NodeStore::Joined& joined, Hooks hooks);

  // The arena's outlet, and the network's inlet.
  arena::Outlet& outlet() { return guests_; }
  net::Inlet& inlet() { return edge_; }
  void start(arena::Arena& arena);
  // A transaction has been committed.
  void on_commit();

  // After Arena::stop(): lets go of relayed clients, and takes nothing more over.
  void stop();
  // Once all is stored: hands the node's races over to its peers.
  void resign();

  Figures figures() const;

  void claim(arena::Claim claim, std::function<void(arena::Whereabouts)> then) override;
  void find(arena::Claim claim, std::function<void(arena::Whereabouts)> then) override;
  std::optional<std::string> new_code() override { return holdings_.new_code(); }
  void ask(NodeId node, arena::Question question, std::function<void(arena::Answer)> then) override;
  void ask_all(arena::Question question,
               std::function<void(std::vector<arena::Answer>)> then) override;
  void publish(arena::Bulletin bulletin) override;
  void send(ClientId client, arena::Traveller traveller, std::optional<NodeId> node) override;

 private:
  struct Tidings;

  void on_frame(NodeId peer, const Frame& frame);
  void on_break(NodeId peer);
  void tick();
  void catch_up();
  void take_in(Tidings tidings);
  void nudge_peers();

  Hooks hooks_;
  NodeStore& store_;
  NodeJobs jobs_;
  arena::Arena* arena_ = nullptr;
  Links links_;
  Edge edge_;
  Guests guests_;
  Inquiries inquiries_{links_};
  Holdings holdings_;

  std::int64_t last_bulletin_;
  std::uint64_t ticks_ = 0;
  bool catching_up_ = false;
  bool catch_up_again_ = false;
  bool nats_connected_ = true;
  bool stopped_ = false;

  std::unique_ptr<NatsBus> bus_;
  std::jthread ticker_;
};

}  // namespace tilerace::cluster
