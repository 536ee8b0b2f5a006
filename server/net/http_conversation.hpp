// HTTP on one connection: the site, the API, metrics, and the upgrade to WebSocket.
#pragma once

#include <memory>

#include "server/net/conversation.hpp"

namespace tilerace::net {

// A connection that `lacks_tls` where the server has it is told only the server's health.
std::unique_ptr<Conversation> make_http_conversation(Link& link, const Services& services,
                                                     Peer peer, bool lacks_tls);

}  // namespace tilerace::net
