#include "proto/hot_reader.hpp"

#include "proto/json.hpp"

namespace tilerace::proto {
namespace {

// Takes the events of nlohmann's parser, and stops it at the first that a plain move would not
// have.
class MoveEvents {
 public:
  std::optional<Decoded<Request>> result() && {
    if (!is_move_ || !dir_) return std::nullopt;
    return Decoded<Request>{std::move(id_), Move{*dir_, seq_, std::move(game_)}};
  }

  bool start_object(std::size_t /*size*/) { return !std::exchange(opened_, true); }
  static bool end_object() { return true; }

  bool key(std::string_view name) {
    field_ = static_cast<Field>(std::ranges::find(keys, name) - keys.begin());
    return field_ != Field::other;
  }

  bool string(const std::string& text) {
    switch (field_) {
      case Field::type: is_move_ = text == Move::type; return is_move_;
      case Field::dir: dir_ = parse<Direction>(text); return dir_.has_value();
      case Field::game: game_ = text; return true;
      case Field::id: id_ = text; return text.size() <= max_id_bytes;
      default: return false;
    }
  }

  bool number_unsigned(std::uint64_t number) {
    if (field_ == Field::seq) seq_ = number;
    if (field_ == Field::id) id_ = static_cast<std::int64_t>(number);
    return (field_ == Field::seq || field_ == Field::id) && number <= INT64_MAX;
  }

  static bool null() { return false; }
  static bool boolean(bool /*value*/) { return false; }
  static bool number_integer(std::int64_t /*value*/) { return false; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return false; }
  static bool binary(const Json::binary_t& /*value*/) { return false; }
  static bool start_array(std::size_t /*size*/) { return false; }
  static bool end_array() { return false; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                          const Json::exception& /*error*/) {
    return false;
  }

 private:
  enum class Field : std::uint8_t { type, dir, seq, game, id, other };
  static constexpr auto keys =
      std::to_array<std::string_view>({"type", "dir", "seq", "game", "id"});

  Field field_ = Field::other;
  bool opened_ = false;
  bool is_move_ = false;
  RequestId id_;
  std::optional<Direction> dir_;
  std::optional<std::uint64_t> seq_;
  std::optional<std::string> game_;
};

}  // namespace

std::optional<Decoded<Request>> read_plain_move(std::string_view line) {
  // Other requests are spared a second start. nlohmann takes a NUL for the end of its input.
  constexpr auto nowhere = std::string_view::npos;
  if (line.find(R"("move")") == nowhere || line.find('\0') != nowhere) return std::nullopt;
  MoveEvents events;
  if (!Json::sax_parse(line, &events)) return std::nullopt;
  return std::move(events).result();
}

}  // namespace tilerace::proto
