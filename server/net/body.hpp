// Text of any length that goes out a piece at a time, so that neither copying nor encrypting it
// holds up a game.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/net/conversation.hpp"

namespace tilerace::net {

struct Body {
  static constexpr std::size_t piece_bytes = std::size_t{64} << 10;

  std::string_view rest;
  std::shared_ptr<const void> owner;  // none for text that is part of the program

  static Body of(std::string text) {
    auto owned = std::make_shared<const std::string>(std::move(text));
    return {.rest = *owned, .owner = owned};
  }

  // For Conversation::top_up.
  void send_piece(Link& link) {
    if (rest.empty() || link.unsent() >= piece_bytes) return;
    const std::string_view piece = rest.substr(0, piece_bytes);
    link.send(piece);
    rest.remove_prefix(piece.size());
  }

  // For Conversation::proceed: asks for the next piece's turn, and says whether all has gone.
  bool proceed(Link& link) const {
    if (link.unsent() > 0) return false;
    if (!rest.empty()) link.write_at_leisure();
    return rest.empty();
  }
};

}  // namespace tilerace::net
