// A blocking client on the loopback, which speaks the protocol or plain lines.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "proto/codec.hpp"

namespace tilerace::test {

// The server refused the connection, or closed it while the test still had business there.
class Disconnected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class LineClient {
 public:
  explicit LineClient(std::uint16_t port);
  ~LineClient();
  LineClient(const LineClient&) = delete;
  LineClient& operator=(const LineClient&) = delete;

  void send_bytes(std::string_view bytes) const;
  void send(const proto::Request& request, const proto::RequestId& id = {}) const;
  void half_close() const;

  // These three give nothing more once the connection has ended.
  std::optional<std::string> read_line();
  std::string read_to_end();
  // It answers the server's pings, and does not return them.
  std::optional<proto::Message> receive();

  // Passes over other messages up to the next of this type. An `error` on the way is thrown.
  template <class Message>
  Message await() {
    return std::get<Message>(await_type(Message::type));
  }
  template <class Reply>
  Reply ask(const proto::Request& request) {
    send(request);
    return await<Reply>();
  }

  // Claims the name, and returns its token.
  std::string sign_up(const std::string& name);
  proto::Welcome sign_in(const std::string& token);

 private:
  bool read_some();
  proto::Message await_type(std::string_view type);

  int socket_;
  std::string unread_;
};

struct HttpReply {
  int status = 0;
  std::string body;
};

HttpReply http_get(std::uint16_t port, std::string_view target);

}  // namespace tilerace::test
