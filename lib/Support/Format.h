// Lets fmt print LLVM's strings, and print to LLVM's streams.
#pragma once

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>

// fmt::join has moved there.
#if FMT_VERSION >= 110000
#include <fmt/ranges.h>
#endif

template <>
struct fmt::formatter<llvm::StringRef> : fmt::formatter<fmt::string_view> {
  template <typename Context>
  auto format(llvm::StringRef text, Context &context) const {
    return fmt::formatter<fmt::string_view>::format({text.data(), text.size()}, context);
  }
};

namespace ambit {

template <typename... Args>
void print(llvm::raw_ostream &out, fmt::format_string<Args...> format, Args &&...args) {
  out << fmt::format(format, std::forward<Args>(args)...);
}

} // namespace ambit
