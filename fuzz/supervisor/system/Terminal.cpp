#include "fuzz/supervisor/system/Terminal.h"

#include "llvm/Support/ConvertUTF.h"

namespace plumb {

std::string printable(StringRef text) {
  std::string result;
  for (const llvm::UTF8 *at = text.bytes_begin(); at != text.bytes_end();) {
    const llvm::UTF8 *start = at;
    llvm::UTF32 code = 0;
    // A stray byte may be a letter of Latin-1, and part of a path.
    if (llvm::convertUTF8Sequence(&at, text.bytes_end(), &code,
                                  llvm::strictConversion)) {
      at = start;
      code = *at++;
    }
    if ((code < ' ' && code != '\n' && code != '\t') ||
        (code >= 0x7f && code <= 0x9f))
      result += '?';
    else
      result.append(start, at);
  }
  return result;
}

} // namespace plumb
