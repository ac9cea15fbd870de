#include "IR/Operator.h"

#include <iterator>

namespace ambit {

std::string_view spelling(Operator op) {
  constexpr std::string_view Spellings[] = {
      "-", "!", "~", "+",  "-",  "*", "/",  "%", "<<", ">>", "&",
      "|", "^", "-", "==", "!=", "<", "<=", ">", ">=", "&&", "||"};
  static_assert(std::size(Spellings) == static_cast<size_t>(Operator::Or) + 1);
  return Spellings[static_cast<size_t>(op)];
}

} // namespace ambit
