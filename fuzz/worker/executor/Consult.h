// How the executor asks the supervisor, which hands the question on.
#pragma once

#include "fuzz/protocol/Channel.h"
#include "fuzz/protocol/Messages.h"

namespace plumb {

template <typename Asked>
typename Asked::Reply consult(const Asked &question) {
  std::optional<Reply> reply = send<Reply>(channelFd, Question(question))
                                   ? receive<Reply>(channelFd)
                                   : std::nullopt;
  if (!reply)
    std::_Exit(EXIT_FAILURE);
  return std::get<typename Asked::Reply>(std::move(*reply));
}

} // namespace plumb
