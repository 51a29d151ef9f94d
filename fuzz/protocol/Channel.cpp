#include "fuzz/protocol/Channel.h"

#include "fuzz/protocol/Wire.h"
#include "llvm/Support/Errno.h"

#include <cstring>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace plumb {

template <typename Message>
bool send(int fd, const Message &message) {
  // A message's length comes first.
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

static int openSocket(const std::string &path,
                      int (*attach)(int, const sockaddr *, socklen_t)) {
  sockaddr_un address{AF_UNIX, {}};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (llvm::sys::RetryAfterSignal(-1, attach, fd,
                                  reinterpret_cast<sockaddr *>(&address),
                                  sizeof address) == 0)
    return fd;
  close(fd);
  return -1;
}

int listenAt(const std::string &path) {
  int fd = openSocket(path, bind);
  return fd >= 0 && listen(fd, SOMAXCONN) == 0 ? fd : -1;
}

int connectTo(const std::string &path) { return openSocket(path, connect); }

std::string encode(const Salvage &salvage) {
  std::string bytes;
  wire::write(salvage, bytes);
  return bytes;
}

Salvage decodeSalvage(llvm::StringRef bytes) {
  return decode<Salvage>(bytes).value_or(Salvage());
}

} // namespace plumb
