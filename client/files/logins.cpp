#include "client/files/logins.hpp"

#include <fmt/core.h>

#include "proto/names.hpp"

namespace tilerace::client {
namespace {

std::string token_key(std::string_view name) {
  return "token-" + proto::fold_name(name);
}

}  // namespace

Logins::Logins(const std::filesystem::path& data, proto::Address server) {
  if (server.host == "localhost" || server.host == "::1") server.host = proto::Address{}.host;
  // With the scheme in the name, a token that was given over TLS is never sent in the clear.
  folder_ =
      data / "servers" /
      as_file_name(fmt::format("{}_{}_{}", server.tls ? "tls" : "tcp", server.host, server.port));
}

proto::Hello Logins::hello_for(const std::optional<std::string>& name) const {
  proto::Hello hello{.token = name ? token(*name) : std::nullopt, .join_password = join_password()};
  if (!hello.token) hello.name = name;
  return hello;
}

std::optional<std::string> Logins::token(std::string_view name) const {
  return read(token_key(name));
}

Outcome Logins::keep_token(std::string_view name, std::string_view token) const {
  return keep(token_key(name), token);
}

void Logins::forget(std::string_view name) const {
  std::error_code ignored;
  std::filesystem::remove(folder_ / as_file_name(token_key(name)), ignored);
  if (is_usual(name)) std::filesystem::remove(folder_ / "name", ignored);
}

bool Logins::is_usual(std::string_view name) const {
  const auto usual = usual_name();
  return usual && token_key(*usual) == token_key(name);
}

std::optional<std::string> Logins::read(std::string_view key) const {
  std::string value = load_file(folder_ / as_file_name(key), proto::max_request_bytes).value_or("");
  if (value.ends_with('\n')) value.pop_back();
  if (value.ends_with('\r')) value.pop_back();
  return value.empty() ? std::nullopt : std::optional{value};
}

Outcome Logins::keep(std::string_view key, std::string_view value) const {
  if (read(key) == value) return {};
  return replace_file(folder_ / as_file_name(key), fmt::format("{}\n", value));
}

}  // namespace tilerace::client
