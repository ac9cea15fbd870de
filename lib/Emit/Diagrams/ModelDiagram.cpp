#include "Emit/Diagrams/ModelDiagram.h"

#include "Suite/Wording.h"
#include "Support/Format.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <map>
#include <set>

namespace ambit {
namespace {

constexpr size_t ArrowLabelWidth = 22, RowWidth = 40;
/// Graphviz fails on very large labels.
constexpr size_t MaxLinesAlone = 40, MaxLinesInPage = 3;

/// Breaks at newlines, and at spaces where it can.
std::vector<std::string> wrapped(llvm::StringRef text, size_t width, size_t maxLines) {
  std::vector<std::string> lines;
  while (!(text = text.ltrim(' ')).empty() && lines.size() < maxLines) {
    size_t end = 0;
    for (size_t count = 0; end < text.size() && text[end] != '\n' && count < width; ++count)
      end += llvm::getNumBytesForUTF8(text[end]);
    if (size_t space = text.take_front(end + 1).rfind(' ');
        end < text.size() && text[end] != '\n' && space != llvm::StringRef::npos)
      end = space;
    else if (size_t wordEnd = std::min(text.find_first_of(" \n", end), text.size());
             wordEnd < 2 * width)
      end = wordEnd;
    lines.push_back(text.take_front(end).str());
    text = text.substr(end);
    text.consume_front("\n");
  }
  if (!text.empty())
    lines.back() += " …";
  return lines;
}

Folding foldFor(const Model &model, DiagramLimits limits, DiagramUse use) {
  std::optional<Folding> split =
      use == DiagramUse::InPage ? splitIntoPanels(model, limits) : std::nullopt;
  return split ? std::move(*split) : fold(model, limits);
}

class Drawing {
public:
  Drawing(const Model &model, DiagramLimits limits, DiagramUse use)
      : model(model), wording(model), folding(foldFor(model, limits, use)), use(use), out(dot),
        rows(folding.boxes.size()) {}

  ModelDiagram draw() && {
    diagram.shapeCount = folding.boxes.size();
    diagram.note = folding.note;
    for (BoxId box : folding.boxOf)
      diagram.stateShapes.add(box.index);
    for (BoxId box : folding.boxes.ids())
      addOwnRows(box);
    std::vector<Bundle> arrows = placeTransitions();
    if (use == DiagramUse::Alone && !folding.note.empty())
      rows[BoxId(0)].push_back({folding.note});
    for (panel = 0; panel < folding.panels.size(); ++panel)
      if (bool isLast = panel + 1 == folding.panels.size();
          (isLast && diagram.graphs.empty()) || saysAnything()) {
        drawPanel(arrows);
        diagram.graphs.push_back(std::exchange(dot, {}));
      }
    return std::move(diagram);
  }

private:
  struct Bundle {
    BoxId source;
    /// With none, the bundle is a row of its source.
    std::vector<BoxId> targets;
    TransitionId first;
    size_t count = 0;
    uint32_t shape = 0;
  };
  struct Row {
    std::string text;
    std::optional<uint32_t> shape;
  };

  /// One that only names the panels below it, or a body that does nothing, is left out.
  bool saysAnything() const {
    return llvm::any_of(folding.boxes,
                        [&](const Folding::Box &box) {
                          return box.panel == panel && box.children.empty() &&
                                 (box.parent != BoxId(0) ||
                                  kindOf(box.parent) != StateKind::Parallel);
                        }) ||
           llvm::any_of(model.transitions, [&](const Transition &transition) {
             return folding.boxes[folding.boxOf[transition.source]].panel == panel;
           });
  }

  void drawPanel(llvm::ArrayRef<Bundle> arrows) {
    out << "digraph {\n  graph [compound=true, newrank=true, fontname=Helvetica, fontsize=13, "
           "labelloc=t, "
           "nodesep=0.3, ranksep=0.35];\n"
           "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=13, height=0.4];\n"
           "  edge [fontname=Helvetica, fontsize=11, arrowsize=0.7];\n";
    if (folding.panels.size() > 1)
      print(out, "  id=panel{}; labeljust=l;\n", panel);
    BoxId frame = folding.panels[panel];
    if (panel == 0 && (use == DiagramUse::Alone || !rows[frame].empty()))
      print(out, "  label={};\n", caption(frame));
    panel == 0 ? drawChildren(frame, 2) : drawBox(frame, 2);
    for (BoxId box : folding.boxes.ids())
      if (isCluster(box))
        drawInitialArrows(box);
    for (const Bundle &arrow : arrows) {
      if (folding.boxes[arrow.source].panel != panel)
        continue;
      std::string label = text(arrow);
      for (auto [position, target] : llvm::enumerate(arrow.targets))
        drawArrow(arrow.source, target, /*isInitial=*/false, label,
                  fmt::format("shape{}{}", arrow.shape,
                              position == 0 ? "" : fmt::format("_{}", position)));
    }
    for (BoxId box : std::exchange(elsewhere, {}))
      print(out, "  s{} [id={}, class=elsewhere, style=\"rounded,dotted\", label=<{}>];\n",
            box.index, idOf(box), markup(wording.printer.text(folding.boxes[box].state), RowWidth));
    out << "}\n";
  }

