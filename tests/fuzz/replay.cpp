// Any file is refused with a reason, or can be verified, and saved again with the same verdict.
#include "proto/replay_file.hpp"
#include "target.hpp"

namespace tilerace::test {

void fuzz(std::string_view input) {
  const auto replay = proto::read_replay_file(input);
  if (!replay) {
    require(!replay.error().empty(), "a refusal has a reason");
    return;
  }

  const auto verdict = proto::verify(*replay);
  require(!verdict || (verdict->score == replay->score && verdict->moves == replay->moves),
          "a verified replay is the game that it claims to be");

  const std::string saved = proto::write_replay_file(*replay);
  const auto again = proto::read_replay_file(saved);
  require(again.has_value(), "what was written can be read");
  require(proto::write_replay_file(*again) == saved, "nothing is lost on the way");
  require(proto::verify(*again) == verdict, "saving does not change the verdict");
}

}  // namespace tilerace::test
