// The files that a replica has written. They are in its memory, where it can
// read them back and no one else can.
#pragma once

#include <array>
#include <cstdint>

namespace plumb {

/// The filter lets a call through that has this as its sixth argument.
inline constexpr uint32_t fromPrivateFiles = 0x706c6d62;

/// Makes a system call that takes a path, with the private files in front of
/// the real ones. It returns what the kernel would, and is safe in a signal
/// handler.
long callOnPrivateFiles(long call, std::array<long, 5> arguments);

} // namespace plumb
