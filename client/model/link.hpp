// A stream of lines to the server, as the model sees it: a socket in the program, a list in tests.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tilerace::client {

struct LinkEvent {
  enum class Kind : std::uint8_t { connected, line, dropped };

  Kind kind = Kind::line;
  std::string text;  // the line, or a sentence on why the link dropped
};

class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  // Both forget the last connection, with whatever it had not yet delivered.
  virtual void open() = 0;
  virtual void close() = 0;

  virtual void send(std::string line) = 0;
  virtual std::optional<LinkEvent> poll() = 0;
};

}  // namespace tilerace::client
