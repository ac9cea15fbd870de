#include "Parse/Format/Spacing.h"

namespace ambit {
namespace {

template <typename... Rule>
bool standsIn(TokenInRule at, Rule... rules) {
  return ((at.context && at.context->getRuleIndex() == rules) || ...);
}

bool startsRule(TokenInRule at) { return at.context && at.context->start == at.token; }

bool clingsToNext(TokenInRule at) {
  llvm::StringRef text = spellingOf(at.token);
  if (text == "{")
    return standsIn(at, Rules::RulePrimary);
  if (text == "++" || text == "--")
    return startsRule(at);
  if (text == "-" || text == "!" || text == "~" || text == "?")
    return !standsIn(at, Rules::RuleExpression);
  return text == "(" || text == "[" || text == "." || text == ".." || text == "@";
}

bool clingsToLast(TokenInRule at, TokenInRule last) {
  llvm::StringRef text = spellingOf(at.token);
  if (text == "}")
    return standsIn(at, Rules::RulePrimary);
  if (text == "++" || text == "--")
    return !startsRule(at);
  if (text == ".")
    return !standsIn(at, Rules::RulePath);
  if (text == "[")
    return !standsIn(at, Rules::RuleGuard, Rules::RuleOccurrence, Rules::RulePrimary);
  // The colon after a transition's name, and not the one before its label.
  if (text == ":" && standsIn(at, Rules::RuleLtsTransition))
    return last.token == at.context->start;
  if (text == ":")
    return !standsIn(at, Rules::RuleExpression, Rules::RulePrimary);
  if (text == "(" && standsIn(at, Rules::RulePrimary, Rules::RuleClause))
    return last.context == at.context && spellingOf(last.token) != "any" &&
           spellingOf(last.token) != "suchthat";
  if (text == "(")
    return !standsIn(at, Rules::RuleStatement, Rules::RuleQuantifier, Rules::RuleDelay);
  return text == ")" || text == "]" || text == "," || text == ";" || text == "..";
}

} // namespace

bool hasSpaceBetween(TokenInRule left, TokenInRule right) {
  llvm::StringRef before = spellingOf(left.token), after = spellingOf(right.token);
  // Joined, `- -x` and `0 .. ...` would be other tokens.
  bool wouldMerge = (before == "-" && after.starts_with("-")) ||
                    (before.ends_with(".") && after.starts_with("."));
  return wouldMerge || !(clingsToNext(left) || clingsToLast(right, left));
}

} // namespace ambit
