// A variable that gets a value which Ambit cannot model is left out, and so is all that is computed
// from it. Only a guard that reads it is an error.
#include "Import/Script/HostedTranslator.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

constexpr llvm::StringLiteral ChangingMethods[] = {"add",   "clear", "delete",  "fill",
                                                   "pop",   "push",  "reverse", "set",
                                                   "shift", "sort",  "splice",  "unshift"};

/// The `a.b` of `a.b[i].c`.
std::string variableOfPlace(const Script &place) {
  std::string name = place.dottedName();
  bool isPart = place.kind == Script::Kind::Index || place.kind == Script::Kind::Member;
  return name.empty() && isPart ? variableOfPlace(place.parts[0]) : name;
}

std::string subjectOf(const Script &node) {
  switch (node.kind) {
  case Script::Kind::Assign:
  case Script::Kind::Call: return variableOfPlace(node.parts[0]);
  case Script::Kind::Declare: return node.text;
  default: return node.dottedName();
  }
}

void collectLocals(const Script &node, std::set<std::string> &locals) {
  if (node.kind == Script::Kind::Declare)
    locals.insert(node.text);
  for (const Script &part : node.parts) {
    if (node.kind == Script::Kind::Function && part.kind == Script::Kind::Name)
      locals.insert(part.text);
    collectLocals(part, locals);
  }
}

} // namespace

std::optional<Untranslatable> HostedTranslator::attempt(llvm::function_ref<void()> translate) {
  size_t variables = used.size(), emitted = outputs.size();
  try {
    translate();
    return std::nullopt;
  } catch (const Untranslatable &problem) {
    if (problem.reason == Untranslatable::Reason::Fails)
      throw;
    while (used.size() > variables)
      used.pop_back();
    outputs.resize(emitted);
    return problem;
  }
}

void HostedTranslator::walk(const Script &top, Visitor visit) const {
  // The locals of each function that has been entered.
  std::map<std::string, std::set<std::string>> scopes = {{"", {}}};
  std::vector<std::pair<const Script *, const std::set<std::string> *>> open = {
      {&top, &scopes[""]}};
  while (!open.empty()) {
    auto [node, locals] = open.back();
    open.pop_back();
    std::string name = subjectOf(*node);
    if (!name.empty() && !locals->contains(rootOf(name)))
      visit(*node, name);
    if (auto called = functions.find(name); called != functions.end() && !scopes.contains(name)) {
      collectLocals(called->second, scopes[name] = {"this"});
      open.emplace_back(&called->second.parts.back(), &scopes[name]);
    }
    if (node->kind != Script::Kind::Function && node->dottedName().empty())
      for (const Script &part : node->parts)
        open.emplace_back(node->kind == Script::Kind::Object ? part.parts.data() : &part, locals);
  }
}

bool HostedTranslator::dependsOnHost(const Script &node) {
  bool depends = false;
  if (!known.isSurvey())
    walk(node, [&](const Script &each, const std::string &name) {
      depends |= comesFromHost(name) || (each.kind == Script::Kind::Call && isHostCall(each));
    });
  return depends;
}

std::string HostedTranslator::changedBy(const Script &call) const {
  const Script &callee = call.parts[0];
  if (callee.kind != Script::Kind::Member || !llvm::is_contained(ChangingMethods, callee.text) ||
      isHostCall(call))
    return "";
  std::string owner = variableOfPlace(callee.parts[0]);
  return known.findWith(slotName(owner), TypeSlot::Assigned) ? owner : "";
}

TypeSlot *HostedTranslator::aggregateNamed(const Script &node) {
  std::string name = slotName(node.dottedName());
  const TypeSlot *variable = known.findVariable(name);
  if (!variable || (variable->sort.length == 0 && known.fieldsOf(name).empty()) ||
      !defines(rootOf(node.dottedName())))
    return nullptr;
  return &known.variable(name, node.location);
}

void HostedTranslator::giveUp(TypeSlot &variable, const Untranslatable &cause, bool isFromHost) {
  if (variable.has(TypeSlot::External))
    return;
  known.learn(variable, isFromHost ? TypeSlot::FromHost : 0U);
  known.giveUp(variable, {cause.what, cause.location});
}

TypeSlot *HostedTranslator::assignable(const std::string &name, Location at) {
  try {
    TypeSlot &variable = assignedVariable(name, at);
    known.learn(variable, TypeSlot::Assigned);
    return &variable;
  } catch (const Untranslatable &) {
    return nullptr;
  }
}

