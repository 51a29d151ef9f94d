// Parses the command line, and hands over to a command.
#include "tools/CommandLine.h"

#include <csignal>

using namespace plumb;

int main(int argc, char **argv) {
  // A write past the limit then fails, and is reported as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // If this is ignored, as a parent may leave it, a crash looks like a success.
  std::signal(SIGCHLD, SIG_DFL);
  auto [invocation, run, state] = parseCommandLine({argv, argv + argc});
  int status = run ? run(invocation) : exitBadInput;
  if (status == exitBadInput && state != ParsedCommand::None)
    noteFailure(invocation, state == ParsedCommand::Nightly);
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    status = refuse("cannot write to standard output: " + error.message());
    llvm::outs().clear_error();
  }
  // LLVM would end with status 1, which means findings.
  llvm::errs().clear_error();
  return status;
}
