#include "Import/Diagram/Diagram.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::diagram {
namespace {

llvm::StringRef takeLine(llvm::StringRef &rest) {
  llvm::StringRef line = rest.take_until([](char c) { return c == '\n' || c == '\r'; });
  rest = rest.substr(line.size() + (rest.substr(line.size()).starts_with("\r\n") ? 2 : 1));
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
            {Language::Mermaid, name, heading, locate(word),
             locate({word.end(), static_cast<size_t>(text.end() - word.end())})});
      } else if (!line.empty() && !line.starts_with("%%")) {
        return;
      }
    }
  }

  void inMarkdown(llvm::StringRef text) {
    for (llvm::StringRef above; !text.empty();) {
      llvm::StringRef line = takeLine(text);
      if (line.starts_with("#") && line.ltrim('#').starts_with(" "))
        heading = line.trim("# \t*`").str();
      else if (line.size() > 2 && (line.ltrim('=').empty() || line.ltrim('-').empty()) &&
               !above.empty() && !above.contains(':')) // A colon shows it to be front matter.
        heading = above.str();
      above = line;
      llvm::StringRef fence =
          line.take_while([](char c) { return c == '`' || c == '~' || c == ':'; });
      std::string info =
          line.drop_front(fence.size()).ltrim(" {.").take_while(llvm::isAlpha).lower();
      if (fence.size() < 3 || (fence.front() == ':' && info != "mermaid"))
        continue;
      above = {};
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
    bool showsStates = body.contains("[*]"), showsOthers = false;
    for (llvm::StringRef rest = body; !rest.empty() && !showsStates;) {
      auto [word, after] = takeLine(rest).split(' ');
      showsStates = word.equals_insensitive("state") && !after.empty();
      showsOthers |=
          llvm::is_contained({"participant", "actor", "class", "usecase", "component"}, word) &&
          after.ltrim().find_first_of(":-<") != 0;
    }
    if (showsStates || !(mustShowStates || showsOthers))
      found.push_back({Language::PlantUml, name.str(), heading, locate(header), locate(body)});
  }

  const Sources &sources;
  FileId file;
  std::string heading;
};

} // namespace

std::vector<Source> findDiagrams(const Sources &sources, FileId file,
                                 std::optional<Language> language) {
  DiagramFinder finder(sources, file);
  llvm::StringRef text = sources.text(file);
  // People save a diagram together with the fence that they copied it in.
  if (!language || text.ltrim().starts_with("```"))
    finder.inMarkdown(text);
  else if (language == Language::Mermaid)
    finder.inMermaid(text);
  else
    finder.inPlantUml(text, /*mustShowStates=*/text.count("@startuml") > 1);
  return finder.found;
}

std::vector<Source> findPlantUmlBlocks(const Sources &sources, FileId file) {
  DiagramFinder finder(sources, file);
  finder.inPlantUml(sources.text(file), /*mustShowStates=*/false);
  return finder.found;
}

} // namespace ambit::diagram
