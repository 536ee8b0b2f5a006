// What comes before a connection's real conversation: the gate, a PROXY header and TLS.
#pragma once

#include "server/net/conversation.hpp"

namespace tilerace::net {

// Gives a new link its first conversation.
void open_conversation(Link& link, const Services& services, Peer peer);

}  // namespace tilerace::net