bool HostedTranslator::forget(const Script &node, const Untranslatable &cause, bool isFromHost) {
  isFromHost |= dependsOnHost(node);
  bool changes = false;
  auto lose = [&](TypeSlot &variable) {
    giveUp(variable, cause, isFromHost);
    changes = true;
  };
  walk(node, [&](const Script &each, const std::string &name) {
    if (isStandardGlobal(rootOf(name)) || arguments.contains(rootOf(name)))
      return;
    if (each.kind == Script::Kind::Assign || each.kind == Script::Kind::Declare ||
        each.use == Script::Use::Assigns) {
      if (TypeSlot *variable = assignable(name, each.location))
        lose(*variable);
    } else if (each.use == Script::Use::MayChange) {
      if (known.findWith(slotName(name), TypeSlot::Assigned | TypeSlot::Declared))
        lose(known.variable(slotName(name), each.location));
    } else if (each.kind == Script::Kind::Call) {
      if (std::string owner = changedBy(each); !owner.empty())
        lose(known.variable(slotName(owner), each.location));
      // A function can change an array or object that it is given.
      for (const Script &argument : llvm::drop_begin(each.parts))
        if (TypeSlot *whole = functions.contains(name) ? aggregateNamed(argument) : nullptr)
          lose(*whole);
    }
  });
  return changes;
}

void HostedTranslator::run(const Script &script, ast::Block &out) {
  declareFunctions(script);
  for (const Script &part : script.parts) {
    ast::Block code;
    if (std::optional<Untranslatable> problem = attempt([&] { statement(part, code); }))
      skip(part, *problem, out);
    else
      llvm::append_range(out, code);
  }
}

void HostedTranslator::skip(const Script &node, const Untranslatable &cause, ast::Block &out) {
  bool changes = forget(node, cause), mayCallHost = dependsOnHost(node);
  bool isSimple =
      node.kind == Script::Kind::Call || (node.kind == Script::Kind::Unread && node.number == 0);
  if (mayCallHost && isSimple) {
    std::string prose = singleSpaced(node.spelling());
    warn(cause.location,
         fmt::format("Ambit cannot model {}, so \"{}\" is an opaque action, which a test expects",
                     cause.what, prose));
    out.push_back(draft.observe(prose, node.location));
  } else if (mayCallHost || !changes) {
    warn(cause.location,
         fmt::format("Ambit cannot model {}, so it skips the statement", cause.what));
  }
}

void HostedTranslator::assign(const Script &place, const Script &source, ast::Block &out) {
  std::string name = variableOfPlace(place);
  if (name.empty() || arguments.contains(rootOf(name)))
    refuse(place.location, "an assignment to this");
  TypeSlot &variable = assignedVariable(name, place.location);
  if (variable.has(TypeSlot::External)) {
    if (isStarting && variable.has(TypeSlot::Declared | TypeSlot::Assigned))
      attempt([&] { known.learn(variable, value(source).sort); });
    else
      out.push_back(draft.observe(singleSpaced(place.spelling() + " = " + source.spelling()),
                                  place.location));
    return;
  }
  known.learn(variable, isStarting ? 0U : TypeSlot::Changes);
  if (source.kind != Script::Kind::Object && dependsOnHost(source))
    known.learn(variable, TypeSlot::FromHost);
  llvm::SaveAndRestore deciding(isDeciding,
                                variable.has(TypeSlot::Decisive) && !known.isUntracked(variable));
  ast::Block code;
  std::optional<Untranslatable> problem = attempt([&] { Translator::assign(place, source, code); });
  if (!problem)
    return llvm::append_range(out, code);
  giveUp(variable, *problem, dependsOnHost(source));
  forget(source, *problem);
  // It could be changed under its new name.
  if (TypeSlot *whole = aggregateNamed(source))
    giveUp(*whole, *problem, /*isFromHost=*/false);
}

Typed HostedTranslator::valueIfTracked(const Script &node) {
  Typed typed;
  std::optional<Untranslatable> problem = attempt([&] { typed = value(node); });
  if (!problem)
    return typed;
  forget(node, *problem);
  // A variable that is not tracked has a warning of its own.
  if (problem->variable.empty())
    warn(problem->location,
         fmt::format("Ambit cannot model {}, so this value is unchecked", problem->what));
  return {.traits = TypeSlot::Untracked | (dependsOnHost(node) ? TypeSlot::FromHost : 0U)};
}

} // namespace ambit
