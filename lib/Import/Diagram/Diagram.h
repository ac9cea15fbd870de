// PlantUML and Mermaid text as a list of statements.
#pragma once

#include "Import/Uml/Chart.h"

namespace ambit::diagram {

enum class Language : uint8_t { PlantUml, Mermaid };

/// One diagram in a file.
struct Source {
  Language language = Language::PlantUml;
  /// Empty if the text gives none.
  std::string name;
  /// The last heading before it, in Markdown.
  std::string heading;
  /// The line that opens it, and those that follow.
  Location header, body;
};

struct Endpoint {
  /// Empty for `[*]`, and for the history of the present state.
  Snippet name;
  bool isTerminal = false;
  /// What a stereotype or `[H]` makes it.
  std::optional<uml::VertexKind> kind;
  /// Stands for the history of `name`.
  bool isHistoryOf = false;
  /// `==name==`, which is a fork, a join or both.
  bool isBar = false;
};

struct Statement {
  enum class Kind : uint8_t { Transition, Mention, Declaration, Separator, Close, OpenFrame };
  Kind kind = Kind::Mention;
  Location location;
  Endpoint subject, target;
  /// The text after the colon, with the notation's escapes undone.
  Snippet label;
  /// The `"text"` of `state "text" as name`.
  std::string caption;
  bool opens = false;
};

/// The state diagrams in a file, or in the fenced blocks of Markdown if `language` is absent.
std::vector<Source> findDiagrams(const Sources &sources, FileId file,
                                 std::optional<Language> language);

/// Each `@startuml` block of a file, whatever it shows. Without one, all of the file.
std::vector<Source> findPlantUmlBlocks(const Sources &sources, FileId file);

std::vector<Statement> parseStatements(Diagnostics &diags, const Source &source);

uml::Chart buildChart(Diagnostics &diags, const Source &source,
                      llvm::ArrayRef<Statement> statements);

/// The text that a label shows.
std::string withoutMarkup(llvm::StringRef text, Language language);

} // namespace ambit::diagram
