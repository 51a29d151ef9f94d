// erase-order: a listener hears of every erased op and block once, in an order
// in which they could have been removed one by one.
#pragma once

#include "properties/listener/Trace.h"

namespace plumb {

/// What every driver promises: each erasure is announced, just once, and inner
/// ones before outer.
Verdict checkErasuresAreAnnounced(const Trace &trace);

/// What a driver promises that erases as it announces: users go before
/// definitions, and otherwise the last op first and blocks in post-order.
Verdict checkErasuresAreOrdered(const Trace &trace);

} // namespace plumb
