#include "Emit/Diagrams/Graphviz.h"

#include "Support/Diagnostics.h"
#include "Support/Xml.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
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

/// One document that Graphviz has written.
struct Picture {
  llvm::StringRef text;
  unsigned width = 0, height = 0;

  /// How much it must shrink to fit a screen, in an arbitrary unit.
  double oversize() const {
    constexpr double ScreenAspect = 1.6;
    return std::max<double>(width, height * ScreenAspect);
  }
};

std::vector<Picture> picturesIn(llvm::StringRef output) {
  constexpr llvm::StringLiteral End = "</svg>\n";
  std::vector<Picture> pictures;
  for (size_t end = 0; (end = output.find(End)) != llvm::StringRef::npos;) {
    Picture &picture = pictures.emplace_back(Picture{output.take_front(end + End.size())});
    picture.text.split(" width=\"").second.consumeInteger(10, picture.width);
    picture.text.split(" height=\"").second.consumeInteger(10, picture.height);
    output = output.drop_front(picture.text.size());
  }
  return pictures;
}

std::string inRows(llvm::ArrayRef<Picture> pictures) {
  constexpr unsigned RowLength = 1000;
  std::string body;
  unsigned x = 0, y = 0, width = 0, height = 0;
  for (const Picture &picture : pictures) {
    if (x + picture.width > RowLength)
      x = 0, y = height;
    body += fmt::format(
        R"(<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="0 0 {2} {3}">{4})", x, y,
        picture.width, picture.height, picture.text.split("<svg").second.split('>').second);
    x += picture.width;
    width = std::max(width, x);
    height = std::max(height, y + picture.height);
  }
  return fmt::format(R"(<svg width="{0}pt" height="{1}pt" viewBox="0 0 {0} {1}" )"
                     R"(xmlns="http://www.w3.org/2000/svg" )"
                     R"(xmlns:xlink="http://www.w3.org/1999/xlink">{2}</svg>)",
                     width, height, body);
}

} // namespace

llvm::Expected<std::string> layOutAsSvg(llvm::ArrayRef<std::string> graphs) {
  std::string dot = llvm::join(graphs, "");
  llvm::Expected<std::string> down = runDot(dot, "-Grankdir=TB");
  if (!down)
    return down;
  std::string across = llvm::expectedToOptional(runDot(dot, "-Grankdir=LR")).value_or("");
  std::vector<Picture> pictures = picturesIn(*down);
  if (pictures.size() != graphs.size())
    return llvm::createStringError("Graphviz has left a drawing out");
  for (auto [picture, other] : llvm::zip(pictures, picturesIn(across)))
    if (other.oversize() < picture.oversize())
      picture = other;
  return pictures.size() == 1 ? pictures.front().text.str() : inRows(pictures);
}

void writeAsSvg(Diagnostics &diags, llvm::StringRef dot, llvm::raw_ostream &out) {
  if (llvm::Expected<std::string> svg = layOutAsSvg(dot.str()))
    out << *svg;
  else
    diags.report(diag::CannotDraw, {}, "{}; --format dot writes the drawing without a layout",
                 llvm::toString(svg.takeError()));
}

} // namespace ambit
