#include "fuzz/supervisor/system/Files.h"

#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <sys/param.h>
#include <unistd.h>

namespace plumb {

static llvm::ErrorOr<std::string> readOpenFile(int fd,
                                               const llvm::Twine &path) {
  fs::file_status status;
  if (std::error_code error = fs::status(fd, status))
    return error;
  bool isPipe = status.type() == fs::file_type::fifo_file;
  if (fs::is_other(status) && !isPipe && !fs::equivalent(path, "/dev/null"))
    return std::make_error_code(std::errc::not_supported);
  pollfd writer{fd, POLLIN, 0};
  bool hasSpoken = poll(&writer, 1, /*timeout=*/1000) > 0;
  fcntl(fd, F_SETFL, 0);
  auto buffer = llvm::MemoryBuffer::getOpenFile(fd, path, /*FileSize=*/-1);
  if (!buffer)
    return buffer.getError();
  if (isPipe && !hasSpoken && (*buffer)->getBufferSize() == 0)
    return std::make_error_code(std::errc::no_message_available);
  StringRef text = (*buffer)->getBuffer();
  text.consume_front("\xef\xbb\xbf");
  return text.str();
}

llvm::ErrorOr<std::string> readFile(const llvm::Twine &path) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer, for ever.
  int fd = open(path.str().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0)
    return llvm::errnoAsErrorCode();
  llvm::ErrorOr<std::string> text = readOpenFile(fd, path);
  close(fd);
  return text;
}

static std::error_code writeAndClose(int fd, StringRef text, bool syncs) {
  llvm::raw_fd_ostream os(fd, /*shouldClose=*/true);
  os << text;
  os.flush();
  std::error_code error = os.error();
  if (!error && syncs && fdatasync(fd) != 0)
    error = llvm::errnoAsErrorCode();
  os.clear_error();
  return error;
}

// llvm::writeToOutput would put a file in place that a full disk has cut short.
Error writeFile(StringRef path, StringRef text) {
  if (path == "-") {
    llvm::outs() << text;
    return Error::success();
  }
  int fd = -1;
  std::error_code error;
  // A device or a pipe cannot be replaced.
  if (bool isDevice = false; !fs::is_other(path, isDevice) && isDevice) {
    if (error = fs::openFileForWrite(path, fd); !error)
      error = writeAndClose(fd, text, /*syncs=*/false);
  } else {
    // A link stays a link, even if nothing is at its end yet.
    std::filesystem::path target = path.str();
    for (unsigned links = 0;
         links < MAXSYMLINKS && fs::is_symlink_file(target.string()); ++links)
      target =
          target.parent_path() / std::filesystem::read_symlink(target, error);
    std::string temporary =
        (target.string() + unfinishedSuffix + llvm::Twine(gettid())).str();
    fs::file_status old;
    bool replaces = !fs::status(target.string(), old);
    error = fs::openFileForWrite(temporary, fd, fs::CD_CreateAlways,
                                 fs::OF_None, replaces ? 0600 : 0666);
    if (!error && replaces) {
      // Only root may give a file away.
      std::ignore = fs::changeFileOwnership(fd, old.getUser(), old.getGroup());
      std::ignore = fs::setPermissions(fd, old.permissions());
    }
    if (!error)
      error = writeAndClose(fd, text, /*syncs=*/replaces);
    if (!error)
      error = fs::rename(temporary, target.string());
    if (error)
      unlink(temporary.c_str());
  }
  return error ? createFileError(path, error) : Error::success();
}

Error writeFileInFolder(StringRef path, StringRef text) {
  StringRef folder = llvm::sys::path::parent_path(path);
  if (std::error_code error = fs::create_directories(folder))
    return createFileError(folder, error);
  return writeFile(path, text);
}

std::optional<size_t> findTooDeepBracket(StringRef text) {
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char letter = text[at];
    if (letter == '"') {
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
        at += text[at] == '\\';
    } else if (letter == '/' && text.substr(at).starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (letter == '(' || letter == '[' || letter == '{') {
      if (++depth > deepestNesting)
        return at;
    } else if (letter == ')' || letter == ']' || letter == '}') {
      depth -= depth > 0;
    }
  }
  return std::nullopt;
}

Error readVersionedJson(StringRef path, StringRef rootName,
                        function_ref<bool(json::ObjectMapper &)> map,
                        json::Object *whole) {
  auto fail = [&](Error error) {
    return createFileError(path, std::move(error));
  };
  llvm::ErrorOr<std::string> text = readFile(path);
  if (!text)
    return createFileError(path, text.getError());
  if (findTooDeepBracket(*text))
    return fail(createStringError("it is nested too deeply"));
  Expected<json::Value> value = json::parse(*text);
  if (!value)
    return fail(value.takeError());
  json::Path::Root root(rootName);
  json::ObjectMapper fields(*value, root);
  int version = 0;
  if (!fields || !fields.map("version", version))
    return fail(root.getError());
  if (version != jsonVersion)
    return fail(createStringError("this mlir-plumb reads only version " +
                                  llvm::Twine(jsonVersion)));
  if (whole)
    *whole = *value->getAsObject();
  return map(fields) ? Error::success() : fail(root.getError());
}

} // namespace plumb
