# These need no MLIR, so that the supervisor can use them too.
plumb_add_part(plumb-findings LLVM
  blame/Blame.cpp
  blame/Diagnosis.cpp
  findings/Diff.cpp
  findings/Verdict.cpp
  findings/Wording.cpp
  runs/Agreement.cpp
  runs/Death.cpp)

plumb_add_part(plumb-checkers MLIR
  contract/Arguments.cpp
  contract/Contract.cpp
  contract/DirectContract.cpp
  contract/LiveErasures.cpp
  contract/Shadow.cpp
  contract/ShadowChecks.cpp
  ir/DanglingUse.cpp
  ir/Digest.cpp
  ir/Dominance.cpp
  ir/Legality.cpp
  ir/Rollback.cpp
  ir/Snapshot.cpp
  ir/ThroughCasts.cpp
  ir/Validity.cpp
  listener/EraseOrder.cpp
  listener/Listener.cpp)

if(PLUMB_MLIR_OPT)
  plumb_add_part(plumb-same-result MLIR results/SameResult.cpp results/Subjects.cpp)
  target_link_libraries(plumb-same-result PUBLIC plumb-semantics)
endif()

plumb_add_part(plumb-oracle MLIR
  plan/Casts.cpp
  plan/Dataflow.cpp
  plan/Model.cpp
  plan/Oracle.cpp
  plan/PlannedOutcome.cpp
  plan/Rules.cpp
  plan/Script.cpp)
add_dependencies(plumb-oracle plumb-scenario)
