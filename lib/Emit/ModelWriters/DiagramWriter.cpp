// PlantUML and Mermaid state diagrams.
#include "Emit/ModelWriters/ModelWriters.h"
#include "IR/Passes.h"
#include "IR/Print/CodePrinter.h"
#include "Support/Text.h"

namespace ambit {
namespace {

/// Words that start another kind of line in PlantUML or Mermaid, in any case, or that Mermaid takes
/// for the id of the whole diagram.
constexpr llvm::StringLiteral DiagramKeywords =
    "accdescr acctitle as caption class classdef click default direction end footbox footer frame "
    "header hide href json legend mainframe map minwidth newpage note page remove restore root "
    "rotate scale show skin skinparam skinparamlocked sprite state statediagram style title url";

bool isDiagramKeyword(llvm::StringRef word) {
  return llvm::any_of(llvm::split(DiagramKeywords, ' '),
                      [&](llvm::StringRef keyword) { return word.equals_insensitive(keyword); });
}

/// Mermaid finds `direction LR` anywhere in a line, and also across the end of one.
bool startsWithDirection(llvm::StringRef text) {
  return llvm::is_contained({"tb", "bt", "lr", "rl"}, llvm::StringRef(text.take_front(2).lower()));
}

class DiagramWriter {
public:
  DiagramWriter(Model original, bool isMermaid, llvm::raw_ostream &out)
      : model(folded(std::move(original))), code(model), isMermaid(isMermaid), out(out),
        ids(model.states.size()), arrows(model.states.size()), own(model.states.size()),
        isCrossed(model.states.size()) {
    for (StateId id : model.states.ids())
      if (id != RootState)
        ids[id] = claim(model[id].name);
    for (TransitionId id : model.transitions.ids())
      place(model[id]);
    for (StateId id : model.states.ids())
      noteCrossings(model[id].isHistory() ? model[id].parent : id, id, model[id].initial);
  }

  void write() {
    if (isMermaid)
      print(out, "---\ntitle: {}\n---\nstateDiagram-v2\n", quote(model.name));
    else
      print(out, "@startuml {}\nhide empty description\n", identifierFrom(model.name));
    writeInside(RootState, isMermaid);
    out << (isMermaid ? "" : "@enduml\n");
  }

private:
  struct Arrow {
    StateId source;
    const Transition *transition;
  };

  /// The notations cannot declare constants.
  static Model folded(Model model) {
    foldConstants(model);
    return model;
  }

  std::string claim(llvm::StringRef name) {
    std::string id = identifierFrom(name);
    // For Mermaid's lexer a word ends at a letter that is not ASCII.
    llvm::StringRef word = llvm::StringRef(id).take_while(llvm::isPrint);
    // It calls the `[*]` within a state by these names.
    bool isTerminal = isMermaid && (id.ends_with("_start") || id.ends_with("_end"));
    if (isDiagramKeyword(id) || isTerminal)
      id += "_";
    else if (isMermaid && (isDiagramKeyword(word) || startsWithDirection(id)))
      id = "_" + id;
    return pool.claim(id);
  }

  /// An arrow is written in the innermost state around both of its ends.
  void place(const Transition &transition) {
    std::vector<StateId> sources = {transition.source};
    if (transition.source == RootState)
      sources = model[RootState].children;
    for (StateId source : sources) {
      if (source != transition.source && model[source].kind >= StateKind::Final)
        continue;
      StateId scope = model[source].parent;
      auto isWithin = [&](StateId target) { return isInside(model, target, scope); };
      while (model[scope].kind == StateKind::Parallel ||
             !llvm::all_of(transition.targets, isWithin))
        scope = model[scope].parent;
      if (!transition.targets.empty())
        noteCrossings(scope, source, transition.targets);
      (transition.targets.empty() ? own[source] : arrows[scope]).push_back({source, &transition});
    }
  }

  /// PlantUML lets no arrow cross the border of a region that `--` makes.
  void noteCrossings(StateId scope, StateId source, llvm::ArrayRef<StateId> targets) {
    std::vector<StateId> ends = targets;
    ends.push_back(source);
    for (StateId end : ends)
      while (!isMermaid && end != scope) {
        end = model[end].parent;
        isCrossed[end] |= end != scope && model[end].kind == StateKind::Parallel;
      }
  }

