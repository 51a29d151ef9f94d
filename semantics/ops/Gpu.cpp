// A launch of the gpu dialect is a parallel loop over its blocks and threads,
// in which a race is undefined behaviour. A barrier has no meaning.
#include "semantics/machine/Parameters.h"
#include "semantics/ops/Meanings.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::semantics {

/// A launch has three sizes for its grid, and then three for a block.
static constexpr size_t launchRank = 6;

/// `run` gets the ids of the block and the thread, and then the sizes.
static void launch(Execution &execution,
                   function_ref<void(ArrayRef<Lane>)> run) {
  Machine &machine = execution.machine;
  Lanes sizes =
      execution.lanesOf(execution.op->getOperands().take_front(launchRank));
  for (Lane &size : sizes) {
    size.bits = size.bits.sext(machine.layout.indexWidth);
    // Nothing says what a launch without threads does.
    machine.specifiedIf(slt(size.bits.like(0), machine.defined(size)));
  }
  forEachPoint(machine, Lanes(launchRank, machine.index(0)), sizes,
               Lanes(launchRank, machine.index(1)), Aliasing::Race::Undefined,
               [&](ArrayRef<Lane> ids) {
                 Lanes place(ids);
                 place.append(sizes);
                 llvm::SaveAndRestore<ArrayRef<Lane>> thread(machine.thread,
                                                             place);
                 run(place);
               });
}

static void launchRegion(Execution &execution) {
  Region &body = execution.op->getRegion(0);
  if (execution.op->getNumOperands() != launchRank ||
      body.getNumArguments() != 2 * launchRank)
    return execution.refuse();
  launch(execution,
         [&](ArrayRef<Lane> place) { execution.machine.run(body, place); });
}

static void launchKernel(Execution &execution) {
  Operation *op = execution.op;
  auto kernel =
      dyn_cast_if_present<FunctionOpInterface>(execution.machine.program.lookUp(
          op, op->getAttrOfType<SymbolRefAttr>("kernel")));
  if (!kernel || kernel.isExternal() ||
      op->getNumOperands() != launchRank + kernel.getNumArguments())
    return execution.refuse();
  Lanes arguments = execution.lanesOf(op->getOperands().drop_front(launchRank));
  launch(execution, [&](ArrayRef<Lane>) {
    callFunction(execution.machine, kernel, arguments);
  });
}

/// `first` is where its three dimensions begin in `Machine::thread`.
static void addIndexOp(Table &table, StringRef name, size_t first) {
  auto run = [=](Execution &execution) {
    // Outside of a launch, nothing says which thread runs.
    if (execution.machine.thread.empty())
      return execution.refuse();
    std::string text;
    llvm::raw_string_ostream(text) << execution.op->getAttr("dimension");
    execution.give(execution.machine
                       .thread[first + (text[text.find_last_of("xyz")] - 'x')]);
  };
  table.add(name, run).consuming("dimension").trusting("upper_bound");
}

void addGpuOps(Table &table) {
  table.addPassive("gpu.terminator gpu.return");
  table.addPassive("gpu.func")
      .consuming(
          "sym_name function_type arg_attrs res_attrs workgroup_attributions")
      .trusting("known_block_size known_grid_size known_cluster_size")
      .refusing("workgroup_attrib_attrs private_attrib_attrs");
  // The symbols name the kernel that an outlining is to make.
  table.add("gpu.launch", launchRegion)
      .consuming(
          "module function kernelFunc kernelModule workgroup_attributions");
  table.add("gpu.launch_func", launchKernel).consuming("kernel");
  for (auto [index, name] : llvm::enumerate(std::array{
           "gpu.block_id", "gpu.thread_id", "gpu.grid_dim", "gpu.block_dim"}))
    addIndexOp(table, name, 3 * index);
}

} // namespace plumb::semantics
