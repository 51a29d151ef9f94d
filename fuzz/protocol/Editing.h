// The requests that make other text of a case, and check nothing.
#pragma once

#include "properties/findings/Place.h"

#include <map>
#include <optional>
#include <vector>

namespace plumb {

/// IR, and the name of its file.
struct Input {
  std::string name, text;
  /// It comes from another tool, which is to read the edited text too.
  bool isForeign = false;
};

struct TextReply {
  /// Empty if there is none to give.
  std::string text = {};
  /// The first error of a pipeline that has failed.
  std::string error = {};
};

struct SliceReply {
  /// By the name of the symbol, with their locations.
  std::map<std::string, std::string> texts = {};
};

/// For each of these symbols, gives the input without the functions that it
/// does not use.
struct SliceRequest {
  using Reply = SliceReply;
  Input input;
  /// All that have a body, if it is empty.
  std::vector<std::string> symbols = {};
};

/// Runs the pipeline unwatched.
struct TransformRequest {
  using Reply = TextReply;
  Input input;
  bool isGeneric = false, hasLocations = true;
  /// The passes do not get to see the symbols with these names.
  std::vector<std::string> spared = {};
};

/// Gives a mutant, if that verifies.
struct MutateRequest {
  using Reply = TextReply;
  Input input;
  /// IR to take parts from. It may be empty.
  std::string donor;
  uint64_t seed;
  /// If this is set, it is to bring in no other builtin types, and no unknown
  /// op.
  std::optional<std::vector<std::string>> builtinTypes = {};
  /// If there are any, it is to grow a program from these.
  std::vector<std::string> templates = {};
};

/// See generators/grow/Templates.h.
struct OpTemplate {
  std::string op, text;
  /// For a constant: the text of its type, up to any parameter.
  std::string constantOf = {};
};

struct SeedReply {
  std::vector<OpTemplate> templates = {};
  /// Each symbol with what it uses. There are none if the seed is small.
  std::vector<std::string> pieces = {};
  /// For a foreign seed: all of it, in the form that its mutants will have.
  std::string reprinted = {};
};

/// Takes a seed apart.
struct SeedRequest {
  using Reply = SeedReply;
  Input input;
};

struct TriggersReply {
  std::vector<std::string> found = {};
};

/// Asks which of these the input has. Each is the name of a trigger, of an op
/// or of a type, or has the form `dialect.*`.
struct TriggersRequest {
  using Reply = TriggersReply;
  Input input;
  std::vector<std::string> names;
};

/// Gives a picture in Graphviz's language, with these places marked.
struct DrawRequest {
  using Reply = TextReply;
  Input input;
  std::vector<Position> marks;
};

struct ShrinkReply {
  /// Unset if no edit is left.
  std::optional<std::string> text = {};
  uint64_t edit = 0;
  /// How many ops the case has, after the edit if there was one.
  uint64_t ops = 0;
};

/// Makes the first edit from this one on that gives a smaller valid case.
struct ShrinkRequest {
  using Reply = ShrinkReply;
  Input input;
  uint64_t firstEdit;
};

} // namespace plumb
