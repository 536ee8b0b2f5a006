// Whatever a client accepts survives being written and read again, by either writer.
#include "proto/codec.hpp"
#include "target.hpp"

namespace tilerace::test {

void fuzz(std::string_view input) {
  const auto [id, message] = proto::decode_message(input);
  if (!message) return;

  const std::string line = proto::encode_message(*message, id);
  require(line.find_first_of("\r\n") == std::string::npos, "a message is one line");
  const auto again = proto::decode_message(line);
  require(again.body && again.id == id, "what was written can be read");
  require(proto::encode_message(*again.body, id) == line, "nothing is lost on the way");

  std::string appended;
  proto::append_message(appended, *message, id);
  require(appended == line, "both writers agree");
}

}  // namespace tilerace::test
