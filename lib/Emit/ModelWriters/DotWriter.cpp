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

class ChartDrawing {
public:
  ChartDrawing(const Model &model, llvm::raw_ostream &out)
      : model(model), printer(model), out(out), captions(model.states.size()) {}

  void draw() {
    out << "  compound=true;\n  node [shape=box, style=rounded];\n";
    writeCaptions();
    print(out, "  label={};\n  labelloc=t;\n", dotLabel(captions[RootState]));
    drawChildren(RootState, 2);
    for (StateId id : model.states.ids())
      for (StateId target : model[id].initial)
        drawEdge(id, target, actionText(" / ", model[id].initialAction), /*isInitial=*/true);
    for (TransitionId id : model.transitions.ids())
      for (StateId target : model[id].targets)
        drawEdge(model[id].source, target, printer.label(id), /*isInitial=*/false);
  }

private:
  std::string actionText(llvm::StringRef prefix, const Block &block) const {
    std::string text;
    for (StmtId stmt : block)
      text += (text.empty() ? prefix.str() : "; ") + printer.text(stmt);
    return text;
  }

  void writeCaptions() {
    for (StateId id : model.states.ids()) {
      const State &state = model[id];
      captions[id] = (id == RootState ? model.name : state.name) +
                     actionText("\nentry / ", state.entry) + actionText("\nexit / ", state.exit);
      for (EventId event : state.deferred)
        captions[id] += "\ndefer " + printer.text(event);
    }
    for (TransitionId id : model.transitions.ids())
      if (model[id].targets.empty())
        captions[model[id].source] += "\n" + printer.label(id);
  }

  /// An edge cannot end on a cluster, so each has a node of its own: its initial dot.
  void drawChildren(StateId parent, unsigned indent) {
    print(out.indent(indent), "s{} [shape=point{}];\n", parent.index,
          model[parent].initial.empty() ? ", style=invis" : "");
    for (StateId id : model[parent].children) {
      const State &state = model[id];
      if (state.isHistory()) {
        print(out.indent(indent), "s{} [shape=circle, label=\"H{}\"];\n", id.index,
              state.kind == StateKind::DeepHistory ? "*" : "");
      } else if (state.children.empty()) {
        print(out.indent(indent), "s{} [label={}{}];\n", id.index, dotLabel(captions[id]),
              state.kind == StateKind::Final ? ", peripheries=2" : "");
      } else {
        print(out.indent(indent), "subgraph cluster{} {{\n", id.index);
        print(out.indent(indent + 2), "label={}; style={};\n", dotLabel(captions[id]),
              model[parent].kind == StateKind::Parallel ? "dashed" : "rounded");
        drawChildren(id, indent + 2);
        out.indent(indent) << "}\n";
      }
    }
  }

  void drawEdge(StateId from, StateId to, llvm::StringRef label, bool isInitial) {
    auto clips = [&](StateId cluster, StateId other) {
      return !model[cluster].children.empty() && cluster != other &&
             !isInside(model, other, cluster);
    };
    print(out, "  s{} -> s{} [label={}", from.index, to.index, dotLabel(label));
    if (!isInitial && clips(from, to))
      print(out, ", ltail=cluster{}", from.index);
    if (clips(to, from))
      print(out, ", lhead=cluster{}", to.index);
    out << "];\n";
  }

  const Model &model;
  Printer printer;
  llvm::raw_ostream &out;
  IdVector<StateId, std::string> captions;
};

} // namespace

void writeModelAsDot(Diagnostics & /*diags*/, const Model &model, llvm::raw_ostream &out) {
  print(out, "digraph {} {{\n", dotString(model.name));
  if (model.notation == Notation::Lts)
    drawLts(model, out);
  else
    ChartDrawing(model, out).draw();
  out << "}\n";
}

} // namespace ambit
