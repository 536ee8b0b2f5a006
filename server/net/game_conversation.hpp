// The game protocol on one connection, whether that is TCP or WebSocket, with or without TLS:
// decoding, ping and pong, pace, silence and back-pressure.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "server/net/conversation.hpp"
#include "server/net/framing.hpp"
#include "server/net/roster.hpp"
#include "server/net/tally.hpp"

namespace tilerace::net {

class GameConversation final : public Conversation {
 public:
  // Introduces the client to the arena.
  GameConversation(Link& link, const Services& services, Peer peer,
                   std::unique_ptr<Framing> framing);

  // From the arena. None of these calls back into it.
  void reply(std::string_view message);
  void send(std::string_view message);
  void send_at_leisure(SharedText message);
  void close();

  bool wants_input() const override;
  void receive(std::string_view bytes) override;
  void end_input() override;
  void top_up() override;
  void proceed() override;
  void check_deadlines(arena::Instant now) override;
  void drain() override;
  void lost() override;

 private:
  enum class Input : std::uint8_t {
    awaited,   // all that has arrived is dealt with
    buffered,  // the framing may hold more requests
    over       // nothing more will be taken
  };

  const Limits& limits() const { return services_.settings.limits; }
  void hang_up(const proto::Error& error);
  bool is_held_up() const;
  void take_requests();
  void take(const Frame& frame);
  void hand_in(proto::Decoded<proto::Request> request);

  Link& link_;
  const Services& services_;
  Peer peer_;
  Counted counted_;
  std::unique_ptr<Framing> framing_;
  std::vector<SharedText> leisurely_;
  TokenBucket requests_;
  arena::Instant heard_at_;
  arena::Instant pinged_at_;
  arena::Instant held_up_at_;
  std::size_t unanswered_ = 0;
  Input input_ = Input::awaited;
  bool has_spoken_ = false;
  bool congested_ = false;
};

}  // namespace tilerace::net
