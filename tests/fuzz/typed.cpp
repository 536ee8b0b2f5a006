// Whatever a player types or pastes for an invitation, a length or a time is understood, or is
// refused with a reason.
#include "client/text/invitation.hpp"
#include "client/text/local_time.hpp"
#include "target.hpp"

namespace tilerace::test {

void fuzz(std::string_view input) {
  const auto invitation = client::read_invitation(input);
  require(invitation ? invitation->code.size() == 6 : !invitation.error().empty(),
          "an invitation has a code, or a refusal has a reason");

  // Nothing lasts 1,000 days, which would be shown with a comma.
  if (const auto length = client::parse_duration(input);
      length && *length < std::chrono::days{1000}) {
    const auto shown = client::parse_duration(client::duration_text(*length));
    require(shown && *shown <= *length, "a length can be typed as it is shown");
  }

  constexpr proto::UnixTime now{std::chrono::sys_days{std::chrono::January / 31 / 2027}};
  const auto time = client::parse_local_time(input, now);
  require(time ? *time >= now : !time.error().empty(), "a time is to come, or has a refusal");
}

}  // namespace tilerace::test
