#include "Support/Json.h"

#include <cmath>

namespace ambit {
namespace {

/// LLVM's parser recurses without a bound, so the depth is measured before it runs.
std::optional<uint32_t> findTooDeep(std::string_view text) {
  unsigned depth = 0;
  bool inString = false;
  for (uint32_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (c == '"')
      inString = !inString;
    else if (inString)
      at += c == '\\';
    else if ((c == '[' || c == '{') && ++depth > MaxJsonDepth)
      return at;
    else if ((c == ']' || c == '}') && depth > 0)
      --depth;
  }
  return std::nullopt;
}

} // namespace

void writeDocument(llvm::raw_ostream &out, llvm::StringRef format,
                   llvm::function_ref<void(llvm::json::OStream &)> members) {
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("format", format);
    json.attribute("version", 1);
    members(json);
  });
  out << '\n';
}

void numberAttribute(llvm::json::OStream &json, llvm::StringRef key, double value) {
  json.attributeBegin(key);
  json.rawValue(std::isfinite(value) ? fmt::format("{}", value) : "null");
  json.attributeEnd();
}

std::optional<llvm::json::Value> parseJson(llvm::StringRef text) {
  if (text.size() > MaxJsonDepth && findTooDeep(text))
    return std::nullopt;
  return llvm::expectedToStdOptional(llvm::json::parse(text));
}

std::optional<llvm::json::Value> parseJson(Diagnostics &diags, FileId file) {
  std::string_view text = diags.sources.text(file);
  if (auto offset = findTooDeep(text)) {
    diags.report(diag::TooLarge, {file, *offset, 1}, "JSON is nested more than {} levels deep",
                 MaxJsonDepth);
    return std::nullopt;
  }
  auto value = llvm::json::parse(text);
  if (value)
    return std::move(*value);
  // The error reads "[line:column, byte=N]: Message", and has no accessors.
  std::string error = llvm::toString(value.takeError());
  auto [position, message] = llvm::StringRef(error).split("]: ");
  uint32_t offset = 0;
  position.rsplit('=').second.getAsInteger(10, offset);
  diags.report(diag::Syntax, {file, offset, 1}, "malformed JSON: {}{}",
               message.take_front().lower(), message.substr(1));
  return std::nullopt;
}

} // namespace ambit
