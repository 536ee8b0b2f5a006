#include "server/net/admin_conversation.hpp"

#include <chrono>
#include <optional>

#include "proto/framing.hpp"
#include "server/net/body.hpp"
#include "server/net/desk.hpp"

namespace tilerace::net {
namespace {

class AdminConversation final : public Conversation {
 public:
  AdminConversation(Link& link, const Services& services)
      : link_(link),
        desk_(services.desk),
        deadline_(std::chrono::steady_clock::now() + services.settings.limits.silence) {}

  bool wants_input() const override { return !asked_; }

  void receive(std::string_view bytes) override {
    lines_.feed(bytes);
    if (const std::optional<std::string_view> line = lines_.next()) {
      asked_ = true;
      desk_.administer(std::string{*line}, [this, back = link_.way_back()](std::string answer) {
        back([this, body = Body::of(std::move(answer))] { answer_ = body; });
      });
    } else if (lines_.overflowed()) {
      link_.close();
    }
  }

  void end_input() override {
    receive("\n");
    if (!asked_) link_.close();
  }

  void top_up() override {
    if (answer_) answer_->send_piece(link_);
  }
  void proceed() override {
    if (answer_ && answer_->proceed(link_)) link_.close();
  }
  void check_deadlines(arena::Instant now) override {
    if (!asked_ && now >= deadline_) link_.close();
  }
  void drain() override {
    if (!asked_) link_.close();
  }

 private:
  Link& link_;
  Desk& desk_;
  arena::Instant deadline_;
  proto::LineSplitter lines_{proto::max_request_bytes};
  bool asked_ = false;
  std::optional<Body> answer_;
};

}  // namespace

std::unique_ptr<Conversation> make_admin_conversation(Link& link, const Services& services) {
  return std::make_unique<AdminConversation>(link, services);
}

}  // namespace tilerace::net
