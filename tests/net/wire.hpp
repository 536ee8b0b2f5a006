// Blocking clients for every transport. They share no code with the server, and leave the test in
// charge of every byte.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <openssl/types.h>

#include "proto/codec.hpp"

namespace tilerace::test {

enum class Transport : std::uint8_t { tcp, tls, ws, wss };

constexpr bool has_tls(Transport transport) {
  return transport == Transport::tls || transport == Transport::wss;
}
constexpr bool has_websocket(Transport transport) {
  return transport == Transport::ws || transport == Transport::wss;
}

#define EVERY_TRANSPORT Transport::tcp, Transport::tls, Transport::ws, Transport::wss

class Descriptor {
 public:
  explicit Descriptor(int number);
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

 private:
  int number_;
};

struct Dial {
  std::uint16_t port = 0;
  std::string from = "127.0.0.1";  // any address of the loopback, "::1" included
  std::string preamble;            // sent ahead of TLS, as a proxy would
  std::string upgrade_headers;     // for a WebSocket
};

class Wire {
 public:
  explicit Wire(const Dial& dial, bool tls = false);
  explicit Wire(const std::string& unix_socket);

  // False if the server has gone.
  bool write(std::string_view bytes);
  void half_close();
  // Has closing send a reset.
  void make_abrupt() const;

  // Nothing if the connection ends first. Waiting in vain throws.
  std::optional<std::string> read_until(std::string_view ending);
  std::optional<std::string> read_bytes(std::size_t count);
  std::string read_to_end();
  bool was_reset() const { return was_reset_; }

  std::string certificate_name() const;

 private:
  bool read_some();

  Descriptor socket_;
  std::shared_ptr<SSL> tls_;
  std::string unread_;
  bool was_reset_ = false;
};

struct IgnoringCase {
  bool operator()(const std::string& left, const std::string& right) const;
};

struct Reply {
  int status = 0;
  std::map<std::string, std::string, IgnoringCase> headers;
  std::string body;

  std::string operator[](const std::string& header) const;
  proto::ErrorCode error_code() const;
};

class Browser : public Wire {
 public:
  using Wire::Wire;

  // Each of `headers` ends with CRLF.
  Reply ask(std::string_view method, std::string_view target, std::string_view headers = {});
  Reply get(std::string_view target, std::string_view headers = {});
  Reply read_reply(bool has_body = true);
};

enum class Opcode : std::uint8_t { more = 0, text = 1, close = 8, ping = 9, pong = 10 };

std::string websocket_frame(std::string_view payload, Opcode opcode = Opcode::text,
                            bool is_last = true);

class Player : public Browser {
 public:
  Player(const Dial& dial, Transport transport);

  // The bytes that carry `request` on this transport.
  std::string framed(std::string_view request) const;
  bool send(std::string_view request) { return write(framed(request)); }
  // `count` requests of this type, in one write, with ids from 0.
  bool send_many(std::string_view type, int count);

  // Nothing once the server has closed.
  std::optional<std::string> read_text();
  std::optional<std::pair<Opcode, std::string>> read_frame();
  // The code of the next message, which must be an error, or of a refused upgrade.
  proto::ErrorCode read_error();
  // Whether a request gets its answer.
  bool is_served();

  const Reply& upgrade() const { return upgrade_; }

 private:
  bool websocket_;
  Reply upgrade_;
};

// A request that the stage answers with ok_text(id).
std::string request_text(int id, std::string_view type = "leave_race");
std::string ok_text(int id);

}  // namespace tilerace::test
