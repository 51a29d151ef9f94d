#include "fuzz/supervisor/dumps/Dump.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Regex.h"

#include <fstream>

namespace plumb {

/// Releases up to 22 write "CSE Failed (cse)", and later ones "CSEPass Failed:
/// cse{options}".
static std::optional<DumpHeader> readHeader(StringRef line) {
  size_t start = line.find("// -----// IR Dump ");
  if (start == StringRef::npos)
    return std::nullopt;
  StringRef text =
      line.drop_front(start).split("Dump ").second.rsplit(" //----- //").first;
  DumpHeader header;
  header.isAfter = text.consume_front("After ");
  text.consume_front("Before ");
  static const llvm::Regex scope(R"( \('([^']*)' operation(: @(.*))?\)$)");
  if (llvm::SmallVector<StringRef> parts; scope.match(text, &parts)) {
    text = text.drop_back(parts[0].size());
    if (parts[1] != "builtin.module")
      std::tie(header.anchor, header.symbol) =
          std::pair(parts[1].str(), parts[3].trim('"').str());
  }
  auto [name, flag] =
      text.contains(": ") ? text.split(": ") : text.rtrim(')').rsplit(" (");
  header.hasFailed =
      name.consume_back(" Failed") || flag.consume_back(" Failed");
  header.pass = flag.empty() ? name : flag.split('{').first;
  header.options = flag.substr(flag.find('{'));
  return header;
}

namespace {
/// A dump is its header, aliases, one op, more aliases, and any resources.
class LogReader {
public:
  explicit LogReader(function_ref<bool(Dump)> take) : take(take) {}

  Error read(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    unsigned number = 0;
    for (std::string line; goesOn && std::getline(file, line);)
      readLine(StringRef(line).rtrim('\r'), path, ++number);
    if (goesOn && !file.eof())
      return createStringError(path + ": " + llvm::sys::StrError());
    finishDump();
    return Error::success();
  }

  bool goesOn = true;

private:
  enum class Part : uint8_t { Outside, Start, Body, End, Resources };

  void finishDump() {
    dump.isDamaged |= part != Part::End;
    if (std::exchange(part, Part::Outside) != Part::Outside)
      goesOn = goesOn && take(std::move(dump));
    dump = {};
  }

  void readLine(StringRef line, const std::string &path, unsigned number) {
    if (std::optional<DumpHeader> header = readHeader(line)) {
      finishDump();
      dump = std::exchange(next, {});
      dump.header = std::move(*header);
      dump.header.position = {path, number, 1};
      part = Part::Start;
    } else if (belongs(line)) {
      (dump.text += line) += '\n';
    } else if (line.contains("error: ")) {
      next.error = line.split("error: ").second;
    } else {
      next.followsResult |=
          part == Part::Outside &&
          (line == "// -----" || line.starts_with("module ") ||
           line.starts_with("\"builtin.module\"("));
    }
  }

  /// Moves on to the part that the line begins.
  bool belongs(StringRef line) {
    bool isAlias = (line.starts_with("#") || line.starts_with("!")) &&
                   line.contains(" = ");
    switch (part) {
    case Part::Outside:
      return false;
    case Part::Start:
      if (!isAlias && !line.empty())
        part = line.ends_with("{") ? Part::Body : Part::End;
      return true;
    case Part::Body:
      if (line.starts_with("}") && !line.ends_with("{"))
        part = Part::End;
      if (line.empty() || StringRef(" ^}").contains(line.front()))
        return true;
      dump.isDamaged = true;
      return false;
    case Part::End:
      if (line == "{-#")
        part = Part::Resources;
      else if (!line.empty() &&
               !(isAlias && !StringRef(dump.text).ends_with("\n\n")))
        finishDump();
      return part != Part::Outside;
    case Part::Resources:
      if (line == "#-}")
        part = Part::End;
      return true;
    }
    llvm_unreachable("each part has a rule");
  }

  function_ref<bool(Dump)> take;
  Part part = Part::Outside;
  Dump dump, next;
};
} // namespace

/// A file's name begins with the number of the last dump of each op around it,
/// and then its own. So "1_0_cse" comes between "1_inline" and "2_sccp".
static std::vector<uint64_t> turnOf(StringRef path) {
  std::vector<uint64_t> numbers;
  StringRef name = llvm::sys::path::filename(path);
  for (uint64_t number = 0;
       !name.consumeInteger(10, number) && name.consume_front("_");)
    numbers.push_back(number);

  return numbers;
}

Error readDumps(const std::string &path, function_ref<bool(Dump)> take) {
  std::vector<std::pair<std::vector<uint64_t>, std::string>> files;
  std::error_code error;
  if (!fs::is_directory(path))
    files.push_back({{}, path});
  else
    for (fs::recursive_directory_iterator entry(path, error), end;
         !error && entry != end; entry.increment(error))
      if (fs::is_regular_file(entry->path()))
        files.emplace_back(turnOf(entry->path()), entry->path());
  if (error)
    return createFileError(path, error);
  llvm::sort(files);
  LogReader reader(take);
  for (const std::string &file : llvm::make_second_range(files))
    if (Error failure = reader.goesOn ? reader.read(file) : Error::success())
      return failure;
  return Error::success();
}

} // namespace plumb
