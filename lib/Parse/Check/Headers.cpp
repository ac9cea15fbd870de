#include "Parse/Check/Headers.h"

#include "Parse/Check/Checker.h"

namespace ambit {

void HeaderChecker::defineChannel(const ast::Channel &syntax) {
  UniqueNames roles(diags, "role", dialect);
  for (const ast::Name &name : syntax.roles)
    roles.claim(name);
  ChannelId id = model.channels.add({syntax.name.text.str(),
                                     {syntax.roles[0].text.str(), syntax.roles[1].text.str()},
                                     body,
                                     syntax.name.location});
  names.insert(names.channels, syntax.name, {.index = id.index}, "channel");
  interactions.resize(model.channels.size());
  // Each role has its own names, so the two directions may share one.
  std::array<UniqueNames, 2> sent = {UniqueNames(diags, "interaction", dialect),
                                     UniqueNames(diags, "interaction", dialect)};
  for (const auto &[signature, senders] : syntax.messages) {
    Event event{.name = signature.name.text.str(),
                .kind = EventKind::Interaction,
                .parameters = check.types.fields(signature, "parameter"),
                .location = signature.name.location,
                .channel = id};
    for (const ast::Name &sender : senders)
      if (std::optional<unsigned> side = role(id, sender))
        event.isSentBy[*side] = event.isSentBy[*side] || sent[*side].claim(signature.name);
    interactions[id][names.key(signature.name.text)].push_back(model.events.add(std::move(event)));
  }
}

llvm::SmallVector<EventId, 2> HeaderChecker::interactionsNamed(ChannelId channel,
                                                               const ast::Name &name) const {
  return interactions[channel].lookup(names.key(name.text));
}

std::optional<unsigned> HeaderChecker::role(ChannelId id, const ast::Name &name) {
  const Channel &channel = model[id];
  names.noteMember(name, channel.location);
  for (unsigned side : {0U, 1U})
    if (names.isSame(channel.roles[side], name.text))
      return side;
  if (!names.isExcused(name.text))
    diags
        .report(diag::WrongRole, name.location, "channel '{}' has no role '{}'", channel.name,
                name.text)
        .suggest(name.text, channel.roles)
        .note(channel.location, "its roles are '{}' and '{}'", channel.roles[0], channel.roles[1]);
  return std::nullopt;
}

/// After an error the point has no channel.
PointId HeaderChecker::definePoint(const ast::Point &syntax) {
  Point point{.name = syntax.name.text.str(),
              .channel = ChannelId(names.lookUp(names.channels, syntax.channel, "channel")),
              .isCommon = syntax.isCommon,
              .location = syntax.name.location};
  std::optional<unsigned> side = point.channel ? role(point.channel, syntax.role) : std::nullopt;
  point.role = side.value_or(0);
  for (const ast::Expr &dimension : syntax.dimensions)
    point.dimensions.push_back(check.types.indexType(dimension));
  if (!side || llvm::is_contained(point.dimensions, TypeId())) {
    point.channel = {};
    point.dimensions.clear();
  }
  return model.points.add(std::move(point));
}

/// Reports the last point, if it is the one that takes the count past the limit.
void HeaderChecker::checkPointCount(llvm::ArrayRef<PointId> points) {
  uint64_t before = 0;
  // Each point has an element, so these are enough to pass the limit.
  for (PointId id : points.drop_back().take_front(MaxPoints + 1))
    before += elementCount(model, model[id]);
  const Point &last = model[points.back()];
  if (before <= MaxPoints && before + elementCount(model, last) > MaxPoints)
    diags.report(diag::TooLarge, last.location,
                 "a module has more than the limit of {} interaction points", MaxPoints);
}

void HeaderChecker::defineInternalPoint(const ast::Point &syntax) {
  PointId id = definePoint(syntax);
  if (!names.insert(names.points, syntax.name, {.index = id.index}, "interaction point"))
    return;
  model[body].points.push_back(id);
  checkPointCount(pointsOf(model, body));
}

std::vector<VariableId> HeaderChecker::headerVariables(llvm::ArrayRef<ast::Binding> syntax,
                                                       UniqueNames &taken) {
  std::vector<VariableId> variables;
  for (const ast::Binding &each : syntax) {
    if (each.isReference)
      diags.report(diag::IllFormed, each.name.location, "only a procedure has 'var' parameters");
    if (taken.claim(each.name))
      variables.push_back(model.variables.add({.name = each.name.text.str(),
                                               .type = check.types.typeOfMember(each),
                                               .location = each.name.location}));
  }
  return variables;
}

void HeaderChecker::defineModule(const ast::Module &syntax) {
  Module header{.name = syntax.name.text.str(),
                .kind = syntax.kind,
                .owner = body,
                .location = syntax.name.location};
  // The standard ties a module to the place of its header; Ambit, to the place of its `init`.
  if (dialect.placesModuleAtHeader)
    checkClass(syntax.kind, syntax.name.location);
  UniqueNames taken(diags, "name", dialect);
  header.parameters = headerVariables(syntax.parameters, taken);
  header.exports = headerVariables(syntax.exports, taken);
  for (const ast::Point &point : syntax.points) {
    if (!taken.claim(point.name))
      continue;
    header.points.push_back(definePoint(point));
    checkPointCount(header.points);
  }
  ModuleId id = model.modules.add(std::move(header));
  names.insert(names.modules, syntax.name, {.index = id.index}, "module");
  if (const Symbol *type = names.find(names.types, syntax.name); type && type->depth == names.depth)
    reportDuplicate(diags, "type", syntax.name, type->location);
  names.moduleTypes[id] = build.addType({.kind = TypeKind::Module,
                                         .name = model[id].name,
                                         .high = MaxChildren,
                                         .location = model[id].location,
                                         .module = id,
                                         .owner = body});
}

void HeaderChecker::checkClass(ModuleClass child, Location location) {
  const Module &parent = model[model[body].module];
  if (mayContain(parent.kind, child))
    return;
  auto described = [](ModuleClass kind) {
    return kind == ModuleClass::None
               ? std::string("a module without a class")
               : fmt::format("a module of class '{}'", ModuleClassNames[static_cast<int>(kind)]);
  };
  diags
      .report(diag::WrongClass, location, "{} cannot be a child of {}", described(child),
              described(parent.kind))
      .note(parent.location, "a child of this one must be {}",
            parent.kind == ModuleClass::None
                ? "a 'systemprocess', a 'systemactivity' or without a class"
            : isProcessClass(parent.kind) ? "a 'process' or an 'activity'"
                                          : "an 'activity'");
}

void HeaderChecker::introduceBody(BodyId id, const ast::Body &syntax) {
  model[id].module = ModuleId(names.lookUp(names.modules, syntax.module, "module"));
  names.insert(names.bodies, syntax.name, {.index = id.index}, "body");
}

} // namespace ambit
