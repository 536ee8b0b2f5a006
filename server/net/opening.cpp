#include "server/net/opening.hpp"

#include <chrono>
#include <string>

#include <spdlog/spdlog.h>

#include "server/net/admin_conversation.hpp"
#include "server/net/game_conversation.hpp"
#include "server/net/http_conversation.hpp"
#include "server/net/proxy.hpp"
#include "server/net/tls.hpp"

namespace tilerace::net {
namespace {

class Opening final : public Conversation {
 public:
  Opening(Link& link, const Services& services, Peer peer)
      : link_(link),
        services_(services),
        peer_(std::move(peer)),
        deadline_(std::chrono::steady_clock::now() + services.settings.limits.handshake) {}

  void start() {
    const bool is_proxy = is_from_proxy();
    stage_ = is_proxy ? Stage::proxy_header : Stage::first_byte;
    peer_.pass = services_.gate.enter(is_proxy ? std::nullopt : std::optional{peer_.address});
    if (!peer_.pass.may_stay()) {
      turn_away();
    } else if (!is_proxy && !services_.settings.tls) {
      begin({}, /*lacks_tls=*/false);
    }
  }

  bool wants_input() const override { return true; }

  void receive(std::string_view bytes) override {
    switch (stage_) {
      case Stage::proxy_header: read_proxy_header(bytes); break;
      case Stage::first_byte: read_first_byte(bytes); break;
      case Stage::handshake: begin(bytes, /*lacks_tls=*/false); break;
    }
  }

  void end_input() override { link_.close(); }
  void drain() override { link_.drop(); }
  void check_deadlines(arena::Instant now) override {
    if (now >= deadline_) link_.drop();
  }

 private:
  enum class Stage : std::uint8_t { proxy_header, first_byte, handshake };

  bool is_from_proxy() const {
    return any_contains(services_.settings.trusted_proxies, peer_.address);
  }

  void read_proxy_header(std::string_view bytes) {
    start_.append(bytes);
    const ProxyHeader header = parse_proxy_header(start_);
    if (header.status == ProxyHeader::Status::incomplete) return;
    if (header.status == ProxyHeader::Status::malformed) {
      spdlog::debug("dropped a connection from {} for its malformed PROXY header",
                    customer_name(peer_.address));
      link_.drop();
      return;
    }

    peer_.address = header.source.value_or(peer_.address);
    // Only over HTTP can a proxy still name its clients later, request by request.
    if (peer_.door == Door::game || !is_from_proxy()) {
      peer_.pass = {};
      peer_.pass = services_.gate.enter(peer_.address);
      if (!peer_.pass.may_stay()) {
        turn_away();
        return;
      }
    }
    stage_ = Stage::first_byte;
    read_first_byte(std::string_view{start_}.substr(header.length));
  }

  void read_first_byte(std::string_view bytes) {
    if (!services_.settings.tls) {
      begin(bytes, /*lacks_tls=*/false);
    } else if (looks_like_tls(bytes)) {
      stage_ = Stage::handshake;
      link_.start_tls(bytes);
    } else if (!bytes.empty()) {
      begin(bytes, /*lacks_tls=*/true);
    }
  }

  void begin(std::string_view bytes, bool lacks_tls) {
    const std::optional<proto::Error> refusal = peer_.pass.refusal();
    if (refusal) ++services_.tally.refused;

    if (peer_.door == Door::web) {
      link_.become(make_http_conversation(link_, services_, std::move(peer_), lacks_tls), bytes);
    } else if (refusal) {
      say(*refusal);
      link_.close();
    } else if (lacks_tls) {
      say({.code = proto::ErrorCode::bad_request,
           .message = "This server takes only TLS. Connect with --server tls://HOST."});
      link_.close();
    } else {
      link_.become(std::make_unique<GameConversation>(link_, services_, std::move(peer_),
                                                      make_line_framing(link_)),
                   bytes);
    }
  }

  // Says why if that takes no waiting, and frees the descriptor at once.
  void turn_away() {
    ++services_.tally.refused;
    const std::optional<proto::Error> refusal = peer_.pass.refusal();
    if (refusal && peer_.door == Door::game && !services_.settings.tls) say(*refusal);
    link_.drop();
  }

  void say(const proto::Error& error) {
    make_line_framing(link_)->send(services_.roster.encode(error));
  }

  Link& link_;
  const Services& services_;
  Peer peer_;
  arena::Instant deadline_;
  Stage stage_ = Stage::first_byte;
  std::string start_;
};

}  // namespace

void open_conversation(Link& link, const Services& services, Peer peer) {
  if (peer.door == Door::admin) {
    link.become(make_admin_conversation(link, services), {});
  } else if (peer.door == Door::metrics) {
    peer.pass = services.metrics_gate.enter(std::nullopt);
    if (!peer.pass.may_stay()) link.drop();
    link.become(make_http_conversation(link, services, std::move(peer), /*lacks_tls=*/false), {});
  } else {
    auto opening = std::make_unique<Opening>(link, services, std::move(peer));
    Opening& started = *opening;
    link.become(std::move(opening), {});
    started.start();
  }
}

}  // namespace tilerace::net
