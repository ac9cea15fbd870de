#include "Optimize/Formats/TestTimes.h"

#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// A test's name as CLASS.NAME, however pytest or PIT spells it.
std::string dottedName(llvm::StringRef name) {
  auto [path, rest] = name.split(".py::");
  if (rest.empty())
    return name.ends_with(")") ? name.rsplit('(').first.str() : name.str();
  llvm::StringRef scopes = rest.take_until([](char c) { return c == '['; });
  return fmt::format("{}.{}{}", llvm::join(llvm::split(path, "/"), "."),
                     llvm::join(llvm::split(scopes, "::"), "."), rest.drop_front(scopes.size()));
}

/// As lcov rewrites the name of a test.
std::string wordCharactersOnly(std::string name) {
  std::replace_if(name.begin(), name.end(), [](char c) { return !llvm::isAlnum(c); }, '_');
  return name;
}

/// `slow`, of `slow(int)[1]`, `slow{int}[1]` or an escaped `slow%5B1%5D`.
llvm::StringRef methodOf(llvm::StringRef name) {
  return name.take_until([](char c) { return llvm::StringRef("({[%").contains(c); });
}

/// From a unique id, such as `[class:p.T]/[test-template:slow(int)]/[test-template-invocation:#1]`.
std::string platformName(llvm::StringRef id) {
  std::string name;
  id.consume_back("]");
  for (llvm::StringRef segment : llvm::split(id, "]/[")) {
    auto [kind, value] = segment.split(':');
    if (kind == "class" || kind == "runner")
      name = value;
    else if (kind == "nested-class")
      name += fmt::format("${}", value);
    else if (value.consume_front("#"))
      name += fmt::format("[{}]", value);
    else if (kind == "test" && !value.contains('('))
      continue; // JUnit 4's set of parameters, which the test's own name repeats.
    else
      name += fmt::format(".{}", methodOf(value));
    if (llvm::StringRef index = value.split('(').first.split("%5B").second; !index.empty())
      name += fmt::format("[{}]", index.take_while(llvm::isDigit));
  }
  return name;
}

} // namespace

void TestTimes::add(llvm::StringRef className, llvm::StringRef name, Cost time) {
  name.consume_back("()");
  std::string qualified = fmt::format("{}.{}", className, name);
  for (const std::string &key : {name.str(), qualified, wordCharactersOnly(qualified)})
    byName[key] = std::max(byName[key], time);

  std::string key;
  auto addTo = [&](llvm::StringRef part) {
    constexpr Cost Ceiling = INT64_MAX / 2;
    Cost &sum = byPlatformName[key += part];
    sum = std::min(sum + time, Ceiling);
  };
  addTo(className);
  addTo(fmt::format(".{}", methodOf(name)));
  // Each index follows a bracket, and so does the type of an array.
  constexpr int MaxIndices = 16;
  llvm::SmallVector<llvm::StringRef> pieces;
  name.split(pieces, '[', MaxIndices);
  for (llvm::StringRef piece : llvm::drop_begin(pieces))
    if (llvm::StringRef index = piece.take_while(llvm::isDigit); !index.empty())
      addTo(fmt::format("[{}]", index));
}

Cost TestTimes::find(llvm::StringRef test) const {
  if (Cost time = byName.lookup(test))
    return time;
  if (test.contains("[engine:"))
    return byPlatformName.lookup(platformName(test.split("]/[").second));
  return byName.lookup(dottedName(test));
}

} // namespace ambit
