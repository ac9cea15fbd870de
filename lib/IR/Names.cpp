#include "IR/Names.h"

#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ambit {
namespace {

/// Leaves out the blocks of spaces, quotes, arrows and symbols that word processors put in.
bool isLetterBeyondAscii(llvm::UTF32 code) {
  return (code >= 0xC0 && code < 0x2000 && code != 0xD7 && code != 0xF7) ||
         (code >= 0x3040 && code < 0xD800);
}

} // namespace

size_t wordLength(llvm::StringRef text) {
  const llvm::UTF8 *end = text.bytes_begin();
  for (const llvm::UTF8 *next = end; next != text.bytes_end(); end = next) {
    llvm::UTF32 code = 0;
    if (llvm::isAlnum(*next) || *next == '_')
      ++next;
    else if (*next < 0x80 ||
             llvm::convertUTF8Sequence(&next, text.bytes_end(), &code, llvm::strictConversion) ||
             !isLetterBeyondAscii(code))
      break;
  }
  return end - text.bytes_begin();
}

bool isIdentifier(llvm::StringRef text) {
  return !text.empty() && !llvm::isDigit(text.front()) && wordLength(text) == text.size();
}

std::string hexadecimal(int64_t number) {
  auto bits = static_cast<uint64_t>(number);
  return fmt::format("{}0x{:X}", number < 0 ? "-" : "", number < 0 ? 0 - bits : bits);
}

Precedence precedence(Operator op) {
  switch (op) {
  case Operator::Negate:
  case Operator::Not:
  case Operator::Complement: return Precedence::Prefix;
  case Operator::Multiply:
  case Operator::Divide:
  case Operator::Remainder: return Precedence::Product;
  case Operator::Add:
  case Operator::Subtract:
  case Operator::Without: return Precedence::Sum;
  case Operator::ShiftLeft:
  case Operator::ShiftRight: return Precedence::Shift;
  case Operator::Less:
  case Operator::LessEqual:
  case Operator::Greater:
  case Operator::GreaterEqual: return Precedence::Relation;
  case Operator::Equal:
  case Operator::NotEqual: return Precedence::Equality;
  case Operator::BitAnd: return Precedence::BitAnd;
  case Operator::BitXor: return Precedence::BitXor;
  case Operator::BitOr: return Precedence::BitOr;
  case Operator::And: return Precedence::And;
  case Operator::Or: return Precedence::Or;
  }
  llvm_unreachable("every operator has a precedence");
}

std::string NamePool::claim(llvm::StringRef wanted) {
  std::string name = wanted.str();
  while (!uses.try_emplace(name, 1).second)
    name = fmt::format("{}_{}", wanted, ++uses[wanted]);
  return name;
}

StateIndex::StateIndex(const Model &model) {
  for (StateId id : model.states.ids()) {
    parents.add(model[id].parent);
    if (id == RootState)
      continue;
    auto &entry = *named.try_emplace(model[id].name).first;
    entry.second.push_back(id);
    children.try_emplace({model[id].parent.index, entry.first()}, id);
  }
}

StateId StateIndex::descend(StateId from, llvm::ArrayRef<llvm::StringRef> path) const {
  for (; from && !path.empty(); path = path.drop_front())
    from = children.lookup({from.index, path.front()});
  return from;
}

std::vector<StateId> StateIndex::endingWith(llvm::ArrayRef<llvm::StringRef> path,
                                            size_t limit) const {
  std::vector<StateId> found;
  // The search starts from the rarest name in the path, since thousands of states may share one.
  llvm::ArrayRef<StateId> rarest;
  size_t levels = 0;
  for (auto [position, name] : llvm::enumerate(path)) {
    auto entry = named.find(name);
    if (entry == named.end())
      return found;
    if (position == 0 || entry->second.size() < rarest.size()) {
      rarest = entry->second;
      levels = position + 1;
    }
  }
  for (StateId anchor : rarest) {
    StateId above = anchor;
    for (size_t level = 0; level < levels && above; ++level)
      above = parents[above];
    if (descend(above, path.take_front(levels)) != anchor)
      continue;
    if (StateId state = descend(anchor, path.drop_front(levels)))
      found.push_back(state);
    if (found.size() == limit)
      break;
  }
  return found;
}

} // namespace ambit
