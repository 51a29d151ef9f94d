#include "semantics/world/Narrowing.h"

#include "semantics/world/Target.h"
#include "llvm/Support/ErrorHandling.h"

namespace plumb::semantics {

llvm::StringRef nameOf(Narrowing narrowing) {
  switch (narrowing) {
  case Narrowing::Sizes:
    return "dynamic sizes, strides or offsets were sampled";
  case Narrowing::Elements:
    return "the elements of a large tensor were sampled";
  case Narrowing::Vscale:
    return "vscale was sampled";
  case Narrowing::Undef:
    return "undef or unwritten memory was sampled";
  case Narrowing::Addresses:
    return "addresses were sampled";
  case Narrowing::Extents:
    return "the sizes of the objects behind pointers were sampled";
  case Narrowing::Alignment:
    return "an alignment that the input relies on was assumed";
  case Narrowing::Order:
    return "the order of parallel iterations was sampled";
  case Narrowing::Rounding:
    return "the roundings that fastmath, a reduction or a math function allows "
           "were sampled";
  case Narrowing::Picks:
    return "an op's pick among several results was sampled";
  case Narrowing::Overlap:
    return "the ways in which memory may overlap were sampled";
  case Narrowing::Threads:
    return "no other thread was assumed to run";
  case Narrowing::Writable:
    return "memory that only the output writes was assumed to be writable";
  case Narrowing::FirstCall:
    return "a private global was assumed to hold its initial value";
  case Narrowing::FewCalls:
    return "a large function ran on only a few calls";
  case Narrowing::Cycles:
    return "registers were compared over 12 cycles";
  case Narrowing::Folders:
    return "a dialect's folders stood in for the meanings of its ops";
  case Narrowing::Interpreter:
    return "a version ran in your interpreter";
  case Narrowing::UnknownFunction:
    return "an op that did not fold was an unknown function";
  case Narrowing::Tolerance:
    return heldToTolerance;
  case Narrowing::HugeObject:
    return "objects were assumed to have under 2^40 bytes";
  case Narrowing::AffineOverflow:
    return "the output's affine arithmetic was assumed not to overflow";
  case Narrowing::VectorIndices:
    return "the pipeline assumes that vector indices fit in 32 bits";
  case Narrowing::VectorSizes:
    return "the script promises that its vector sizes are large enough";
  case Narrowing::Lowering:
    return "a lowering stood in for the meanings of some ops";
  case Narrowing::TrustedAttribute:
    return "an attribute was trusted, and not checked";
  case Narrowing::CopyForBuffer:
    return "a fresh copy stood for a returned buffer";
  case Narrowing::PartOfBuffer:
    return "a declaration was assumed to use only the view that it gets, and "
           "to keep no pointer";
  case Narrowing::OwnedResult:
    return "a buffer that a declaration returns was assumed to belong to its "
           "caller";
  case Narrowing::Unspecified:
    return "the documentation leaves some calls unspecified";
  case Narrowing::SeveralResults:
    return "on some calls the input allows several results";
  case Narrowing::Steps:
    return "some calls run past the step limit";
  case Narrowing::Depth:
    return "some calls nest past the depth limit";
  case Narrowing::NoSolver:
    return "the solver was not asked";
  case Narrowing::SolverSteps:
    return "the solver reached its limit";
  case Narrowing::Paths:
    return "there are too many paths for the solver";
  case Narrowing::VariableAddress:
    return "the solver cannot follow an address or a size that varies";
  case Narrowing::NotConfirmed:
    return "the solver's counterexample was not confirmed, as happens with "
           "floats and with results that an op may choose";
  }
  llvm_unreachable("each narrowing has a name");
}

} // namespace plumb::semantics
