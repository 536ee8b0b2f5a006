// A message from the server, together with the request that it answers.
#pragma once

#include <optional>

#include "proto/messages.hpp"

namespace tilerace::client {

struct Event {
  proto::Message message;
  std::optional<proto::Request> request;  // none if the message was pushed

  template <class Message>
  const Message* as() const {
    return std::get_if<Message>(&message);
  }

  template <class Request>
  const Request* answers() const {
    return request ? std::get_if<Request>(&*request) : nullptr;
  }

  template <class... Requests>
  const proto::Error* refuses() const {
    return (answers<Requests>() || ...) ? as<proto::Error>() : nullptr;
  }

  template <class Request>
  bool grants() const {
    return answers<Request>() && !as<proto::Error>();
  }
};

}  // namespace tilerace::client