  bool isHere(BoxId box) const {
    return folding.boxes[box].panel == panel || box == folding.panels[panel];
  }
  std::string idOf(BoxId box) const {
    return folding.boxes[box].panel == panel ? fmt::format("shape{}", box.index)
                                             : fmt::format("shape{}_{}", box.index, panel);
  }
  bool isComposite(BoxId box) const { return !folding.boxes[box].children.empty(); }
  /// Whether this panel draws it with its children.
  bool isCluster(BoxId box) const {
    return isComposite(box) && isHere(box) &&
           folding.boxes[folding.boxes[box].children.front()].panel == panel;
  }
  bool isWithin(BoxId box, BoxId outer) const {
    while (box && box != outer)
      box = folding.boxes[box].parent;
    return bool(box);
  }
  /// Each once.
  std::vector<BoxId> boxesOf(llvm::ArrayRef<StateId> states) const {
    std::vector<BoxId> boxes;
    std::set<BoxId> seen;
    for (StateId state : states)
      if (seen.insert(folding.boxOf[state]).second)
        boxes.push_back(folding.boxOf[state]);
    return boxes;
  }
  StateKind kindOf(BoxId box) const {
    return folding.boxes[box].state ? model[folding.boxes[box].state].kind : StateKind::Normal;
  }

  std::string actionText(const Block &block) const {
    return llvm::join(
        llvm::map_range(block, [&](StmtId stmt) { return wording.printer.text(stmt); }), "; ");
  }

  void addOwnRows(BoxId id) {
    const Folding::Box &box = folding.boxes[id];
    diagram.hidesStates |= box.hiddenStates != 0;
    if (box.hiddenStates != 0)
      rows[id].push_back({counted(box.hiddenStates, "state")});
    if (box.parent && isComposite(id) && folding.boxes[box.children.front()].panel != box.panel)
      rows[id].push_back(
          {counted(box.children.size(), kindOf(id) == StateKind::Parallel ? "region" : "state") +
           ", drawn apart"});
    if (!box.state || box.bundles || use == DiagramUse::InPage)
      return;
    const State &state = model[box.state];
    for (auto [name, block] : {std::pair("entry", &state.entry), {"exit", &state.exit}})
      if (!block->empty())
        rows[id].push_back({fmt::format("{} / {}", name, actionText(*block))});
    for (EventId event : state.deferred)
      rows[id].push_back({"defer " + wording.printer.text(event)});
  }

  /// Makes rows of the transitions that stay within their box, and returns the others.
  std::vector<Bundle> placeTransitions() {
    std::vector<Bundle> bundles;
    std::map<std::pair<BoxId, std::vector<BoxId>>, size_t> positions;
    for (TransitionId id : model.transitions.ids()) {
      Bundle own{folding.boxOf[model[id].source], boxesOf(model[id].targets), id};
      bool isShared = folding.boxes[own.source].bundles;
      if (isShared || isComposite(own.source))
        std::erase_if(own.targets, [&](BoxId box) { return isWithin(box, own.source); });
      size_t position =
          isShared ? positions.try_emplace({own.source, own.targets}, bundles.size()).first->second
                   : bundles.size();
      if (position == bundles.size()) {
        own.shape = diagram.shapeCount++;
        bundles.push_back(own);
      }
      ++bundles[position].count;
      diagram.transitionShapes.add(bundles[position].shape);
    }
    std::erase_if(bundles, [&](const Bundle &bundle) {
      if (bundle.targets.empty())
        rows[bundle.source].push_back({text(bundle), bundle.shape});
      return bundle.targets.empty();
    });
    return bundles;
  }

  std::string text(const Bundle &bundle) const {
    if (bundle.count > 1)
      return counted(bundle.count, "transition") + (bundle.targets.empty() ? " within" : "");
    std::string label = use == DiagramUse::InPage ? wording.label(bundle.first)
                                                  : wording.printer.label(bundle.first);
    if (const std::vector<StateId> &from = model[bundle.first].from; from.size() > 1)
      label = fmt::format(
          "from {}: {}",
          llvm::join(
              llvm::map_range(from, [&](StateId id) { return llvm::StringRef(model[id].name); }),
              ", "),
          label);
    if (bundle.targets.empty())
      for (StateId target : model[bundle.first].targets)
        label += " → " + model[target].name;
    return label;
  }

