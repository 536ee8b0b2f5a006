#include "server/net/hand_off.hpp"

#include <boost/asio/post.hpp>

namespace tilerace::net {

void Courier::send(std::function<void()> task) {
  batch_.push_back(std::move(task));
  if (batch_.size() > 1) return;
  asio::post(from_, [this] {
    asio::post(to_, [batch = std::exchange(batch_, {})] {
      for (const std::function<void()>& carried : batch) carried();
    });
  });
}

void HandOffInlet::connect(arena::ClientId client, std::string address) {
  courier_.send([this, client, address = std::move(address)] { inlet_.connect(client, address); });
}

void HandOffInlet::receive(arena::ClientId client, proto::Decoded<proto::Request> request) {
  courier_.send([this, client, request = std::move(request)]() mutable {
    inlet_.receive(client, std::move(request));
  });
}

void HandOffInlet::end_input(arena::ClientId client) {
  courier_.send([this, client] { inlet_.end_input(client); });
}

void HandOffInlet::disconnect(arena::ClientId client) {
  courier_.send([this, client] { inlet_.disconnect(client); });
}

void HandOffInlet::set_congested(arena::ClientId client, bool congested) {
  courier_.send([this, client, congested] { inlet_.set_congested(client, congested); });
}

void HandOffInlet::query(const arena::Visitor& visitor, arena::Query query,
                         arena::Respond respond) {
  courier_.send([this, visitor, query = std::move(query), respond = std::move(respond)] {
    inlet_.query(visitor, query, respond);
  });
}

void HandOffOutlet::add_thread(Executor io_thread, Roster& roster) {
  destinations_.push_back({.courier = {arena_thread_, std::move(io_thread)}, .roster = roster});
}

void HandOffOutlet::send(std::size_t thread, std::function<void()> task) {
  destinations_[thread].courier.send(std::move(task));
}

void HandOffOutlet::reply(arena::ClientId client, const proto::RequestId& id,
                          proto::Message message) {
  Destination& to = destination_of(client);
  to.courier.send([&roster = to.roster, client, id, message = std::move(message)]() mutable {
    roster.reply(client, id, std::move(message));
  });
}

void HandOffOutlet::push(arena::ClientId client, proto::Message message) {
  Destination& to = destination_of(client);
  to.courier.send([&roster = to.roster, client, message = std::move(message)]() mutable {
    roster.push(client, std::move(message));
  });
}

void HandOffOutlet::broadcast(std::span<const arena::ClientId> clients, proto::Message message) {
  if (clients.empty()) return;
  std::vector<std::vector<arena::ClientId>> shares(destinations_.size());
  for (const arena::ClientId client : clients) {
    shares[thread_of(client, shares.size())].push_back(client);
  }
  const SharedText text = encode_shared(message);
  for (std::vector<arena::ClientId>& share : shares) {
    if (share.empty()) continue;
    Destination& to = destination_of(share.front());
    to.courier.send(
        [&roster = to.roster, share = std::move(share), text] { roster.share(share, text); });
  }
}

void HandOffOutlet::close(arena::ClientId client) {
  Destination& to = destination_of(client);
  to.courier.send([&roster = to.roster, client] { roster.close(client); });
}

HandOffOutlet::Destination& HandOffOutlet::destination_of(arena::ClientId client) {
  return destinations_[thread_of(client, destinations_.size())];
}

}  // namespace tilerace::net
