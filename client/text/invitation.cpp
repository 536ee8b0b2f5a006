#include "client/text/invitation.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include <fmt/format.h>

#include "client/text/typed.hpp"
#include "proto/names.hpp"

namespace tilerace::client {
namespace {

// std::regex recurses once a character.
constexpr std::size_t max_invitation_bytes = 4096;

std::regex pattern(const std::string& text) {
  return std::regex{text, std::regex::icase};
}

// Mail filters and chat programs put the link, percent-encoded, in the query of one of their own.
std::string with_links_decoded(const std::string& text) {
  return std::regex_replace(std::regex_replace(text, pattern("%3A"), ":"), pattern("%2F"), "/");
}

std::optional<Invitation> find_link(const std::string& text) {
  std::smatch page;
  if (!std::regex_search(text, page,
                         pattern("(/#)?/(join|races|tournaments)/([a-z0-9]{6})(?![a-z0-9])"))) {
    return std::nullopt;
  }
  Invitation invitation{proto::plain_code(page.str(3))};
  std::string site = page.prefix().str() + '/';
  site.erase(0, site.find_last_of(" \t\r\n<(\"'`*|") + 1);
  if (const auto scheme = lower_case(site).rfind("http", site.rfind("://"));
      site.find("://") != std::string::npos && scheme != std::string::npos) {
    invitation.site = site.substr(scheme);
  } else if (std::smatch host; std::regex_search(site, host, pattern("^[^/]+[.:][^/]+"))) {
    // With no scheme, a port suggests a server on somebody's own network.
    invitation.site = (host.str().find(':') == std::string::npos ? "https://" : "http://") + site;
  }
  return invitation;
}

// Some English words are made of the letters that codes use, so a code must stand out from them:
// by a digit, by capitals, or by the word before it.
std::set<std::string> likeliest_codes(const std::string& text) {
  const std::string letters = "ACDEFGHJKMNPQRTUWXY3479";
  const std::string tournament_initials = "BLSZ";
  const std::regex candidate = pattern(
      "(?:((?:code|join|race|room|tournament|watch)(?: is)?)[^a-z0-9]+|^|[^a-z0-9])([" + letters +
      tournament_initials + "][" + letters + "]{2}-?[" + letters + "]{3})(?![a-z0-9])");
  std::set<std::string> codes;
  int best = 1;
  for (std::sregex_iterator match{text.begin(), text.end(), candidate}, end; match != end;
       ++match) {
    const std::string word = match->str(2);
    const bool has_digit = word.find_first_of("3479") != std::string::npos;
    const bool in_capitals = std::ranges::none_of(word, [](char c) { return c >= 'a'; });
    const int signs = (has_digit ? 2 : 0) + (in_capitals ? 2 : 0) + ((*match)[1].matched ? 1 : 0);
    if (signs > best) codes.clear();
    if (signs >= best) codes.insert(proto::plain_code(word));
    best = std::max(best, signs);
  }
  return codes;
}

std::optional<proto::Address> find_server_option(const std::string& text) {
  std::smatch option;
  if (!std::regex_search(text, option, pattern(R"(--server[ =]+([\w.:/\[\]-]*[\w\]]))"))) return {};
  const auto address = proto::parse_address(option.str(1));
  return address ? std::optional{*address} : std::nullopt;
}

}  // namespace

bool is_invitation(std::string_view word) {
  if (word.size() > max_invitation_bytes) return false;
  const std::string text{word};
  return find_link(text) || likeliest_codes(text).contains(proto::plain_code(text));
}

tl::expected<Invitation, std::string> read_invitation(std::string_view text) {
  if (text.size() > max_invitation_bytes) {
    return tl::unexpected(
        fmt::format("An invitation has at most {} bytes. Give only its link or its code.",
                    max_invitation_bytes));
  }
  const std::string decoded = with_links_decoded(std::string{trimmed(text)});
  if (auto link = find_link(decoded)) return std::move(*link);

  // A code by itself, or at the end of some other link, is left for the server to judge.
  const std::string plain = proto::plain_code(decoded);
  std::smatch last;
  const bool at_end = std::regex_search(plain, last, pattern(R"((?:^\W*|[/=#])([a-z0-9]{6})\W*$)"));
  const std::set<std::string> codes = likeliest_codes(decoded);
  if (codes.size() > 1 && !at_end) {
    return tl::unexpected<std::string>("That has more than one code in it. Give only one.");
  }
  if (codes.empty() && !at_end) {
    return tl::unexpected<std::string>(
        "There is no code in that. Give its six characters, or its link.");
  }
  return Invitation{.code = codes.size() == 1 ? *codes.begin() : last.str(1),
                    .server = find_server_option(decoded)};
}

}  // namespace tilerace::client
