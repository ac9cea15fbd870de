#include "Support/JsonOutline.h"

namespace ambit {
namespace {

/// If `text`, which is made from the file, is malformed, so is the file, which tells where.
std::optional<llvm::json::Value> parseExtract(Diagnostics &diags, FileId file,
                                              llvm::StringRef text) {
  std::optional<llvm::json::Value> value = llvm::expectedToOptional(llvm::json::parse(text));
  if (!value)
    parseJson(diags, file);
  return value;
}

} // namespace

bool forEachJsonValue(const Sources &sources, Location range,
                      llvm::function_ref<void(JsonPath, Location)> visit) {
  std::string_view text = sources.text(range);
  llvm::SmallVector<JsonStep, 8> path;
  llvm::SmallVector<uint32_t, 8> starts;
  for (uint32_t at = 0; at < text.size(); ++at) {
    auto visitFrom = [&](uint32_t start) {
      visit(path, {range.file, range.offset + start, at + 1 - start});
    };
    if (text[at] == '"') {
      uint32_t start = at++;
      for (; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\';
      if (at >= text.size())
        return false;
      size_t next = text.find_first_not_of(" \t\r\n", at + 1);
      if (next != std::string_view::npos && text[next] == ':' && !path.empty())
        path.back().key = text.substr(start + 1, at - start - 1);
      else
        visitFrom(start);
    } else if (text[at] == '[' || text[at] == '{') {
      if (path.size() == MaxJsonDepth)
        return false;
      path.emplace_back();
      starts.push_back(at);
    } else if (text[at] == ']' || text[at] == '}') {
      if (path.empty())
        return false;
      path.pop_back();
      visitFrom(starts.pop_back_val());
    } else if (text[at] == ',' && !path.empty()) {
      ++path.back().index;
    }
  }
  return path.empty();
}

std::optional<llvm::json::Value>
parseJsonOutline(Diagnostics &diags, FileId file,
                 llvm::function_ref<bool(JsonPath, Location)> cutsOut) {
  std::string_view text = diags.sources.text(file);
  std::string rest;
  size_t copied = 0;
  auto visit = [&](JsonPath path, Location value) {
    if (!cutsOut(path, value))
      return;
    rest.append(text.substr(copied, value.offset - copied)).append("{}");
    copied = value.offset + value.length;
  };
  if (!forEachJsonValue(diags.sources, diags.sources.locate(file, text), visit))
    return parseJson(diags, file);
  return parseExtract(diags, file, rest.append(text.substr(copied)));
}

std::optional<llvm::json::Value> parseJsonPart(Diagnostics &diags, Location part) {
  return parseExtract(diags, part.file, diags.sources.text(part));
}

} // namespace ambit
