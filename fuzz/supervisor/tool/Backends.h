// Chooses among the backends.
#pragma once

#include "fuzz/supervisor/tool/BlackBox.h"
#include "fuzz/supervisor/tool/WorkerProcess.h"

namespace plumb {

/// The backend for the way in which the tool is attached.
inline std::unique_ptr<Backend> createBackend(const Tool &tool, Driver driver) {
  if (tool.attachment == Attachment::BlackBox)
    return std::make_unique<BlackBox>(tool);
  return std::make_unique<WorkerProcess>(tool, driver);
}

} // namespace plumb
