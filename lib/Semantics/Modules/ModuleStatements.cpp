// What an instance does to its children and at its interaction points.
#include "Semantics/Modules/InstanceRunner.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr unsigned MaxInstances = 256;

} // namespace

uint32_t InstanceRunner::childNamed(int64_t number, Location location) {
  hasTouchedChildren = true;
  uint32_t child = editor.child(current, number);
  if (child == Instance::None)
    machine.fail(FaultKind::Error, location,
                 "this names no child: it has had no 'init', or its child is gone");
  return child;
}

BitAddress InstanceRunner::exportsOf(int64_t number, Location location) {
  uint32_t child = childNamed(number, location);
  return machine.fault ? 0 : addressOf(child);
}

/// The cursor's high bits hold how many instances there were at first, so that it passes over
/// those that are created on the way.
int64_t InstanceRunner::nextChild(ModuleId module, int64_t cursor) {
  hasTouchedChildren = true;
  int64_t known = cursor == 0 ? editor.size() : cursor / (MaxChildren + 1);
  int64_t next = MaxChildren + 1;
  for (uint32_t at = current + 1; at < known; ++at)
    if (const WorldEditor::Member &member = editor[at];
        member.isAlive && member.parent == current && model[member.body].module == module &&
        member.number > (cursor & MaxChildren))
      next = std::min<int64_t>(next, member.number);
  return next > MaxChildren ? 0 : known * (MaxChildren + 1) + next;
}

Endpoint InstanceRunner::endpoint(ExprId id, llvm::ArrayRef<int64_t> &operands) {
  const Expr &expr = model[id];
  uint32_t instance = current;
  if (expr.kind == ExprKind::ChildPoint) {
    instance = childNamed(operands.front(), model[expr.operands[0]].location);
    operands = operands.drop_front();
  }
  if (machine.fault)
    return {};
  return {instance, editor.layout(instance).elementOf(model, expr.point(), operands)};
}

void InstanceRunner::perform(StmtId id, llvm::ArrayRef<int64_t> operands) {
  const Stmt &stmt = model[id];
  if (stmt.kind == StmtKind::Output)
    return output(id, operands);
  hasTouchedChildren = true;
  makeSends();
  if (stmt.kind == StmtKind::Init)
    init(stmt, operands[0], operands[1]);
  else if (stmt.kind == StmtKind::Connect || stmt.kind == StmtKind::Attach)
    link(stmt, operands);
  else
    unlink(stmt, operands);
}

void InstanceRunner::makeSends() {
  for (; sendsMade < sends.size(); ++sendsMade)
    editor.enqueue(sends[sendsMade].to, sends[sendsMade].message);
}

void InstanceRunner::output(StmtId id, llvm::ArrayRef<int64_t> operands) {
  EventId interaction = model[id].event();
  Endpoint from = endpoint(model[id].operands[0], operands);
  MessageId message = internMessage(interaction, operands.front());
  auto [end, exit] = editor.route(from);
  if (side == Side::Chosen && !editor.isChosen(current))
    return;
  bool crosses = side == Side::Chosen && !(end && editor.isChosen(end.instance));
  if (Endpoint seen = side == Side::Whole ? from : crosses ? exit : Endpoint())
    if (auto event = harness.outputs.find({editor[seen.instance].path, seen.point, interaction});
        event != harness.outputs.end()) {
      machine.note(FactKind::Output, event->second.index);
      addArguments(message, FactKind::OutputArgument, machine.facts);
    }
  if (end && !crosses) {
    machine.note(FactKind::Delivered, editor[end.instance].path.index);
    sends.push_back({end, message});
  } else if (!crosses || !exit) {
    machine.note(FactKind::Lost, id.index);
  }
}

