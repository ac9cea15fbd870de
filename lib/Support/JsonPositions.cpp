#include "Support/JsonPositions.h"

namespace ambit {

void forEachJsonValue(const Sources &sources, FileId file,
                      llvm::function_ref<void(llvm::ArrayRef<JsonStep>, Location)> visit) {
  std::string_view text = sources.text(file);
  std::vector<JsonStep> path;
  for (uint32_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      uint32_t start = ++at;
      for (; text[at] != '"'; ++at)
        at += text[at] == '\\';
      size_t next = text.find_first_not_of(" \t\r\n", at + 1);
      if (next != std::string_view::npos && text[next] == ':')
        path.back().key = text.substr(start, at - start);
      else
        visit(path, {file, start, at - start});
    } else if (text[at] == '[' || text[at] == '{') {
      visit(path, {file, at, 1});
      path.emplace_back();
    } else if (text[at] == ']' || text[at] == '}') {
      path.pop_back();
    } else if (text[at] == ',') {
      ++path.back().index;
    }
  }
}

} // namespace ambit
