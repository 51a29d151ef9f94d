// A launch of the gpu dialect is a parallel loop over its blocks and threads,
// in which a race is undefined behaviour. A barrier orders the threads of a
// block.
#include "semantics/machine/Parameters.h"
#include "semantics/machine/Threads.h"
#include "semantics/ops/Meanings.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::semantics {

/// A launch has three sizes for its grid, and then three for a block.
static constexpr size_t launchRank = 6;

/// Gives each of these memrefs a buffer.
static Lanes allocateAll(Machine &machine, TypeRange types) {
  Lanes lanes;
  for (Type type : types) {
    auto memref = cast<MemRefType>(type);
    machine.specifiedIf(memref.hasStaticShape());
    if (machine.isRunning())
      lanes.append(View(machine, memref, Shape(memref.getShape()))
                       .allocate(Buffer::Stack)
                       .lanes());
  }
  return lanes;
}

/// `run` gets the ids of the block and the thread, the sizes, and then the
/// buffers for the last arguments of `body`. `owner` says how many of those a
/// block shares.
static void launch(Execution &execution, Operation *owner,
                   size_t otherArguments,
                   function_ref<void(ArrayRef<Lane>)> run) {
  Machine &machine = execution.machine;
  Lanes sizes =
      execution.lanesOf(execution.op->getOperands().take_front(launchRank));
  for (Lane &size : sizes) {
    size.bits = size.bits.sext(machine.layout.indexWidth);
    // Nothing says what a launch without threads does.
    machine.specifiedIf(slt(size.bits.like(0), machine.defined(size)));
  }
  SmallVector<Type> buffers(owner->getRegion(0).getArgumentTypes());
  buffers.erase(buffers.begin(), buffers.begin() + otherArguments);
  auto count = owner->getAttrOfType<IntegerAttr>("workgroup_attributions");
  size_t sharedCount = count ? count.getInt() : 0;
  Lanes zeros(3, machine.index(0)), ones(3, machine.index(1));
  ArrayRef<Lane> blockSizes = ArrayRef(sizes).drop_front(3);

  auto runBlock = [&](ArrayRef<Lane> block) {
    Lanes shared =
        allocateAll(machine, ArrayRef(buffers).take_front(sharedCount));
    auto runThread = [&](ArrayRef<Lane> ids) {
      Lanes place(block);
      llvm::append_range(place, llvm::concat<const Lane>(ids, ArrayRef(sizes),
                                                         ArrayRef(shared)));
      place.append(
          allocateAll(machine, ArrayRef(buffers).drop_front(sharedCount)));
      llvm::SaveAndRestore<ArrayRef<Lane>> thread(machine.thread, place);
      if (machine.isRunning())
        run(place);
    };
    // No GPU has more threads in a block, so those cannot wait for each other.
    constexpr int64_t mostThreads = 1024;
    Point extents = machine.tensors.coordinatesOf(blockSizes);
    int64_t threads = countOf(extents).value_or(mostBytes);
    if (machine.bytecode || threads > mostThreads)
      return forEachPoint(machine, zeros, blockSizes, ones,
                          Aliasing::Race::Undefined, runThread);
    Threads::run(machine, threads, [&](size_t number) {
      runThread(
          machine.tensors.lanesOf(delinearize(Term(64, number), extents)));
    });
  };
  forEachPoint(machine, zeros, ArrayRef(sizes).take_front(3), ones,
               Aliasing::Race::Undefined, runBlock);
}

static void launchRegion(Execution &execution) {
  Region &body = execution.op->getRegion(0);
  if (execution.op->getNumOperands() != launchRank)
    return execution.refuse();
  launch(execution, execution.op, 2 * launchRank,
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
  launch(execution, kernel, kernel.getNumArguments(),
         [&](ArrayRef<Lane> place) {
           ArrayRef<Lane> buffers = place.drop_front(2 * launchRank);
           withParameters(execution.machine, kernel, kernel.getArgumentTypes(),
                          {}, arguments, [&](ArrayRef<Lane> given) {
                            return execution.machine.call(
                                kernel,
                                llvm::to_vector_of<Lane>(
                                    llvm::concat<const Lane>(given, buffers)));
                          });
         });
}

/// `first` is where its three dimensions begin in `Machine::thread`.
static void addIndexOp(Table &table, StringRef name, size_t first) {
  auto run = [=](Execution &execution) {
    // Outside of a launch, nothing says which thread runs.
    if (execution.machine.thread.empty())
      return execution.refuse();
    std::string text = llvm::to_string(execution.op->getAttr("dimension"));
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
  table.add("gpu.barrier", [](Execution &execution) {
    if (!execution.machine.threads)
      return execution.refuse();
    execution.machine.threads->wait(execution.op);
  });
  table.add("gpu.launch_func", launchKernel).consuming("kernel");
  for (auto [index, name] : llvm::enumerate(std::array{
           "gpu.block_id", "gpu.thread_id", "gpu.grid_dim", "gpu.block_dim"}))
    addIndexOp(table, name, 3 * index);
}

} // namespace plumb::semantics
