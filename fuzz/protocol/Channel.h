// Messages over the socket between a supervisor and its worker.
#pragma once

#include "fuzz/protocol/Messages.h"

namespace plumb {

// For a std::string, a Greeting, a TimedRequest and a Reply. Each fails once
// the other side has gone. A string goes as it is, in every release.
template <typename Message>
bool send(int fd, const Message &message);
template <typename Message>
std::optional<Message> receive(int fd);

/// Each gives -1 if it fails.
int listenAt(const std::string &path);
int connectTo(const std::string &path);

/// What was cut short decodes to nothing.
std::string encode(const Salvage &salvage);
Salvage decodeSalvage(llvm::StringRef bytes);

} // namespace plumb
