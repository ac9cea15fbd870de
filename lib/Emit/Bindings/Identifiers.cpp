#include "Emit/Bindings/Identifiers.h"

#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ambit {

const llvm::StringLiteral CppWords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue contract_assert decltype default delete do double dynamic_cast else enum "
    "explicit export extern false final float for friend goto if import inline int long module "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq override private "
    "protected public register reinterpret_cast requires return short signed sizeof static "
    "static_assert static_cast std struct switch template this thread_local throw true try typedef "
    "typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq "
    "alloca assert errno howmany i386 isclr isset linux main major minor offsetof roundup "
    "sched_priority setbit clrbit setjmp stderr stdin stdout strdupa strndupa timeradd timerclear "
    "timercmp timerisset timersub unix va_arg va_copy va_end va_start";

namespace {

/// Words of ASCII letters and digits. Any other letter is spelt as its code point, and so is
/// punctuation if there is nothing else.
std::vector<std::string> asciiWords(llvm::StringRef name) {
  bool hasLetters = llvm::any_of(name, [](char c) { return llvm::isAlnum(c) || (c & 0x80); });
  std::vector<std::string> words(1);
  const llvm::UTF8 *at = name.bytes_begin();
  llvm::UTF32 point = 0;
  while (at != name.bytes_end() &&
         llvm::convertUTF8Sequence(&at, name.bytes_end(), &point, llvm::strictConversion) ==
             llvm::conversionOK) {
    if (point >= 0x80 || !hasLetters)
      words.back() += fmt::format("u{:04X}", point);
    else if (llvm::isAlnum(point))
      words.back() += static_cast<char>(point);
    else
      words.emplace_back();
  }
  std::erase(words, "");
  return words;
}

std::string withCapital(std::string word) {
  word.front() = llvm::toUpper(word.front());
  return word;
}

} // namespace

std::string identifierOf(llvm::StringRef name) {
  std::vector<std::string> words = asciiWords(name);
  std::string identifier = llvm::join(words, "_");
  if (identifier.empty() || llvm::isDigit(identifier.front()))
    return "n" + identifier;
  if (llvm::any_of(identifier, llvm::isLower) || llvm::count_if(identifier, llvm::isUpper) == 1)
    return identifier;
  identifier.clear();
  for (llvm::StringRef word : words)
    identifier += withCapital(word.lower());
  return identifier;
}

std::string prefixedIdentifier(llvm::StringRef prefix, llvm::StringRef name) {
  return prefix.str() + capitalisedIdentifier(name);
}

std::string capitalisedIdentifier(llvm::StringRef name) { return withCapital(identifierOf(name)); }

std::string snakeIdentifier(llvm::StringRef name) {
  return llvm::convertToSnakeFromCamelCase(identifierOf(name));
}

IdentifierScope::IdentifierScope(llvm::ArrayRef<llvm::StringRef> reservedWords) {
  for (llvm::StringRef words : reservedWords)
    for (llvm::StringRef word : llvm::split(words, ' '))
      taken.insert(word);
}

bool IdentifierScope::take(llvm::StringRef identifier) {
  for (const IdentifierScope *scope = outer; scope; scope = scope->outer)
    if (scope->taken.contains(identifier))
      return false;
  return taken.insert(identifier).second;
}

std::vector<std::string> IdentifierScope::declare(llvm::ArrayRef<std::string> names,
                                                  llvm::StringRef avoidedWords, Spelling spell) {
  auto claim = [&](llvm::StringRef identifier) {
    return !llvm::is_contained(llvm::split(avoidedWords, ' '), identifier) && take(identifier);
  };
  std::vector<std::string> identifiers(names.size());
  for (auto [name, identifier] : llvm::zip(names, identifiers))
    if (spell(name) == name && claim(name))
      identifier = name;
  llvm::StringMap<unsigned> repeats;
  for (auto [name, identifier] : llvm::zip(names, identifiers)) {
    if (!identifier.empty())
      continue;
    std::string stem = identifier = spell(name);
    while (!claim(identifier)) {
      unsigned repeat = ++repeats[stem];
      identifier = repeat == 1 ? stem + "_" : fmt::format("{}_{}", stem, repeat);
    }
  }
  return identifiers;
}

} // namespace ambit
