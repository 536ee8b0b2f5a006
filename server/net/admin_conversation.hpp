// The admin socket's protocol: one line in, one answer out.
#pragma once

#include <memory>

#include "server/net/conversation.hpp"

namespace tilerace::net {

std::unique_ptr<Conversation> make_admin_conversation(Link& link, const Services& services);

}  // namespace tilerace::net
