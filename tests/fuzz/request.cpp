// A request is either refused in words that can be sent, or survives being written and read again.
#include "proto/codec.hpp"
#include "proto/names.hpp"
#include "target.hpp"

namespace tilerace::test {
namespace {

void check_name(std::string_view typed) {
  const std::string folded = proto::fold_name(typed);
  require(proto::fold_name(folded) == folded, "a folded name folds to itself");
  const auto name = proto::clean_name(typed);
  if (!name) return;
  require(proto::clean_name(*name).value_or("") == *name, "a clean name cleans to itself");
  require(!proto::fold_name(*name).empty(), "a clean name folds to something");
}

}  // namespace

void fuzz(std::string_view input) {
  const auto [id, request] = proto::decode_request(input);
  if (!request) {
    const auto echo = proto::decode_message(proto::encode_message(request.error(), id));
    require(echo.body && echo.id == id, "a refusal can be read, and carries the id");
    require(std::get<proto::Error>(*echo.body).message == request.error().message,
            "a refusal is UTF-8");
    return;
  }

  const std::string line = proto::encode_request(*request, id);
  require(line.find_first_of("\r\n") == std::string::npos, "a request is one line");
  const auto again = proto::decode_request(line);
  require(again.body && again.id == id, "what was written can be read");
  require(proto::encode_request(*again.body, id) == line, "nothing is lost on the way");

  // An unknown field also keeps a move from the quick reader, so this compares the two readers.
  const auto padded =
      proto::decode_request(std::string{input}.insert(input.find('{') + 1, R"("_":0,)"));
  require(padded.body && proto::encode_request(*padded.body, padded.id) == line,
          "an unknown field changes nothing");

  const auto* hello = std::get_if<proto::Hello>(&*request);
  if (hello != nullptr && hello->name) check_name(*hello->name);
}

}  // namespace tilerace::test
