#include "fuzz/supervisor/tool/VerdictCache.h"

#include "fuzz/protocol/Messages.h"
#include "fuzz/protocol/Wire.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

static std::string hashOf(StringRef bytes) {
  llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return formatv("{0:x-16}{1:x-16}", hash.high64, hash.low64);
}

static std::string keyOf(const CompareRequest &request) {
  std::string bytes;
  wire::write(request, bytes);
  return hashOf(bytes);
}

VerdictCache::VerdictCache(std::string file, ArrayRef<std::string> libraries)
    : path(std::move(file)), identity(protocolName() + LLVM_VERSION_STRING) {
  for (const std::string &library : libraries)
    if (auto code = llvm::MemoryBuffer::getFile(library))
      identity += hashOf((*code)->getBuffer());
  llvm::ErrorOr<std::string> stored = readFile(path);
  auto [check, bytes] = StringRef(stored ? *stored : identity).split('\n');
  if (check != hashOf(identity + hashOf(bytes)))
    return;
  wire::Reader(bytes).read(entries);
  std::erase_if(entries, [](const auto &entry) {
    const std::optional<Verdict> &verdict = entry.second.kept.reply.verdict;
    return verdict && verdict->isViolated();
  });
  for (const Entry &entry : llvm::make_second_range(entries))
    run = std::max(run, entry.run + 1);
}

std::optional<VerdictCache::Kept>
VerdictCache::find(const CompareRequest &request) {
  std::string key = keyOf(request);
  std::scoped_lock lock(mutex);
  auto found = entries.find(key);
  if (found == entries.end())
    return std::nullopt;
  found->second.run = run;
  return found->second.kept;
}

void VerdictCache::add(const CompareRequest &request,
                       const CompareReply &reply) {
  // More than the request may have gone into these.
  if (reply.restsOnTool || reply.error || reply.rejection)
    return;
  Kept kept{reply};
  if (kept.reply.verdict)
    for (const Violation &violation :
         std::exchange(kept.reply.verdict->violations, {}))
      kept.wrong.push_back(std::get<WrongResult>(violation).path);
  std::string key = keyOf(request);
  std::scoped_lock lock(mutex);
  entries.insert_or_assign(key, Entry{run, std::move(kept)});
}

void VerdictCache::save() {
  constexpr size_t mostEntries = 100'000;
  std::scoped_lock lock(mutex);
  if (entries.empty())
    return;
  std::vector<std::pair<uint64_t, std::string>> byAge;
  byAge.reserve(entries.size());
  for (const auto &[key, entry] : entries)
    byAge.emplace_back(entry.run, key);
  llvm::sort(byAge, std::greater());
  for (const auto &[age, key] :
       llvm::drop_begin(byAge, std::min(mostEntries, byAge.size())))
    entries.erase(key);
  std::string bytes;
  wire::write(entries, bytes);
  llvm::consumeError(
      writeFile(path, hashOf(identity + hashOf(bytes)) + "\n" + bytes));
}

} // namespace plumb