  /// Lines of an HTML label, in which Graphviz still gives a meaning to backslashes.
  std::string markup(llvm::StringRef text, size_t width) const {
    std::string html;
    llvm::raw_string_ostream stream(html);
    for (std::string &line :
         wrapped(text, width, use == DiagramUse::Alone ? MaxLinesAlone : MaxLinesInPage)) {
      std::replace_if(line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
      stream << (html.empty() ? "" : "<br/>");
      llvm::printHTMLEscaped(llvm::join(llvm::split(line, '\\'), "\\\\"), stream);
    }
    return html.empty() ? " " : html;
  }

  std::string caption(BoxId box) const {
    std::string title = markup(folding.boxes[box].title, RowWidth);
    if (rows[box].empty() || folding.boxes[box].panel != panel)
      return "<" + title + ">";
    std::string table = fmt::format(
        R"(<<table border="0" cellspacing="0" cellpadding="2"><tr><td>{}</td></tr>)", title);
    // A cell gets its id in SVG only if it is a link of some kind.
    for (const Row &row : rows[box])
      table += fmt::format(
          R"(<tr><td align="left" balign="left"{}><font point-size="11">{}</font></td></tr>)",
          row.shape && use == DiagramUse::InPage
              ? fmt::format(R"( id="shape{}" target="_self" tooltip="-")", *row.shape)
              : "",
          markup(row.text, RowWidth));
    return table + "</table>>";
  }

  std::vector<BoxId> initialBoxes(BoxId box) const {
    std::vector<BoxId> initial;
    if (StateId state = folding.boxes[box].state)
      initial = boxesOf(model[state].initial);
    std::erase(initial, box);
    return initial;
  }

  /// An edge cannot end on a cluster, so each has a node of its own: its initial dot.
  void drawChildren(BoxId parent, unsigned indent) {
    print(out.indent(indent), "s{} [shape=point, width=0.12, height=0.12, style={}];\n",
          parent.index, initialBoxes(parent).empty() ? "invis" : "filled");
    for (BoxId id : folding.boxes[parent].children)
      if (folding.boxes[id].panel == panel)
        drawBox(id, indent);
  }

  void drawBox(BoxId id, unsigned indent) {
    StateKind kind = kindOf(id);
    StateId state = folding.boxes[id].state;
    if (isCluster(id)) {
      print(out.indent(indent), "subgraph cluster{} {{\n", id.index);
      print(out.indent(indent + 2), "id={}; label={}; margin=14; style=\"rounded{}\";\n", idOf(id),
            caption(id), kindOf(folding.boxes[id].parent) == StateKind::Parallel ? ",dashed" : "");
      drawChildren(id, indent + 2);
      out.indent(indent) << "}\n";
    } else if (kind >= StateKind::ShallowHistory) {
      print(out.indent(indent), "s{0} [id=shape{0}, shape=circle, margin=0, label=\"H{1}\"];\n",
            id.index, kind == StateKind::DeepHistory ? "*" : "");
    } else if (use == DiagramUse::InPage && state && model[state].isUnnamed && rows[id].empty()) {
      print(out.indent(indent),
            "s{0} [id=shape{0}, class=end, shape=doublecircle, width=0.16, height=0.16, "
            "label=\"\"];\n",
            id.index);
    } else {
      print(out.indent(indent), "s{0} [id=shape{0}, label={1}{2}];\n", id.index, caption(id),
            kind == StateKind::Final ? ", peripheries=2" : "");
    }
  }

  void drawInitialArrows(BoxId box) {
    for (BoxId target : initialBoxes(box)) {
      std::string action = actionText(model[folding.boxes[box].state].initialAction);
      drawArrow(box, target, /*isInitial=*/true, action.empty() ? "" : "/ " + action, "");
    }
  }

  void drawArrow(BoxId from, BoxId to, bool isInitial, llvm::StringRef label, llvm::StringRef id) {
    std::vector<std::string> attributes;
    if (!id.empty())
      attributes.push_back("id=" + id.str());
    // The padding keeps the text off its own arrow.
    if (!label.empty())
      attributes.push_back(fmt::format(
          R"(label=<<table border="0" cellpadding="2"><tr><td balign="left">{}</td></tr></table>>)",
          markup(label, ArrowLabelWidth)));
    if (!isHere(to))
      elsewhere.insert(to);
    if (!isInitial && isCluster(from))
      attributes.push_back(fmt::format("ltail=cluster{}", from.index));
    if (isCluster(to) && !isWithin(from, to))
      attributes.push_back(fmt::format("lhead=cluster{}", to.index));
    print(out, "  s{} -> s{} [{}];\n", from.index, to.index, fmt::join(attributes, ", "));
  }

  const Model &model;
  Wording wording;
  Folding folding;
  DiagramUse use;
  ModelDiagram diagram;
  /// The one that is being drawn, and the boxes of others that its arrows lead to.
  size_t panel = 0;
  std::set<BoxId> elsewhere;
  std::string dot;
  llvm::raw_string_ostream out;
  IdVector<BoxId, std::vector<Row>> rows;
};

} // namespace

ModelDiagram drawModel(const Model &model, DiagramLimits limits, DiagramUse use) {
  return Drawing(model, limits, use).draw();
}

} // namespace ambit
