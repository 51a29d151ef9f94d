// Makes the scenario dialect and its passes a plugin for mlir-opt.
#include "generators/scenario/Dialect.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "scn", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<plumb::scn::ScnDialect>();
            plumb::scn::registerPasses();
          }};
}
