// The names from LLVM that all of the supervisor uses, as mlir/Support/LLVM.h
// has them for MLIR.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace plumb {
using llvm::ArrayRef, llvm::function_ref, llvm::raw_ostream, llvm::StringRef;
using llvm::createFileError, llvm::createStringError, llvm::Error,
    llvm::Expected;
using llvm::formatv;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;
} // namespace plumb
