#include "fuzz/protocol/Channel.h"

#include "fuzz/protocol/Wire.h"
#include "llvm/Support/Errno.h"

#include <cstring>
#include <sys/socket.h>

namespace plumb {

template <typename Message>
bool send(int fd, const Message &message) {
  // Its length comes first.
  std::string frame(sizeof(uint64_t), '\0');
  if constexpr (std::same_as<Message, std::string>)
    frame += message;
  else
    wire::write(message, frame);
  uint64_t size = frame.size() - sizeof size;
  std::memcpy(frame.data(), &size, sizeof size);
  for (llvm::StringRef rest = frame; !rest.empty();) {
    ssize_t sent = llvm::sys::RetryAfterSignal(-1, ::send, fd, rest.data(),
                                               rest.size(), MSG_NOSIGNAL);
    if (sent < 0)
      return false;
    rest = rest.drop_front(sent);
  }
  return true;
}

static bool receiveBytes(int fd, char *data, size_t size) {
  while (size > 0) {
    ssize_t got = llvm::sys::RetryAfterSignal(-1, ::recv, fd, data, size, 0);
    if (got <= 0)
      return false;
    data += got;
    size -= got;
  }
  return true;
}

template <typename Message>
static std::optional<Message> decode(llvm::StringRef bytes) {
  std::optional<Message> message(std::in_place);
  wire::Reader reader(bytes);
  reader.read(*message);
  if (!reader.isComplete())
    message.reset();
  return message;
}

template <typename Message>
std::optional<Message> receive(int fd) {
  uint64_t size = 0;
  // A tool may write something of its own to the descriptor.
  if (!receiveBytes(fd, reinterpret_cast<char *>(&size), sizeof size) ||
      size > UINT32_MAX)
    return std::nullopt;
  std::string bytes(size, '\0');
  if (!receiveBytes(fd, bytes.data(), size))
    return std::nullopt;
  if constexpr (std::same_as<Message, std::string>)
    return bytes;
  else
    return decode<Message>(bytes);
}

template bool send(int, const std::string &);
template bool send(int, const Greeting &);
template bool send(int, const TimedRequest &);
template bool send(int, const Reply &);
template std::optional<std::string> receive(int);
template std::optional<Greeting> receive(int);
template std::optional<TimedRequest> receive(int);
template std::optional<Reply> receive(int);

std::string encode(const Salvage &salvage) {
  std::string bytes;
  wire::write(salvage, bytes);
  return bytes;
}

Salvage decodeSalvage(llvm::StringRef bytes) {
  return decode<Salvage>(bytes).value_or(Salvage());
}

} // namespace plumb
