#include "semantics/machine/Conflicts.h"

namespace plumb::semantics {

bool Conflicts::add(Address address, unsigned size, Use use) {
  auto isOther = [&](uint32_t party) {
    return party != 0 && party != use.party;
  };
  bool conflicts = false;
  for (unsigned byte = 0; byte < size; ++byte) {
    Users &users = bytes[{address.object(), address.offset + byte}];
    conflicts |=
        (isOther(users.writer) && !use.isSilent) ||
        (isOther(users.reader) && use.isWrite) ||
        (!use.isAtomic && (isOther(users.atomicWriter) ||
                           (isOther(users.atomicReader) && use.isWrite)));
    uint32_t &own =
        use.isAtomic ? (use.isWrite ? users.atomicWriter : users.atomicReader)
                     : (use.isWrite ? users.writer : users.reader);
    own = isOther(own) ? several : use.party;
  }
  return conflicts;
}

} // namespace plumb::semantics
