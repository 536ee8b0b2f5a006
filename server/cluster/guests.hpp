// The clients whose sessions are in this node's arena while their sockets are on another node. To
// the arena they are clients like any other, and this is its outlet to all of them.
#pragma once

#include <map>
#include <unordered_map>

#include "server/cluster/edge.hpp"

namespace tilerace::cluster {

// Tells the arena of a frame that has no payload: end_input, disconnect, congested or relieved.
void signal_arena(arena::Arena& arena, ClientId client, FrameKind kind);

class Guests final : public arena::Outlet {
 public:
  Guests(Links& links, Edge& edge, arena::Outlet& sockets)
      : links_(links), edge_(edge), sockets_(sockets) {}
  void serve(arena::Arena& arena) { arena_ = &arena; }

  void reply(ClientId client, const proto::RequestId& id, proto::Message message) override;
  void push(ClientId client, proto::Message message) override;
  void broadcast(std::span<const ClientId> clients, proto::Message message) override;
  void close(ClientId client) override;
  // For a client that the arena has sent away. Without a ticket, its session is lost.
  void see_off(ClientId client, std::optional<Ticket> ticket);

  void on_frame(NodeId edge, const Frame& frame);
  void on_break(NodeId edge);

  std::size_t size() const { return origins_.size(); }

 private:
  // The network's own numbers never get this far.
  static constexpr std::uint64_t first_guest = std::uint64_t{1} << 63;
  static bool is_guest(ClientId client) {
    return static_cast<std::uint64_t>(client) >= first_guest;
  }

  // A guest's edge, and its number there.
  using Origin = std::pair<NodeId, ClientId>;

  void admit(Origin origin, std::string_view ticket);
  void send(ClientId guest, FrameKind kind, std::string_view payload = {});
  void forget(ClientId guest);

  Links& links_;
  Edge& edge_;
  arena::Outlet& sockets_;
  arena::Arena* arena_ = nullptr;
  std::uint64_t next_guest_ = first_guest;
  std::unordered_map<ClientId, Origin> origins_;
  std::map<Origin, ClientId> guests_;
};

}  // namespace tilerace::cluster
