// How the processes of a watched command find their supervisor.
//
// LD_PRELOAD names the shim in the folder of the session, since lit passes on
// no variable of ours. This file needs no library, and neither does the shim.
#pragma once

namespace plumb::session {

/// Links in that folder. The engine's is there only if it is to be used.
inline constexpr const char *shim = "libplumb-watch.so",
                            *probe = "libplumb-probe.so",
                            *engine = "libplumb-engine.so";
/// A process connects to this for each pipeline that it is about to run.
inline constexpr const char *socket = "socket";
/// The shim adds a line to this for each process with an MLIR that the probe
/// did not get in front of: the program, a tab, and that library.
inline constexpr const char *missed = "missed";

/// A replica gives its process this name.
inline constexpr const char *replicaName = "plumb-replica";

/// What the shim exports, under the name `symbol`.
struct Membership {
  /// With a slash at its end.
  char folder[128];
  bool hasPreloadedProbe;
};
inline constexpr const char *symbol = "plumbSession";

} // namespace plumb::session
