// Where the machine turns for an op or a type that our own table lacks.
#pragma once

#include "semantics/machine/Meaning.h"
#include "semantics/values/Layout.h"
#include "semantics/world/Inputs.h"

namespace plumb::semantics {

class Machine;
class Program;

/// What would give an op of a team's own a meaning, from the least work to the
/// most that it can do.
enum class Remedy : uint8_t { None, Folders, Plugin, Lowering };

/// Why an op has no meaning.
struct Lack {
  /// It follows the op's name, as in " with lowBit".
  std::string remark = {};
  Remedy remedy = Remedy::None;
};

class ForeignMeanings {
public:
  ForeignMeanings() = default;
  ForeignMeanings(const ForeignMeanings &) = delete;
  virtual ~ForeignMeanings() = default;

  virtual std::optional<Form> formOf(Type type, Layout &layout) = 0;
  /// A meaning for this one op. If there is none, `lack` may say why.
  virtual const Meaning *meaningOf(Operation *op, Program &program,
                                   Lack &lack) = 0;
  /// An argument of a type whose one lane is a token.
  virtual Lane drawToken(Machine &machine, Type type, Key key) = 0;
  virtual std::string spellToken(const Lane &lane) = 0;
};

} // namespace plumb::semantics
