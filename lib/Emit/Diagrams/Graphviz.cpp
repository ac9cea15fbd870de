#include "Emit/Diagrams/Graphviz.h"

#include "Support/Diagnostics.h"
#include "Support/Xml.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Signals.h>

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind CannotDraw{"cannot-draw"};
}

namespace {

llvm::Expected<std::string> runDot(llvm::StringRef dot, llvm::StringRef direction) {
  constexpr unsigned MaxLayoutSeconds = 30;
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("dot");
  if (!program)
    return llvm::createStringError("Graphviz's program 'dot' is not on PATH");
  // For the program's standard input, output and error.
  llvm::SmallString<128> paths[3];
  llvm::FileRemover removers[3];
  for (auto [path, remover] : llvm::zip(paths, removers)) {
    if (std::error_code error = llvm::sys::fs::createTemporaryFile("ambit", "", path))
      return llvm::createStringError("no temporary file: " + error.message());
    remover.setFile(path);
    llvm::sys::RemoveFileOnSignal(path);
  }
  if (llvm::Error error = llvm::writeToOutput(paths[0], [&](llvm::raw_ostream &out) {
        // Graphviz copies labels into the XML as they are.
        out << xmlText(dot);
        return llvm::Error::success();
      }))
    return error;

  std::string problem;
  std::optional<llvm::StringRef> redirects[] = {paths[0], paths[1], paths[2]};
  int status = llvm::sys::ExecuteAndWait(*program, {"dot", "-Tsvg", direction}, std::nullopt,
                                         redirects, MaxLayoutSeconds, 0, &problem);
  auto written = llvm::MemoryBuffer::getFile(paths[status == 0 ? 1 : 2]);
  llvm::StringRef text = written ? (*written)->getBuffer() : "";
  if (status == 0 && text.contains("<svg"))
    return text.str();
  return llvm::createStringError("Graphviz failed: " +
                                 (problem.empty() ? text.split('\n').first : problem));
}

/// How much a drawing must shrink to fit a screen, in an arbitrary unit.
double oversizeOf(llvm::StringRef svg) {
  constexpr double ScreenAspect = 1.6;
  unsigned width = 0, height = 0;
  svg.split(" width=\"").second.consumeInteger(10, width);
  svg.split(" height=\"").second.consumeInteger(10, height);
  return std::max<double>(width, height * ScreenAspect);
}

} // namespace

llvm::Expected<std::string> layOutAsSvg(llvm::StringRef dot) {
  llvm::Expected<std::string> down = runDot(dot, "-Grankdir=TB");
  if (!down)
    return down;
  std::optional<std::string> across = llvm::expectedToOptional(runDot(dot, "-Grankdir=LR"));
  return across && oversizeOf(*across) < oversizeOf(*down) ? *across : *down;
}

void writeAsSvg(Diagnostics &diags, llvm::StringRef dot, llvm::raw_ostream &out) {
  if (llvm::Expected<std::string> svg = layOutAsSvg(dot))
    out << *svg;
  else
    diags.report(diag::CannotDraw, {}, "{}; --format dot writes the drawing without a layout",
                 llvm::toString(svg.takeError()));
}

} // namespace ambit
