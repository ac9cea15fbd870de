// As much of PlantUML's preprocessor as decides which lines a diagram has. It expands no macro, and
// says so wherever that could matter.
#pragma once

#include "Import/Diagram/DiagramScanner.h"

#include <llvm/ADT/StringSet.h>

namespace ambit::diagram {

class Preprocessor {
public:
  Preprocessor(Diagnostics &diags, DiagramScanner &scanner) : diags(diags), scanner(scanner) {}

  /// Consumes the scanner's next line if it is a directive, a call of a macro, or left out.
  bool consume(llvm::StringRef line);
  /// Reports a statement whose meaning depends on what is not run.
  void vet(const Statement &statement);

private:
  enum class Branch : uint8_t { Taken, Skipped, Undecided, InSkipped };
  struct Conditional {
    Branch branch;
    /// The innermost directive around here that is not run, if there is one.
    Location undecided;
  };

  bool isSkipping() const;
  bool steer(llvm::StringRef word, llvm::StringRef argument, Location at);
  void define(llvm::StringRef word, llvm::StringRef argument, llvm::StringRef line);
  bool draws(llvm::StringRef text) const;
  bool skipCall(llvm::StringRef line);
  void include(llvm::StringRef word, llvm::StringRef argument, Location at);
  void refuse(Location at);

  Diagnostics &diags;
  DiagramScanner &scanner;
  std::vector<Conditional> conditionals;
  /// For each macro and variable, whether it draws states or arrows.
  llvm::StringMap<bool> macros;
  llvm::StringSet<> included, reported;
  unsigned includes = 0;
  bool hasRefused = false;
};

} // namespace ambit::diagram
