// A script's names and text.
#include "Import/Script/Script.h"
#include "Support/Format.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

std::string spellOperand(const Script &node) {
  bool isCompound = node.kind == Script::Kind::Binary || node.kind == Script::Kind::Conditional;
  return isCompound ? "(" + node.spelling() + ")" : node.spelling();
}

std::string spellList(llvm::ArrayRef<Script> items) {
  return llvm::join(llvm::map_range(items, std::mem_fn(&Script::spelling)), ", ");
}

std::string spellField(const Script &field) {
  return field.text + ": " + field.parts[0].spelling();
}

} // namespace

std::string Script::dottedName() const {
  if (kind == Kind::Name)
    return text;
  std::string owner = kind == Kind::Member ? parts.front().dottedName() : "";
  return owner.empty() ? "" : owner + "." + text;
}

std::string Script::spelling() const {
  switch (kind) {
  case Kind::Text: return "'" + text + "'";
  case Kind::Unary: return text + (text == "typeof" ? " " : "") + spellOperand(parts[0]);
  case Kind::Binary:
    return fmt::format("{} {} {}", spellOperand(parts[0]), text, spellOperand(parts[1]));
  case Kind::Conditional:
    return fmt::format("{} ? {} : {}", spellOperand(parts[0]), spellOperand(parts[1]),
                       spellOperand(parts[2]));
  case Kind::Index: return fmt::format("{}[{}]", spellOperand(parts[0]), parts[1].spelling());
  case Kind::Member: return spellOperand(parts[0]) + "." + text;
  case Kind::Call:
    return fmt::format("{}({})", spellOperand(parts[0]),
                       spellList(llvm::ArrayRef(parts).drop_front()));
  case Kind::Array: return "[" + spellList(parts) + "]";
  case Kind::Object: return "{" + llvm::join(llvm::map_range(parts, spellField), ", ") + "}";
  default: return text;
  }
}

} // namespace ambit
