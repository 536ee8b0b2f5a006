#include "server/cluster/inquiries.hpp"

#include <algorithm>
#include <iterator>
#include <memory>

namespace tilerace::cluster {
namespace {

constexpr std::size_t lines_a_frame = 256;

arena::Answer no_answer() {
  return {proto::Error{proto::ErrorCode::unavailable,
                       "The node that has this race or queue is out of reach. Try again shortly."}};
}

}  // namespace

void Inquiries::ask(NodeId node, const arena::Question& question,
                    std::function<void(arena::Answer)> then) {
  if (!links_.reaches(node)) return then(no_answer());
  const ClientId number{++asked_};
  open_[{node, number}].then = std::move(then);
  links_.send(node, FrameKind::question, number, write_question(question));
}

void Inquiries::ask_all(const arena::Question& question,
                        std::function<void(std::vector<arena::Answer>)> then) {
  const std::size_t expected = links_.peers().size();
  if (expected == 0) return then({});
  const auto collect = [answers = std::make_shared<std::vector<arena::Answer>>(), expected,
                        then = std::move(then)](arena::Answer answer) {
    answers->push_back(std::move(answer));
    if (answers->size() == expected) then(std::move(*answers));
  };
  for (const NodeId peer : links_.peers()) ask(peer, question, collect);
}

void Inquiries::on_frame(arena::Arena& arena, NodeId peer, const Frame& frame) {
  const ClientId number = frame.ids.front();
  if (frame.kind == FrameKind::question) {
    const auto question = read_question(frame.payload);
    return send_answer(peer, number, question ? arena.answer(*question) : no_answer());
  }
  const auto open = open_.find({peer, number});
  if (open == open_.end()) return;
  arena::Answer answer = read_answer(frame.payload).value_or(no_answer());
  std::ranges::move(answer.lines, std::back_inserter(open->second.lines));
  if (frame.kind == FrameKind::lines) return;

  Open answered = std::move(open_.extract(open).mapped());
  answered.then({std::move(answer.message), std::move(answered.lines)});
}

void Inquiries::send_answer(NodeId peer, ClientId number, arena::Answer answer) {
  for (std::span rest{answer.lines}; !rest.empty();) {
    const auto some = rest.first(std::min(rest.size(), lines_a_frame));
    links_.send(peer, FrameKind::lines, number,
                write_answer({.lines = {some.begin(), some.end()}}));
    rest = rest.subspan(some.size());
  }
  links_.send(peer, FrameKind::answer, number, write_answer({std::move(answer.message)}));
}

void Inquiries::on_break(NodeId peer) {
  std::vector<std::function<void(arena::Answer)>> unanswered;
  std::erase_if(open_, [&](const auto& entry) {
    if (entry.first.first == peer) unanswered.push_back(entry.second.then);
    return entry.first.first == peer;
  });
  for (const auto& then : unanswered) then(no_answer());
}

}  // namespace tilerace::cluster
