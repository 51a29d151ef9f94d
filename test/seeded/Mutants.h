// Included ahead of every file of the engine with the mechanical mutants.
//
// PLUMB_SEEDED_FAULT names the one that is on. If it is the path of a file
// instead, none is, and each sets its byte of that file whenever it would have
// made a difference.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <string_view>
#include <sys/mman.h>

namespace plumb {

inline constexpr std::string_view mutantNames[] = {
#include "engine/MutantNames.inc"
};

inline const char *const chosenMutant = std::getenv("PLUMB_SEEDED_FAULT");

inline const long activeMutant =
    std::ranges::find(mutantNames, chosenMutant ? chosenMutant : "") -
    mutantNames;

inline char *const reachedMutants =
    chosenMutant && chosenMutant[0] == '/'
        ? static_cast<char *>(mmap(nullptr, std::size(mutantNames), PROT_WRITE,
                                   MAP_SHARED, open(chosenMutant, O_RDWR), 0))
        : nullptr;

inline bool mutant(long number) {
  if (reachedMutants)
    reachedMutants[number] = 1;
  return number == activeMutant;
}

inline bool forced(long number, bool value, bool original) {
  return original != value && mutant(number) ? value : original;
}

} // namespace plumb
