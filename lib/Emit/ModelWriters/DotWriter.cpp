#include "Emit/Diagrams/Graphviz.h"
#include "Emit/Diagrams/ModelDiagram.h"
#include "Emit/ModelWriters/ModelWriters.h"
#include "IR/LtsBuilder.h"
#include "IR/Printer.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

std::string dotString(llvm::StringRef text) {
  std::string quoted = "\"";
  for (char c : text) {
    if (c == '"' || c == '\\' || c == '\n')
      quoted += '\\';
    quoted += c == '\n' ? 'n' : static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return quoted + '"';
}

/// Graphviz expands entities even in a plain label.
std::string dotLabel(llvm::StringRef text) {
  std::string kept;
  for (size_t at = 0; at < text.size(); ++at) {
    llvm::StringRef after = text.drop_front(at + 1);
    bool isEntity =
        text[at] == '&' &&
        after.drop_while([](char c) { return llvm::isAlnum(c) || c == '#'; }).starts_with(";");
    kept += isEntity ? "&amp;" : text.substr(at, 1);
  }
  return dotString(kept);
}

std::string mealyLabel(const Printer &printer, const LtsLabel &label) {
  std::string input = label.trigger ? printer.text(label.trigger) : "";
  std::vector<std::string> outputs;
  for (EventId output : label.outputs)
    outputs.push_back(printer.text(output));
  if (input.find('/') == std::string::npos)
    return dotLabel(input + (outputs.empty() ? "" : " / ") + llvm::join(outputs, ", "));
  // A line break parts the two where a slash cannot.
  std::string html;
  llvm::raw_string_ostream stream(html);
  llvm::printHTMLEscaped(input, stream);
  stream << "<br/>";
  llvm::printHTMLEscaped(llvm::join(outputs, ", "), stream);
  return "<" + html + ">";
}

/// The shape that the DOT reader takes, so that a Mealy machine can be read back.
void drawLts(const Model &model, llvm::raw_ostream &out) {
  Printer printer(model);
  auto node = [&](StateId state) { return dotString(model[state].name); };
  out << "  __start0 [label=\"\", shape=none];\n";
  for (StateId state : model[RootState].children)
    print(out, "  {}{};\n", node(state),
          model[state].kind == StateKind::Final ? " [shape=doublecircle]" : "");
  print(out, "  __start0 -> {};\n", node(model[RootState].initial.front()));
  for (TransitionId id : model.transitions.ids()) {
    LtsLabel label = labelOf(model, model[id]);
    print(out, "  {} -> {} [label={}];\n", node(model[id].source), node(model[id].targets.front()),
          label.style == LabelStyle::Annotated ? dotLabel(printer.label(id))
                                               : mealyLabel(printer, label));
  }
}

} // namespace

void writeModelAsDot(Diagnostics & /*diags*/, const Model &model, llvm::raw_ostream &out) {
  if (model.notation != Notation::Lts) {
    out << drawModel(model, {}, DiagramUse::Alone).graphs.front();
    return;
  }
  print(out, "digraph {} {{\n", dotString(model.name));
  drawLts(model, out);
  out << "}\n";
}

void writeModelAsSvg(Diagnostics &diags, const Model &model, llvm::raw_ostream &out) {
  constexpr DiagramLimits Limits{.boxes = 150, .arrows = 200};
  writeAsSvg(diags, drawModel(model, Limits, DiagramUse::Alone).graphs.front(), out);
}

} // namespace ambit
