#include "Parse/Definitions.h"

#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

struct DeclaredAs {
  NameKind kind;
  std::string_view keyword;
};

/// In the order of ast::Declaration::Kind, which ends with strings.
constexpr DeclaredAs DeclarationKinds[] = {
    {NameKind::Constant, "const"},      {NameKind::Variable, "var"},
    {NameKind::Sensor, "sensor"},       {NameKind::Function, "function"},
    {NameKind::Procedure, "procedure"}, {NameKind::Type, "type"},
    {NameKind::Enumeration, "enum"},    {NameKind::Record, "record"},
    {NameKind::Type, "opaque type"},    {NameKind::Input, "input"},
    {NameKind::Output, "output"},       {NameKind::Event, "event"}};
static_assert(std::size(DeclarationKinds) == static_cast<size_t>(ast::Declaration::Kind::String));

/// In the order of StateKind.
constexpr std::string_view StateKeywords[] = {"state", "parallel", "final state", "history",
                                              "deep history"};

class DefinitionLister {
public:
  DefinitionLister(const Sources &sources, NameIndex &index) : sources(sources), index(index) {}

  void addFile(const ast::File &file) {
    addScope(file, {});
    for (const ast::Model &model : file.models)
      addModel(model);
  }

private:
  std::string_view text(Location location) const { return location ? sources.text(location) : ""; }

  /// `before` and `after` stand around the name in its signature.
  void add(NameKind kind, const ast::Name &name, Location owner, llvm::StringRef before,
           llvm::StringRef after = {}, Location extent = {}) {
    if (name.location.length == 0)
      return;
    // A type that is written in place has a name that was made up.
    bool isWritten = name.isQuoted || text(name.location) == std::string_view(name.text);
    index.define(
        {kind, isWritten ? name.text.str() : "", name.location, extent ? extent : name.location,
         owner,
         fmt::format("{}{}{}{}", before, before.empty() ? "" : " ", text(name.location), after)});
  }

  /// What follows its name.
  std::string typeAndValue(const ast::Binding &binding) const {
    return fmt::format("{}{}{}{}", binding.type ? ": " : "", text(binding.type.location),
                       binding.value ? " = " : "", text(binding.value.location));
  }

  std::string listed(llvm::ArrayRef<ast::Binding> members) const {
    auto shown = [&](const ast::Binding &each) {
      return fmt::format("{}{}{}", each.isReference ? "var " : "", text(each.name.location),
                         typeAndValue(each));
    };
    return llvm::join(llvm::map_range(members, shown), ", ");
  }

  std::string parenthesised(llvm::ArrayRef<ast::Binding> members) const {
    return members.empty() ? "" : "(" + listed(members) + ")";
  }

  void addMembers(NameKind kind, llvm::ArrayRef<ast::Binding> members, const ast::Name &owner) {
    for (const ast::Binding &member : members)
      add(kind, member.name, owner.location, "", typeAndValue(member));
  }

  void addDeclaration(const ast::Declaration &syntax, DeclaredAs as, Location owner) {
    using enum NameKind;
    bool isRoutine = as.kind == Function || as.kind == Procedure;
    bool hasBraces = as.kind == Enumeration || as.kind == Record;
    std::string rest = isRoutine   ? "(" + listed(syntax.members) + ")" + typeAndValue(syntax)
                       : hasBraces ? " { " + listed(syntax.members) + " }"
                       : as.kind == Type && syntax.type
                           ? fmt::format(" = {}", text(syntax.type.location))
                           : parenthesised(syntax.members) + typeAndValue(syntax);
    Location last = !syntax.body.empty()      ? syntax.body.back().location
                    : !syntax.members.empty() ? syntax.members.back().name.location
                                              : syntax.name.location;
    add(as.kind, syntax.name, owner, syntax.isModuleVariable ? "modvar" : as.keyword, rest,
        syntax.name.location.through(last));
    addMembers(as.kind == Enumeration ? Enumerator
               : as.kind == Record    ? Field
                                      : Parameter,
               syntax.members, syntax.name);
  }

  void addScope(const ast::Scope &scope, Location owner) {
    for (const ast::Declaration &each : scope.declarations)
      if (each.kind != ast::Declaration::Kind::String)
        addDeclaration(each, DeclarationKinds[static_cast<size_t>(each.kind)], owner);
    for (const ast::Component &component : scope.components) {
      const ast::State &root = component.root;
      add(NameKind::Component, root.name, owner, "component", parenthesised(component.parameters),
          root.extent);
      addMembers(NameKind::Parameter, component.parameters, root.name);
      addChart(component);
    }
  }

