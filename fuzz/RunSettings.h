// How a run treats its cases.
#pragma once

#include "fuzz/findings/KnownList.h"

namespace plumb {

/// A hang that is on record is not worth the whole time-out.
inline constexpr double secondsForKnownHang = 1;

struct RunSettings {
  std::vector<Driver> drivers;
  unsigned jobs = 1;
  double timeout = 10;
  /// No case starts after so many seconds.
  std::optional<double> duration = {};
  std::string outDir = {};
  KnownList known = {};
  /// Hold each case to its recorded outcome.
  bool replay = false;
  Way way = Way::Preloaded;
  /// This run takes the cases whose index leaves `shard` over `shards`.
  uint64_t shard = 0, shards = 1;
  bool reducesKnown = true;

  /// What a corpus entry records for a driver, if that counts in this run.
  llvm::StringRef expectationFor(const Case &testCase, Driver driver) const {
    auto found = testCase.expected.find(driver);
    return !replay || found == testCase.expected.end() ? llvm::StringRef()
                                                       : found->second;
  }
};

} // namespace plumb
