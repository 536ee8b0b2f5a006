#include "tests/support/line_client.hpp"

#include <array>
#include <cerrno>
#include <utility>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/child_process.hpp"

namespace tilerace::test {

LineClient::LineClient(std::uint16_t port)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval timeout{.tv_sec = patience.count()};
  const int yes = 1;
  ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  ::setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  ::setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    ::close(socket_);
    throw Disconnected{"nothing listens on port " + std::to_string(port)};
  }
}

LineClient::~LineClient() {
  ::close(socket_);
}

// A failure is left for the next read to find, after whatever the server said before it closed.
void LineClient::send_bytes(std::string_view bytes) const {
  ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void LineClient::send(const proto::Request& request, const proto::RequestId& id) const {
  send_bytes(proto::encode_request(request, id) + '\n');
}

void LineClient::half_close() const {
  ::shutdown(socket_, SHUT_WR);
}

std::optional<std::string> LineClient::read_line() {
  while (unread_.find('\n') == std::string::npos) {
    if (!read_some()) return std::nullopt;
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

std::string LineClient::read_to_end() {
  while (read_some()) {
  }
  return std::exchange(unread_, {});
}

std::optional<proto::Message> LineClient::receive() {
  // The server's pings would keep a wait for what never comes alive for good.
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (const auto line = read_line()) {
    auto message = proto::decode_message(*line).body;
    if (!message) throw std::runtime_error{message.error().message + " in " + *line};
    if (!std::holds_alternative<proto::Ping>(*message)) return *std::move(message);
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error{"only pings came"};
    send(proto::Pong{});
  }
  return std::nullopt;
}

std::string LineClient::sign_up(const std::string& name) {
  return ask<proto::Welcome>(proto::Hello{.name = name}).token.value();
}

proto::Welcome LineClient::sign_in(const std::string& token) {
  return ask<proto::Welcome>(proto::Hello{.token = token});
}

bool LineClient::read_some() {
  std::array<char, 4096> buffer{};
  const ssize_t count = ::recv(socket_, buffer.data(), buffer.size(), 0);
  if (count < 0 && errno == EAGAIN) throw std::runtime_error{"the server fell silent"};
  if (count > 0) unread_.append(buffer.data(), count);
  return count > 0;
}

proto::Message LineClient::await_type(std::string_view type) {
  while (auto message = receive()) {
    if (std::visit([](const auto& body) { return body.type; }, *message) == type) {
      return *std::move(message);
    }
    if (const auto* error = std::get_if<proto::Error>(&*message)) {
      throw std::runtime_error{"waited for " + std::string{type} + ", and got: " + error->message};
    }
  }
  throw Disconnected{"the connection ended before " + std::string{type}};
}

HttpReply http_get(std::uint16_t port, std::string_view target) {
  LineClient client{port};
  client.send_bytes("GET " + std::string{target} +
                    " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
  const std::string reply = client.read_to_end();
  const std::string_view blank_line = "\r\n\r\n";
  return {std::stoi(reply.substr(reply.find(' '))),
          reply.substr(reply.find(blank_line) + blank_line.size())};
}

}  // namespace tilerace::test