  std::string escaped(llvm::StringRef text) const {
    std::string result;
    for (auto [position, c] : llvm::enumerate(text)) {
      char next = position + 1 < text.size() ? text[position + 1] : ' ';
      bool isMarkup =
          c == '#' || c == ';' || (c == ':' && (next == ':' || position + 1 == text.size())) ||
          ((c == '%' || c == '[') && next == c) ||
          (text.take_front(position + 1).ends_with_insensitive("direction") &&
           llvm::isSpace(next) && startsWithDirection(text.substr(position + 1).ltrim()));
      // Both notations have tags and entities, and a doubled mark before a word starts emphasis.
      bool isStyling =
          (c == '<' && (llvm::isAlpha(next) || llvm::StringRef("/&$:").contains(next))) ||
          (c == '&' && (llvm::isAlpha(next) || next == '#')) ||
          (c == next && llvm::StringRef("*_/-~[").contains(c) &&
           (position == 0 || !llvm::isAlnum(text[position - 1])));
      if (isMermaid && (isMarkup || isStyling))
        result += fmt::format("#{};", static_cast<int>(c));
      else if (!isMermaid &&
               (isStyling || (c == '/' && next == '\'') || (c == '@' && llvm::isAlpha(next))))
        result += fmt::format("&#{};", static_cast<int>(c));
      else
        result += c == '\n' || c == '\r' ? ' ' : c;
    }
    return result;
  }

  /// `raise` takes a word.
  std::string nameOf(EventId id) const {
    return model[id].kind == EventKind::Internal ? identifierFrom(model[id].name) : code.event(id);
  }

  std::string action(const Block &block) const {
    return joined(block, [&](StmtId id) { return statement(id); }, "; ");
  }

  std::string statement(StmtId id) const {
    const Stmt &stmt = model[id];
    if (stmt.kind == StmtKind::If)
      return fmt::format("if ({}) {{ {} }}{}", code.value(stmt.operands[0]), action(stmt.blocks[0]),
                         stmt.blocks[1].empty() ? "" : " else { " + action(stmt.blocks[1]) + " }");
    if (stmt.kind != StmtKind::Emit)
      return code.statement(id, std::nullopt);
    const Event &event = model[stmt.event()];
    std::string arguments = joined(stmt.operands, [&](ExprId each) { return code.value(each); });
    return (event.kind == EventKind::Internal ? "raise " : "") + nameOf(stmt.event()) +
           (arguments.empty() ? "" : "(" + arguments + ")");
  }

  std::string pattern(const EventPattern &pattern) const {
    std::vector<std::string> parameters;
    for (auto [position, parameter] : llvm::enumerate(model[pattern.event].parameters)) {
      VariableId binder = pattern.binders.empty() ? VariableId() : pattern.binders[position];
      bool isNumber = model[parameter.type].kind == TypeKind::Int && !isWide(model, parameter.type);
      parameters.push_back(fmt::format("{}: {}", binder ? model[binder].name : "_" + parameter.name,
                                       isNumber ? "int" : code.type(parameter.type)));
    }
    return nameOf(pattern.event) +
           (parameters.empty() ? "" : "(" + llvm::join(parameters, ", ") + ")");
  }

  std::string label(const Transition &transition) const {
    std::string cause;
    for (const EventPatterns &patterns : transition.trigger) {
      const Event &event = model[patterns.front().event];
      if (event.kind == EventKind::Done && event.state == transition.source &&
          transition.trigger.size() == 1)
        continue;
      std::string text =
          joined(patterns, [&](const EventPattern &each) { return pattern(each); }, " and ");
      cause += (cause.empty() ? "" : ", ") +
               (event.kind == EventKind::Condition ? "[" + text + "]" : text);
    }
    if (transition.delay)
      cause = fmt::format("after({}{})", code.delay(transition.delay),
                          transition.latest ? ".." + code.delay(transition.latest) : "");
    std::vector<std::string> parts = {cause, code.guard(transition),
                                      transition.action.empty() ? ""
                                                                : "/ " + action(transition.action)};
    std::erase(parts, "");
    return llvm::join(parts, " ");
  }

  void line(unsigned depth, const std::string &head, const std::string &text = {}) {
    print(out, "{:{}}{}{}\n", "", 2 * depth, head, text.empty() ? "" : " : " + escaped(text));
  }

  void arrow(unsigned depth, const std::string &from, llvm::ArrayRef<StateId> targets,
             const std::string &text) {
    if (targets.size() == 1)
      return line(depth, from + " --> " + ids[targets.front()], text);
    std::string fork = claim("fork");
    line(depth, "state " + fork + " <<fork>>");
    line(depth, from + " --> " + fork, text);
    for (StateId target : targets)
      line(depth, fork + " --> " + ids[target]);
  }

