// Changes that tend to keep a text well formed, and so reach the code behind the parser.
#include "Fuzz.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace ambit::fuzz {
namespace {

constexpr std::string_view EdgeNumbers[] = {"0",          "1",
                                            "-1",         "2",
                                            "64",         "256",
                                            "65536",      "2147483647",
                                            "2147483648", "-2147483648",
                                            "4294967296", "9223372036854775807",
                                            "0.5",        "-9223372036854775808",
                                            "1e308",      "18446744073709551616"};
constexpr std::string_view EdgeWords[] = {"", "_", "é", "a b", "a.b", "\\", "true", "null", "nan"};
constexpr std::string_view Openers = "([{", Closers = ")]}";

class WordMutator {
public:
  WordMutator(llvm::StringRef text, unsigned seed) : text(text), random(seed) {}

  std::string mutate() {
    switch (below(10)) {
    case 0: return replace(run(llvm::isDigit), EdgeNumbers[below(std::size(EdgeNumbers))]);
    case 1: return replace(word(), EdgeWords[below(std::size(EdgeWords))]);
    case 2:
      return withAnother([&] {
        return run([](char c) { return llvm::isPrint(c) && !llvm::isAlnum(c) && c != ' '; })
            .take_front(2);
      });
    case 3: return withAnother([&] { return group(); });
    case 4: return replace(piece(), "");
    case 5: return insertLine();
    case 6: return withAnother([&] { return piece(); });
    case 7: return withAnother([&] { return quoted(); });
    default: return withAnother([&] { return word(); });
    }
  }

private:
  size_t below(size_t bound) { return random() % bound; }
  llvm::StringRef tail() { return text.substr(below(text.size())); }

  llvm::StringRef run(llvm::function_ref<bool(char)> belongs) {
    size_t start = tail().drop_until(belongs).data() - text.data();
    while (start > 0 && belongs(text[start - 1]))
      --start;
    return text.substr(start).take_while(belongs);
  }
  llvm::StringRef word() {
    return run([](char c) { return llvm::isAlnum(c) || c == '_'; });
  }
  llvm::StringRef line() {
    return run([](char c) { return c != '\n'; });
  }
  /// The inside of a string, such as the value of an attribute.
  llvm::StringRef quoted() {
    llvm::StringRef inside = run([](char c) { return c != '"'; });
    bool isOutside = text.take_front(inside.data() - text.data()).count('"') % 2 == 0;
    return isOutside ? text.substr(inside.end() - text.data() + 1).split('"').first : inside;
  }
  /// From a bracket to its partner.
  llvm::StringRef group() {
    llvm::StringRef rest = tail().drop_until([](char c) { return llvm::is_contained(Openers, c); });
    int depth = 0;
    for (auto [position, c] : llvm::enumerate(rest)) {
      depth += llvm::is_contained(Openers, c) - llvm::is_contained(Closers, c);
      if (depth == 0)
        return rest.take_front(position + 1);
    }
    return rest;
  }
  llvm::StringRef piece() {
    switch (below(4)) {
    case 0: return word();
    case 1: return group();
    case 2: return run([](char c) { return !llvm::isSpace(c); });
    default: return line();
    }
  }

  std::string replace(llvm::StringRef part, llvm::StringRef by) const {
    return std::string(text.begin(), part.begin()).append(by).append(part.end(), text.end());
  }
  std::string withAnother(llvm::function_ref<llvm::StringRef()> choose) {
    llvm::StringRef part = choose();
    return replace(part, choose());
  }
  std::string insertLine() {
    std::string copy = line().str() + '\n';
    return replace(line().take_front(0), copy);
  }

  llvm::StringRef text;
  std::minstd_rand random;
};

} // namespace

std::string mutateWords(llvm::StringRef text, unsigned seed) {
  return WordMutator(text, seed).mutate();
}

} // namespace ambit::fuzz
