// Makes the scenario dialect and its passes a plugin for mlir-opt.
#include "generators/ConvertPass.h"
#include "generators/expansion/ExpandPass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "scn", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<plumb::scn::ScnDialect>();
            mlir::registerPass(plumb::scn::createConvertPass);
            mlir::registerPass(plumb::scn::createExpandPass);
          }};
}
