// Whole files, in and out.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

namespace plumb {

/// Without the byte-order mark that some editors put in front. A pipe that
/// nothing writes to, and a device, are errors.
llvm::ErrorOr<std::string> readFile(const llvm::Twine &path);

/// How the name of a file ends while it is being written.
inline constexpr llvm::StringLiteral unfinishedSuffix = ".unfinished-";

/// Replaces the file at once, so that a failure loses nothing. "-" is standard
/// output.
Error writeFile(StringRef path, StringRef text);
/// As `writeFile`, but makes the folder if need be.
Error writeFileInFolder(StringRef path, StringRef text);

/// Parsers recurse, and so must not be given more than this.
inline constexpr unsigned deepestNesting = 1000;
/// Where brackets get deeper than that, outside of strings and comments.
std::optional<size_t> findTooDeepBracket(StringRef text);

/// Of known lists and of states.
inline constexpr int jsonVersion = 1;
/// Reads a JSON object with that "version". `map` takes its other fields.
Error readVersionedJson(StringRef path, StringRef rootName,
                        function_ref<bool(json::ObjectMapper &)> map,
                        json::Object *whole = nullptr);

} // namespace plumb
