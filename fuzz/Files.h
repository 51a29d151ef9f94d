// Whole files, in and out.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace plumb {

/// Without the byte-order mark that some editors put in front.
inline llvm::ErrorOr<std::string> readFile(const llvm::Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return buffer.getError();
  llvm::StringRef text = (*buffer)->getBuffer();
  text.consume_front("\xef\xbb\xbf");
  return text.str();
}

/// Replaces the file at once, so that a failure loses nothing.
inline llvm::Error writeFile(llvm::StringRef path, llvm::StringRef text) {
  return llvm::writeToOutput(path, [&](llvm::raw_ostream &os) {
    os << text;
    return llvm::Error::success();
  });
}

/// The same, and makes the folder if need be.
inline llvm::Error writeFileInFolder(llvm::StringRef path,
                                     llvm::StringRef text) {
  if (std::error_code error =
          llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)))
    return llvm::errorCodeToError(error);
  return writeFile(path, text);
}

} // namespace plumb