void InstanceRunner::init(const Stmt &stmt, BitAddress variable, BitAddress arguments) {
  const Module &header = model[model[stmt.body()].module];
  unsigned alike = 0;
  unsigned all = 0;
  for (uint32_t at = 0; at < editor.size(); ++at) {
    all += editor[at].isAlive;
    alike += editor[at].isAlive && model[editor[at].body].module == model[stmt.body()].module;
  }
  if (!isStarting && !options.onlyResponds && alike >= options.instanceBound.value_or(UINT32_MAX))
    return machine.fail(FaultKind::Bound, stmt.location,
                        fmt::format("steps that would make more than {} instances of '{}' are left "
                                    "out; --instance-bound raises that",
                                    *options.instanceBound, header.name));
  if (all == MaxInstances)
    return machine.fail(FaultKind::Limit, stmt.location,
                        fmt::format("the system has grown to the limit of {} instances; "
                                    "--instance-bound keeps it smaller",
                                    MaxInstances));

  uint32_t parent = current;
  llvm::ArrayRef<BodyLayout::ChildSlot> slots = editor.layout(parent).childSlots;
  const auto *slot = llvm::find_if(
      slots, [&](const auto &each) { return each.bits.address + addressOf(parent) == variable; });
  uint32_t child = editor.create(parent, stmt.body(), slot - slots.begin());
  machine.write({variable, machine.layout.size(model[stmt.operands[0]].type)},
                editor[child].number);
  BitSpan given{arguments, 0};
  for (VariableId parameter : header.parameters)
    given.size += machine.layout.size(model[parameter].type);
  initialise(child, given);
  become(parent);
  machine.note(FactKind::Acting, editor[parent].path.index);
}

void InstanceRunner::initialise(uint32_t instance, BitSpan arguments) {
  const Body &body = model[editor[instance].body];
  const BodyCode &code = bodyCode[editor[instance].body];
  become(instance);
  machine.copy(machine.presentBase, arguments);
  machine.note(FactKind::Acting, editor[instance].path.index, 1);
  enter(body.state);
  for (CodeId value : code.initialValues)
    machine.run(value);
  llvm::SmallVector<size_t, 2> enabled;
  for (auto [position, guard] : llvm::enumerate(code.guards))
    if (!guard || machine.run(guard))
      enabled.push_back(position);
  if (enabled.empty() && !body.initializers.empty())
    machine.fail(FaultKind::Error, body.initializers.front().location,
                 fmt::format("no 'initialize' of '{}' is enabled", body.name));
  if (enabled.empty() || machine.fault)
    return;
  size_t chosen = enabled[machine.choices.choose(enabled.size())];
  machine.run(code.actions[chosen]);
  if (StateId target = body.initializers[chosen].target)
    enter(target);
}

void InstanceRunner::link(const Stmt &stmt, llvm::ArrayRef<int64_t> operands) {
  Endpoint ends[2];
  for (auto [end, written] : llvm::zip(ends, stmt.operands)) {
    end = endpoint(written, operands);
    if (end && editor.isBound(current, end))
      machine.fail(FaultKind::Error, model[written].location,
                   fmt::format("'{}' is already connected or attached",
                               editor.layout(end.instance).elements[end.point].name));
  }
  if (machine.fault)
    return;
  if (stmt.kind == StmtKind::Connect)
    editor.connect(ends[0], ends[1]);
  else
    editor.attach(ends[0], ends[1]);
}

void InstanceRunner::unlink(const Stmt &stmt, llvm::ArrayRef<int64_t> operands) {
  const Expr &subject = model[stmt.operands[0]];
  std::vector<Endpoint> points;
  uint32_t child = Instance::None;
  if (subject.isPoint())
    points = {endpoint(stmt.operands[0], operands)};
  else
    child = childNamed(operands.front(), subject.location);
  if (machine.fault)
    return;
  for (uint32_t at = 0; !subject.isPoint() && at < editor.layout(child).externalElements; ++at)
    points.push_back({child, at});
  for (Endpoint point : points)
    if (stmt.kind == StmtKind::Disconnect)
      editor.disconnect(current, point);
    else if (stmt.kind != StmtKind::Terminate)
      editor.detach(current, point);
  if (stmt.kind < StmtKind::Release)
    return;
  editor.destroy(child);
  for (const BodyLayout::ChildSlot &slot : editor.layout(current).childSlots)
    if (BitSpan bits{addressOf(current) + slot.bits.address, slot.bits.size};
        machine.read(bits) == editor[child].number)
      machine.write(bits, 0);
}

} // namespace ambit
