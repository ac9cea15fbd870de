#include "Import/Diagram/Diagram.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::diagram {
namespace {

llvm::StringRef takeLine(llvm::StringRef &rest) {
  llvm::StringRef line = rest.take_until([](char c) { return c == '\n' || c == '\r'; });
  rest = rest.substr(line.size() + 1);
  return line.trim();
}

llvm::StringRef between(llvm::StringRef from, llvm::StringRef to) {
  return from.take_front(to.data() - from.data());
}

class DiagramFinder {
public:
  DiagramFinder(const Sources &sources, FileId file) : sources(sources), file(file) {}

  void inPlantUml(llvm::StringRef text, bool mustShowStates) {
    if (!text.contains("@startuml"))
      return addPlantUml("", llvm::StringRef(text).ltrim().take_front(), text, mustShowStates);
    while (!text.empty()) {
      llvm::StringRef header = takeLine(text), name = header;
      if (!name.consume_front("@startuml"))
        continue;
      if (name.consume_front("(id="))
        name = name.split(')').first;
      llvm::StringRef body = text.split("@enduml").first;
      addPlantUml(name.trim(" \t\""), header, body, mustShowStates);
      text = text.drop_front(body.size());
    }
  }

  void inMermaid(llvm::StringRef text) {
    std::string name;
    bool inFrontMatter = false, inDirective = false;
    while (!text.empty()) {
      llvm::StringRef line = takeLine(text);
      if (line == "---") {
        inFrontMatter = !inFrontMatter;
      } else if (inFrontMatter) {
        if (line.consume_front("title:"))
          name = line.trim(" \t\"'");
      } else if (inDirective || line.starts_with("%%{")) {
        inDirective = !line.contains("}%%");
      } else if (line.starts_with_insensitive("stateDiagram")) {
        llvm::StringRef word = line.take_until(llvm::isSpace);
        return found.push_back(
            {Language::Mermaid, name, locate(word),
             locate({word.end(), static_cast<size_t>(text.end() - word.end())})});
      } else if (!line.empty() && !line.starts_with("%%")) {
        return;
      }
    }
  }

  void inMarkdown(llvm::StringRef text) {
    while (!text.empty()) {
      llvm::StringRef line = takeLine(text);
      llvm::StringRef fence =
          line.take_while([](char c) { return c == '`' || c == '~' || c == ':'; });
      std::string info =
          line.drop_front(fence.size()).ltrim(" {.").take_while(llvm::isAlpha).lower();
      if (fence.size() < 3 || (fence.front() == ':' && info != "mermaid"))
        continue;
      llvm::StringRef block = text, end = text;
      while (!text.empty() && !takeLine(text).starts_with(fence))
        end = text;
      if (info == "mermaid")
        inMermaid(between(block, end));
      else if (info == "plantuml" || info == "puml" || block.ltrim().starts_with("@startuml"))
        inPlantUml(between(block, end), /*mustShowStates=*/true);
    }
  }

  std::vector<Source> found;

private:
  Location locate(llvm::StringRef part) const { return sources.locate(file, part); }

  /// `A -> B : go` alone is a sequence diagram, as PlantUML reads it.
  void addPlantUml(llvm::StringRef name, llvm::StringRef header, llvm::StringRef body,
                   bool mustShowStates) {
    bool showsStates = body.contains("[*]");
    for (llvm::StringRef rest = body; !rest.empty() && !showsStates;)
      showsStates = takeLine(rest).starts_with_insensitive("state ");
    if (showsStates || !mustShowStates)
      found.push_back({Language::PlantUml, name.str(), locate(header), locate(body)});
  }

  const Sources &sources;
  FileId file;
};

} // namespace

std::vector<Source> findDiagrams(Diagnostics &diags, FileId file,
                                 std::optional<Language> language) {
  DiagramFinder finder(diags.sources, file);
  llvm::StringRef text = diags.sources.text(file);
  if (!language)
    finder.inMarkdown(text);
  else if (language == Language::Mermaid)
    finder.inMermaid(text);
  else
    finder.inPlantUml(text, /*mustShowStates=*/text.count("@startuml") > 1);
  return finder.found;
}

} // namespace ambit::diagram
