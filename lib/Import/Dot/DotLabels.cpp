#include "Import/Dot/DotLabels.h"

#include "Import/Script/Script.h"
#include "Import/Uml/LabelText.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <pugixml.hpp>

namespace ambit::dot {
namespace {

class HtmlLines : public pugi::xml_tree_walker {
public:
  bool for_each(pugi::xml_node &node) override {
    llvm::StringRef tag = node.name();
    if (tag.equals_insensitive("br") || tag.equals_insensitive("td"))
      lines.emplace_back();
    else if (node.type() == pugi::node_pcdata)
      lines.back() += node.value();
    return true;
  }

  std::vector<std::string> lines = {""};
};

/// A plain label has backslash escapes, and entities too.
std::string plainLabelAsHtml(llvm::StringRef label) {
  std::string html;
  for (size_t at = 0; at < label.size(); ++at) {
    bool escapes = label[at] == '\\' && label.substr(at + 1, 1).find_first_of("\\nlr") == 0;
    at += escapes;
    bool breaks = escapes ? label[at] != '\\' : label[at] == '\n';
    html += breaks ? "<br/>" : label[at] == '<' ? "&lt;" : label.substr(at, 1);
  }
  return html;
}

bool isOneWord(llvm::StringRef text) {
  text = text.trim();
  return !text.empty() && !text.contains(' ') && !llvm::StringRef("[(&|").contains(text.front());
}

/// Whether `line` starts a transition of its own, and does not just carry on `before`.
bool startsAnother(llvm::StringRef before, llvm::StringRef line, LabelConventions conventions) {
  llvm::StringRef input = line.split('/').first;
  if (before.contains('/'))
    return line.contains('/') && !input.trim().empty() && !before.ends_with("/");
  return conventions.isTerse && isOneWord(before) && isOneWord(input);
}

/// `a, b` is either of two.
std::vector<llvm::StringRef> alternativesIn(llvm::StringRef input) {
  std::vector<llvm::StringRef> items = splitAtCommas(input.trim().rtrim(','));
  return llvm::all_of(items, isOneWord) ? items : std::vector{input.trim()};
}

} // namespace

std::optional<std::vector<std::string>> linesOf(Diagnostics &diags, const DotGraph::Label &label,
                                                Location at) {
  std::string html = label.isHtml ? label.text : plainLabelAsHtml(label.text);
  pugi::xml_document document;
  pugi::xml_parse_result parsed = document.load_string(
      html.c_str(), pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata);
  if (!parsed) {
    diags.report(diag::Syntax, at, "this HTML label is malformed: {}", parsed.description());
    return std::nullopt;
  }
  HtmlLines walker;
  document.traverse(walker);
  std::vector<std::string> lines;
  for (llvm::StringRef line : walker.lines) {
    // A numeric entity can stand for something that is no character.
    if (!llvm::json::isUTF8(line)) {
      diags.report(diag::NotText, at, "this label is not UTF-8 text");
      return std::nullopt;
    }
    if (!line.trim().empty())
      lines.push_back(line.trim().str());
  }
  return lines;
}

std::vector<Exchange> exchangesOf(llvm::ArrayRef<std::string> lines, bool isHtml,
                                  LabelConventions conventions) {
  std::vector<Exchange> exchanges;
  if (isHtml && conventions.isGenerated && lines.size() > 1) {
    for (llvm::StringRef input : llvm::split(lines.front(), '|'))
      exchanges.push_back({input.trim().str(), llvm::join(lines.drop_front(), " ")});
    return exchanges;
  }
  std::vector<std::string> labels;
  for (const std::string &line : lines)
    if (labels.empty() || startsAnother(labels.back(), line, conventions))
      labels.push_back(line);
    else
      labels.back() += " " + line;
  for (llvm::StringRef label : labels) {
    size_t slash = std::min(
        conventions.isProse ? uml::findActionSlash(label, true) : label.find('/'), label.size());
    llvm::StringRef inputs = label.take_front(slash), output = label.substr(slash + 1);
    for (llvm::StringRef input :
         conventions.isGenerated ? std::vector{inputs.trim()} : alternativesIn(inputs))
      if (!input.empty() || !output.trim().empty())
        exchanges.push_back({input.str(), output.trim().str()});
  }
  return exchanges;
}

std::string fieldAt(llvm::ArrayRef<std::string> lines, llvm::StringRef port) {
  std::string text = llvm::join(lines, " "), mark = "<" + port.split(':').first.str() + ">";
  auto [before, after] = llvm::StringRef(text).split(mark);
  return before.contains('|') ? singleSpaced(after.take_front(after.find_first_of("|{}"))) : "";
}

StateText stateTextOf(llvm::ArrayRef<std::string> lines, bool isRecord) {
  llvm::SmallVector<llvm::StringRef> fields;
  for (llvm::StringRef line : lines)
    llvm::SplitString(line, fields, isRecord ? "|{}" : "");
  for (llvm::StringRef &field : fields)
    field = (isRecord && field.ltrim().starts_with("<") ? field.split('>').second : field).trim();
  llvm::erase(fields, "");

  StateText text;
  for (llvm::StringRef field : llvm::drop_begin(fields, fields.empty() ? 0 : 1)) {
    size_t mark = field.find_first_of("/:");
    std::string word = field.take_front(mark).lower();
    std::erase_if(word, [](char c) { return !llvm::isAlpha(c); });
    llvm::StringRef action = mark == llvm::StringRef::npos ? "" : field.substr(mark + 1).trim();
    if (!action.empty() &&
        llvm::is_contained({"entry", "enter", "onentry", "onenter", "do"}, llvm::StringRef(word)))
      text.entry.push_back(action.str());
    else if (!action.empty() && (word == "exit" || word == "onexit"))
      text.exit.push_back(action.str());
    else if (isRecord && fields.size() == 2 && lines.size() == 1)
      text.mooreOutput = field.str();
    else if (field.find_first_of("/=") != llvm::StringRef::npos || field.contains("()"))
      text.doubtful = field.str();
  }
  if (fields.size() == 1 && isOneWord(fields[0].split('/').first))
    text.mooreOutput = fields[0].split('/').second.trim().str();
  return text;
}

} // namespace ambit::dot