  void addInvariants(llvm::ArrayRef<ast::Invariant> invariants, Location owner) {
    for (const ast::Invariant &each : invariants)
      add(NameKind::Invariant, each.name, owner, "invariant",
          fmt::format(": {}", text(each.condition.location)));
  }

  template <typename Transitions>
  void addTransitions(const Transitions &transitions, Location owner) {
    for (const auto &each : transitions)
      add(NameKind::Transition, each.name, owner, "transition", "", each.location);
  }

  void addChart(const ast::Chart &chart) {
    Location owner = chart.root.name.location;
    addScope(chart, owner);
    addInvariants(chart.invariants, owner);
    for (const ast::Property &property : chart.properties)
      add(NameKind::Property, property.name, owner, "property");
    addInside(chart.root);
  }

  void addInside(const ast::State &parent) {
    Location owner = parent.name.location;
    addTransitions(parent.transitions, owner);
    for (const ast::State &state : parent.children) {
      if (state.instantiation)
        add(NameKind::Instance, state.name, owner, "region",
            fmt::format(": {}", text(state.instantiation->component.location)));
      else
        addState(state, owner);
      addInside(state);
    }
  }

  void addState(const ast::State &state, Location owner) {
    add(NameKind::State, state.name, owner, StateKeywords[static_cast<size_t>(state.kind)], "",
        state.extent);
  }

  void addModel(const ast::Model &model) {
    const ast::Name &name = model.root.name;
    add(NameKind::Model, name, {},
        model.isLts    ? "lts"
        : model.system ? "system"
                       : "statechart",
        "", model.system ? model.system->extent : model.root.extent);
    for (const ast::Purpose &purpose : model.purposes)
      add(NameKind::Purpose, purpose.name, name.location,
          purpose.rejects ? "reject purpose" : "purpose");
    if (model.isLts)
      addTransitions(model.ltsTransitions, name.location);
    else if (model.system)
      addBody(*model.system);
    else
      addChart(model);
  }

  void addPoints(llvm::ArrayRef<ast::Point> points, Location owner) {
    for (const ast::Point &point : points) {
      std::string arrays;
      for (const ast::Expr &dimension : point.dimensions)
        arrays += fmt::format("array[{}] of ", text(dimension.location));
      add(NameKind::Point, point.name, owner, "ip",
          fmt::format(": {}{}({})", arrays, text(point.channel.location),
                      text(point.role.location)));
    }
  }

  void addChannel(const ast::Channel &channel, Location owner) {
    const auto &[name, roles, messages] = channel;
    const ast::Name &last = messages.empty() ? roles[1] : messages.back().signature.name;
    add(NameKind::Channel, name, owner, "channel",
        fmt::format("({}, {})", text(roles[0].location), text(roles[1].location)),
        name.location.through(last.location));
    for (const ast::Name &role : roles)
      add(NameKind::Role, role, name.location, "role");
    for (const ast::Channel::Message &message : messages)
      addDeclaration(message.signature, {NameKind::Interaction, "interaction"}, name.location);
  }

  void addBody(const ast::Body &body) {
    Location owner = body.name.location;
    addScope(body, owner);
    addInvariants(body.invariants, owner);
    addTransitions(body.transitions, owner);
    addPoints(body.points, owner);
    for (const ast::Channel &channel : body.channels)
      addChannel(channel, owner);
    for (const ast::Module &header : body.modules) {
      add(NameKind::Module, header.name, owner, "module", parenthesised(header.parameters));
      addMembers(NameKind::Parameter, header.parameters, header.name);
      addMembers(NameKind::Variable, header.exports, header.name);
      addPoints(header.points, header.name.location);
    }
    for (const ast::State &state : body.states)
      addState(state, owner);
    for (const ast::StateSet &set : body.stateSets)
      add(NameKind::StateSet, set.name, owner, "stateset");
    for (const ast::Body &inner : body.bodies) {
      add(NameKind::Body, inner.name, owner, "body",
          fmt::format(" for {}", text(inner.module.location)), inner.extent);
      addBody(inner);
    }
  }

  const Sources &sources;
  NameIndex &index;
};

} // namespace

void addDefinitions(const Sources &sources, const ast::File &file, NameIndex &index) {
  DefinitionLister(sources, index).addFile(file);
}

} // namespace ambit
