#include "Support/Uri.h"

#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

std::string uriOf(llvm::StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (unsigned char c : path)
    uri += llvm::isAlnum(c) || llvm::StringRef("/.-_~").contains(c) ? std::string(1, c)
                                                                    : fmt::format("%{:02X}", c);
  return uri;
}

std::optional<std::string> pathOfUri(llvm::StringRef uri) {
  if (!uri.consume_front_insensitive("file:"))
    return std::nullopt;
  if (uri.consume_front("//"))
    uri.consume_front_insensitive("localhost");
  std::string path;
  for (; !uri.empty(); uri = uri.drop_front()) {
    uint8_t byte = uri.front();
    if (byte == '%' && uri.size() > 2 && llvm::tryGetHexFromNibbles(uri[1], uri[2], byte))
      uri = uri.drop_front(2);
    path += static_cast<char>(byte);
  }
  bool isPath = path.starts_with('/') && path.find('\0') == std::string::npos;
  return isPath ? std::optional(path) : std::nullopt;
}

} // namespace ambit
