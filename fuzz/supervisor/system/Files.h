// Whole files, in and out.
#pragma once

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace plumb {

/// Without the byte-order mark that some editors put in front. A pipe that
/// nothing writes to, and a device, are errors.
llvm::ErrorOr<std::string> readFile(const llvm::Twine &path);

/// How the name of a file ends while it is being written.
inline constexpr llvm::StringLiteral unfinishedSuffix = ".unfinished-";

/// Replaces the file at once, so that a failure loses nothing. "-" is standard
/// output.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef text);
/// The same, and makes the folder if need be.
llvm::Error writeFileInFolder(llvm::StringRef path, llvm::StringRef text);

/// Parsers recurse, and so must not be given more than this.
inline constexpr unsigned deepestNesting = 1000;
/// Where brackets get deeper than that, outside of strings and comments.
std::optional<size_t> findTooDeepBracket(llvm::StringRef text);

/// Of known lists and of states.
inline constexpr int jsonVersion = 1;
/// Reads a JSON object with that "version". `map` takes its other fields.
llvm::Error
readVersionedJson(llvm::StringRef path, llvm::StringRef rootName,
                  llvm::function_ref<bool(llvm::json::ObjectMapper &)> map,
                  llvm::json::Object *whole = nullptr);

} // namespace plumb
