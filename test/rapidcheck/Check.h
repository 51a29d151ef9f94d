// Runs a RapidCheck property as a GoogleTest, from a fixed seed.
#pragma once

#include <cstdlib>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace plumb::test {

/// RC_PARAMS, if it is set, chooses another seed or more cases.
template <typename Property>
bool holds(Property property) {
  setenv("RC_PARAMS", "seed=1 max_success=1000", /*replace=*/0);
  return rc::check(property);
}

/// Commands take an index modulo whatever there is, so none needs a
/// precondition.
inline size_t anyIndex() {
  return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, 840));
}

} // namespace plumb::test
