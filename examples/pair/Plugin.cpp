// For mlir-opt --load-dialect-plugin.
#include "Pair.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" [[gnu::visibility("default")]] mlir::DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "pair", "1",
          [](mlir::DialectRegistry *registry) {
            pair::registerDialects(*registry);
            pair::registerPasses();
          }};
}
