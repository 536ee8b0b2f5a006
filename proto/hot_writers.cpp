// Writers for the messages that are sent for every move or every page of a leaderboard. Building
// them as nlohmann values would cost more than the rest of the move. A property test holds each
// equal to encode_message, byte for byte.
#include <algorithm>
#include <array>
#include <charconv>

#include "proto/codec.hpp"
#include "proto/json.hpp"

namespace tilerace::proto {
namespace {

// Appends JSON: a string literal as it is, and any other value as its JSON form.
class Text {
 public:
  explicit Text(std::string& out) : out_(out) {}

  void put(const auto&... parts) { (add(parts), ...); }

  void put_head(std::string_view type, const RequestId& id) {
    put(R"({"type":)", type);
    if (const auto* number = std::get_if<std::int64_t>(&id)) put(R"(,"id":)", *number);
    if (const auto* text = std::get_if<std::string>(&id)) put(R"(,"id":)", *text);
  }

 private:
  template <std::size_t size>
  void add(const char (&literal)[size]) {  // NOLINT(*-avoid-c-arrays): a literal is one
    out_.append(literal, size - 1);
  }

  void add(std::string_view text) {
    const auto is_plain = [](char byte) {
      return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    };
    if (std::ranges::all_of(text, is_plain)) {
      out_.append(1, '"').append(text).push_back('"');
    } else {
      out_ += dump(Json(text));
    }
  }

  void add(std::same_as<bool> auto truth) { out_ += truth ? "true" : "false"; }
  void add(Spelled auto word) { add(spell(word)); }
  void add(Tile tile) { add(tile.value()); }

  template <std::integral Number>
    requires(!std::same_as<Number, bool>)
  void add(Number number) {
    std::array<char, 20> digits{};
    out_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  }

  void add(const RacerProgress& racer) {
    put(R"({"seat":)", racer.seat, R"(,"name":)", racer.name, R"(,"board":)", racer.board,
        R"(,"score":)", racer.score, R"(,"moves":)", racer.moves, R"(,"status":)", racer.status);
    if (racer.reason) put(R"(,"reason":)", *racer.reason);
    put("}");
  }

  void add(const LeaderboardEntry& entry) {
    put(R"({"rank":)", entry.rank, R"(,"name":)", entry.name, R"(,"value":)", entry.value,
        R"(,"game":)", entry.game, R"(,"at":)", entry.at.time_since_epoch().count(), "}");
  }

  template <class Value>
  void add(const std::vector<Value>& values) {
    out_.push_back('[');
    for (const Value& value : values) {
      if (&value != values.data()) out_.push_back(',');
      add(value);
    }
    out_.push_back(']');
  }

  std::string& out_;
};

void write(Text text, const Moved& moved, const RequestId& id) {
  text.put_head(Moved::type, id);
  text.put(R"(,"game":)", moved.game, R"(,"seq":)", moved.seq, R"(,"board":)", moved.board,
           R"(,"score":)", moved.score);
  if (moved.spawn) {
    text.put(R"(,"spawn":{"cell":)", moved.spawn->cell, R"(,"value":)", moved.spawn->tile, "}");
  } else {
    text.put(R"(,"spawn":null)");
  }
  text.put(R"(,"status":)", moved.status, R"(,"won":)", moved.won);
  if (moved.split) {
    text.put(R"(,"split":{"tile":)", moved.split->tile, R"(,"time_ms":)", moved.split->time.count(),
             "}");
  }
  text.put("}");
}

void write(Text text, const Progress& progress, const RequestId& id) {
  text.put_head(Progress::type, id);
  text.put(R"(,"code":)", progress.code, R"(,"players":)", progress.players, "}");
}

void write(Text text, const Leaderboard& page, const RequestId& id) {
  text.put_head(Leaderboard::type, id);
  text.put(R"(,"board":)", page.board, R"(,"period":)", page.period, R"(,"bots":)", page.bots,
           R"(,"total":)", page.total, R"(,"offset":)", page.offset, R"(,"entries":)", page.entries,
           "}");
}

}  // namespace

void append_message(std::string& out, const Message& message, const RequestId& id) {
  std::visit(
      [&](const auto& body) {
        if constexpr (requires { write(Text{out}, body, id); }) {
          write(Text{out}, body, id);
        } else {
          out += encode_message(message, id);
        }
      },
      message);
}

}  // namespace tilerace::proto