  std::string startAction(StateId id) const {
    std::vector<std::string> parts;
    for (const Variable &variable : model.variables)
      if (id == RootState && variable.storage == Storage::State && variable.initial)
        parts.push_back(spellCodeName(variable.name) + " = " + code.value(variable.initial));
    parts.push_back(id == RootState ? action(model[id].entry) : "");
    parts.push_back(action(model[id].initialAction));
    std::erase(parts, "");
    return parts.empty() ? "" : "/ " + llvm::join(parts, "; ");
  }

  void writeInside(StateId id, unsigned depth) {
    const State &state = model[id];
    bool isParallel = state.kind == StateKind::Parallel, isFirst = true;
    for (StateId child : state.children) {
      bool isRegion = isParallel && !isCrossed[id] && !model[child].isHistory();
      if (isRegion && !std::exchange(isFirst, false))
        line(depth, "--");
      writeState(child, depth);
      if (isRegion)
        arrow(depth, "[*]", child, "");
    }
    if (!isParallel)
      arrow(depth, "[*]", state.initial, startAction(id));
    for (StateId child : state.children)
      if (model[child].isHistory() && !model[child].initial.empty())
        arrow(depth, ids[child], model[child].initial, startAction(child));
    for (auto [source, transition] : arrows[id])
      arrow(depth, ids[source], transition->targets, label(*transition));
  }

  void writeState(StateId id, unsigned depth) {
    const State &state = model[id];
    bool isDeep = state.kind == StateKind::DeepHistory;
    // Mermaid has neither history nor named final states.
    std::string caption =
        isMermaid && state.isHistory() ? (isDeep ? "H*" : "H") : escaped(state.name);
    std::replace(caption.begin(), caption.end(), '"', '\'');
    bool isEnd = state.kind == StateKind::Final && !isMermaid && state.entry.empty() &&
                 model.notation != Notation::Lts;
    // In Mermaid a description would take the place of the name.
    bool isDescribed =
        isMermaid && state.children.empty() &&
        !(state.entry.empty() && state.exit.empty() && state.deferred.empty() && own[id].empty());
    std::string head = caption == ids[id] && !isDescribed
                           ? ids[id]
                           : fmt::format("\"{}\" as {}", caption, ids[id]);
    if (!isMermaid && (isEnd || state.isHistory()))
      head += isEnd ? " <<end>>" : isDeep ? " <<history*>>" : " <<history>>";
    if (isCrossed[id])
      head += " <<parallel>>";
    bool isBare = isMermaid && head == ids[id] && state.children.empty();
    line(depth, (isBare ? "" : "state ") + head + (state.children.empty() ? "" : " {"));
    if (!state.children.empty()) {
      writeInside(id, depth + 1);
      line(depth, "}");
    }
    if (state.kind == StateKind::Final && !isEnd)
      line(depth, ids[id] + " --> [*]");
    for (auto [word, block] : {std::pair("entry", &state.entry), {"exit", &state.exit}})
      if (!block->empty())
        describe(id, depth, fmt::format("{} / {}", word, action(*block)));
    for (EventId event : state.deferred)
      describe(id, depth, nameOf(event) + " / defer");
    for (const Arrow &each : own[id])
      describe(id, depth, label(*each.transition) + (each.transition->action.empty() ? " /" : ""));
  }

  /// Mermaid refuses a description of a composite state, so there it goes into a comment.
  void describe(StateId id, unsigned depth, const std::string &text) {
    line(depth, (isMermaid && !model[id].children.empty() ? "%% ambit: " : "") + ids[id], text);
  }

  Model model;
  CodePrinter code;
  bool isMermaid;
  llvm::raw_ostream &out;
  NamePool pool;
  IdVector<StateId, std::string> ids;
  IdVector<StateId, std::vector<Arrow>> arrows, own;
  IdVector<StateId, uint8_t> isCrossed;
};

} // namespace

void writeModelAsPlantUml(Diagnostics &diags, const Model &model, llvm::raw_ostream &out) {
  warnOfLostClaims(diags, model, "PlantUML");
  DiagramWriter(model, /*isMermaid=*/false, out).write();
}

void writeModelAsMermaid(Diagnostics &diags, const Model &model, llvm::raw_ostream &out) {
  warnOfLostClaims(diags, model, "Mermaid");
  DiagramWriter(model, /*isMermaid=*/true, out).write();
}

} // namespace ambit
