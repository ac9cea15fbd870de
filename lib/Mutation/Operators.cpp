#include "Mutation/Operators.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

constexpr MutationOperator AllOperators[] = {
#define OPERATOR(function, name, groups, aliases) {mutate::function, name, groups, aliases},
#include "Mutation/Operators.def"
#undef OPERATOR
};

llvm::SmallVector<llvm::StringRef> wordsFor(const MutationOperator &op) {
  llvm::SmallVector<llvm::StringRef> words = {op.name, "all"};
  llvm::SplitString(op.groups, words);
  llvm::SplitString(op.aliases, words);
  return words;
}

} // namespace

std::vector<std::string> operatorWords() {
  std::vector<std::string> words;
  for (const MutationOperator &op : AllOperators)
    for (llvm::StringRef word : wordsFor(op))
      if (!llvm::is_contained(words, word))
        words.push_back(word.str());
  return words;
}

std::vector<const MutationOperator *> operatorsNamed(llvm::ArrayRef<std::string> words,
                                                     const Model &model) {
  std::vector<std::string> wanted = words;
  if (words.empty() && model.notation == Notation::Modules)
    wanted = {"module", "interface", "structure"};
  else if (words.empty())
    wanted = {"fsm", "efsm", "statechart"};
  std::vector<const MutationOperator *> chosen;
  for (const MutationOperator &op : AllOperators)
    if (llvm::any_of(wordsFor(op),
                     [&](llvm::StringRef word) { return llvm::is_contained(wanted, word); }))
      chosen.push_back(&op);
  return chosen;
}

} // namespace ambit
