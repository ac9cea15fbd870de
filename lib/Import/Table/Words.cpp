// The words and signs that tables use.
#include "Import/Table/Table.h"

namespace ambit::table {
namespace {

/// In lower case, without spaces or a plural s.
constexpr std::pair<Role, llvm::StringLiteral> Headings[] = {
    {Role::Source, "state currentstate current currstate curstate presentstate source sourcestate "
                   "src from fromstate statefrom startstate startingstate start initialstate "
                   "oldstate previousstate origin statename status currentstatus fromstatus"},
    {Role::Event, "event eventname trigger triggerevent inputevent input stimulus signal message "
                  "command symbol on"},
    {Role::Guard, "guard guardcondition condition cond precondition if"},
    {Role::Action, "action effect output response reaction activity sideeffect do"},
    {Role::Target, "nextstate next newstate target targetstate to tostate stateto destination "
                   "destinationstate dest deststate dst endstate end resultingstate resultstate "
                   "finalstate goto nextstatus newstatus tostatus"},
    {Role::Remark, "id no nr number row comment description note remark rationale"},
};

} // namespace

Role roleOf(llvm::StringRef heading) {
  // "Event / Trigger", "Guard (optional)"
  std::string word = heading.substr(0, heading.find_first_of("/\\([", 1)).lower();
  std::erase_if(word, [](char c) { return !llvm::isAlnum(c); });
  llvm::StringRef singular = word;
  singular.consume_back("s");
  for (auto [role, words] : Headings)
    for (llvm::StringRef known : llvm::split(words, ' '))
      if (known == word || known == singular)
        return role;
  return heading == "#" ? Role::Remark : Role::Unknown;
}

bool isAnyOf(llvm::StringRef text, std::initializer_list<llvm::StringRef> words) {
  return llvm::is_contained(words, text.lower());
}

bool isNothing(llvm::StringRef text) {
  return text.ltrim('-').empty() || isAnyOf(text, {"–", "—", "/", "n/a", "none", "(none)"});
}

bool meansNoState(llvm::StringRef text) {
  return isNothing(text) ||
         isAnyOf(text, {"[*]", "same", "(same)", "stay", "no change", "unchanged"});
}

bool isStateAction(llvm::StringRef text) {
  return isAnyOf(text, {"entry", "on entry", "onentry", "exit", "on exit", "onexit"});
}

bool stripMarks(Snippet &state) {
  llvm::StringRef name = state.text;
  bool isStart = name.consume_front("->") || name.consume_front("→");
  if (name.ltrim().size() > 1)
    name = name.ltrim(" *");
  state = state.slice(name);
  return isStart;
}

} // namespace ambit::table
