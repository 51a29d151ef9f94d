// The hooks on each op and block that comes or goes.
#include "probe/hooks/Hooks.h"
#include "probe/hooks/Interpose.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

// Clang inlines Operation::destroy into its callers, but not the destructors.
// GCC calls those directly from within their own file. So each way to them is
// watched, and only the first on a path reports.
template <typename Unit>
static void destroy(void (*next)(Unit *), Unit *unit) {
  [[gnu::tls_model("initial-exec")]] static thread_local Unit *told = nullptr;
  if (HookTarget *target = HookTarget::current(); target && unit != told)
    target->willDestroy(unit);
  llvm::SaveAndRestore outer(told, unit);
  next(unit);
}

PLUMB_INTERPOSE(void, destructOp, PLUMB_OP_DESTRUCTOR, Operation *op) {
  destroy(destructOpNext(), op);
}

PLUMB_INTERPOSE(void, destroyOp, PLUMB_OP_DESTROY, Operation *op) {
  destroy(destroyOpNext(), op);
}

PLUMB_INTERPOSE(void, deleteOp, PLUMB_OP_DELETE, Operation *op) {
  destroy(deleteOpNext(), op);
}

PLUMB_INTERPOSE(void, unlinkAndDestroyOp, PLUMB_OP_ERASE, Operation *op) {
  op->remove();
  destroy(unlinkAndDestroyOpNext(), op);
}

PLUMB_INTERPOSE(void, destructBlock, PLUMB_BLOCK_DESTRUCTOR, Block *block) {
  destroy(destructBlockNext(), block);
}

PLUMB_INTERPOSE(void, unlinkAndDestroyBlock, PLUMB_BLOCK_ERASE, Block *block) {
  block->getParent()->getBlocks().remove(block);
  destructBlock(block);
  ::operator delete(block);
}

// Nothing else shows a driver's own casts, or what is built far from any op
// that a pattern names.
PLUMB_INTERPOSE(void, joinBlock, PLUMB_OP_JOINS_BLOCK, void *list,
                Operation *op) {
  joinBlockNext()(list, op);
  if (HookTarget *target = HookTarget::current())
    target->joined(op);
}

PLUMB_INTERPOSE(void, joinRegion, PLUMB_BLOCK_JOINS_REGION, void *list,
                Block *block) {
  joinRegionNext()(list, block);
  if (HookTarget *target = HookTarget::current())
    target->joined(block);
}

PLUMB_INTERPOSE(Operation *, buildOp, PLUMB_BUILD_OP, OpBuilder *builder,
                const OperationState &state) {
  if (HookTarget *target = HookTarget::current();
      target && builder->getListener())
    target->willBuild(*builder->getListener());
  return buildOpNext()(builder, state);
}

} // namespace plumb
