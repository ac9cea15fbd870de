// The Machine's inner loop, compiled once for plain runs and once for traced ones.
#include "Semantics/Machine.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr size_t MaxCallDepth = 1000;
constexpr size_t MaxFacts = 1 << 22;
constexpr BitAddress MaxMemoryBits = 1U << 30;

/// Returning an optional from a call costs more than most operators do.
[[gnu::flatten]] bool applyInPlace(Operator op, int64_t &left, int64_t right) {
  std::optional<int64_t> result = apply(op, left, right);
  left = result.value_or(0);
  return result.has_value();
}

} // namespace

void Machine::failArithmetic(const Instruction &instruction, int64_t right) {
  Operator op = instruction.op;
  std::string message = "arithmetic overflows 64 bits";
  if ((op == Operator::Divide || op == Operator::Remainder) && right == 0)
    message = "division by zero";
  else if ((op == Operator::ShiftLeft || op == Operator::ShiftRight) && (right < 0 || right > 62))
    message = fmt::format("shift by {} is outside 0..62", right);
  fail(FaultKind::Error, instruction.site ? model[instruction.site].location : Location(), message);
}

void Machine::failRange(const Instruction &instruction, int64_t value) {
  Interval allowed = instruction.encoding.values;
  fail(FaultKind::Error, instruction.site ? model[instruction.site].location : Location(),
       fmt::format("{} {} is outside {}..{}",
                   instruction.opcode == Opcode::Index ? "index" : "value", value, allowed.low,
                   allowed.high));
}

void Machine::failStop(const Instruction &instruction) {
  if (instruction.site)
    return fail(FaultKind::Error, model[instruction.site].location,
                "this constant has been left open, and its value is needed");
  const Stmt &stmt = model[StmtId(instruction.operand)];
  fail(FaultKind::Error, stmt.location,
       stmt.kind == StmtKind::Fail ? "this case is not provided for"
                                   : "this has been left open, and it is needed");
}

void Machine::failLimit(Location location, std::string_view what) {
  fail(FaultKind::Limit, location, fmt::format("{}, which is the limit for one step", what));
}

bool Machine::mayGoOn(const Instruction &instruction) {
  const Routine *routine =
      instruction.opcode == Opcode::Call ? &model[RoutineId(instruction.operand)] : nullptr;
  Location location = routine ? routine->location : model[instruction.site].location;
  if (fuel == 0) {
    // So that the next round fails too.
    fuel = 1;
    failLimit(location, routine
                            ? fmt::format("'{}' is still being called after {} calls",
                                          routine->name, StepFuel)
                            : fmt::format("this loop is still running after {} rounds", StepFuel));
  }
  watchBudget(location);
  return !fault;
}

CallMemo *Machine::memoOf(RoutineId routine) {
  if (memos.empty())
    for (RoutineId id : model.routines.ids())
      memos.add(CallMemo::of(model, layout, program, id));
  std::optional<CallMemo> &memo = memos[routine];
  return memo ? &*memo : nullptr;
}

template <bool Tracing>
int64_t Machine::execute(CodeId entry) {
  const Instruction *code = program.code.data();
  const Instruction *next = code + entry.index;
  activations.clear();
  // Indexed by Space.
  BitAddress bases[] = {0, readBase, 0};
  BitAddress &frame = bases[static_cast<int>(Space::Frame)];
  frameEnd = scratchEnd;
  int presentDepth = 0;
  CallMemo *unfinished = nullptr;
  uint64_t fuelAtCall = 0;
  // An instruction pushes one entry at most, and a loop leaves the stack as it found it.
  size_t headroom = program.longestUnit + 1;
  if (stack.size() < headroom)
    stack.resize(headroom);
  // The first entry is a dummy, so that `top` always points at something.
  Traced *top = stack.data();

  auto push = [&](int64_t value) { *++top = {value}; };
  auto pin = [&](Traced traced) {
    if (Tracing && traced.term)
      trace->pin(traced);
    return traced.value;
  };
  auto inRange = [&](Traced traced, Interval allowed) {
    if (Tracing && traced.term) {
      trace->pinComparison(Operator::GreaterEqual, traced, {allowed.low});
      trace->pinComparison(Operator::LessEqual, traced, {allowed.high});
    }
    return allowed.contains(traced.value);
  };
  auto check = [&](Traced traced, const Instruction &instruction) {
    if (inRange(traced, instruction.encoding.values))
      return true;
    failRange(instruction, traced.value);
    return false;
  };
  auto load = [&](BitAddress address, const Encoding &encoding) {
    Traced loaded{encoding.decode(read({address, encoding.width}))};
    if constexpr (Tracing)
      if (encoding.width != 0)
        loaded.term = trace->termAt(address);
    return loaded;
  };
  auto compute = [&](Operator op, Traced &left, Traced right) {
    if (Tracing && (left.term || right.term))
      left.term = trace->combine(op, left, right);
    return applyInPlace(op, left.value, right.value);
  };
  auto store = [&](BitAddress address, const Encoding &encoding, Traced traced) {
    if constexpr (Tracing)
      put(address, encoding, traced);
    else
      write({address, encoding.width}, encoding.encode(traced.value));
  };

  for (;;) {
    const Instruction &instruction = *next++;
    int64_t operand = instruction.operand;
    auto place = [&] { return bases[static_cast<int>(instruction.space)] + operand; };
    switch (instruction.opcode) {
    case Opcode::Push: push(operand); break;
    case Opcode::Address: push(place()); break;
    case Opcode::Offset: top->value += operand; break;
    case Opcode::Index: {
      Traced index = *top--;
      if (!check(index, instruction))
        return 0;
      top->value += (pin(index) - instruction.encoding.values.low) * operand;
      break;
    }
    case Opcode::Load: *top = load(top->value + operand, instruction.encoding); break;
    case Opcode::LoadFrom: *++top = load(place(), instruction.encoding); break;
    case Opcode::Store:
    case Opcode::StoreTo: {
      BitAddress address = instruction.opcode == Opcode::Store ? (top--)->value : place();
      if (!check(*top, instruction))
        return 0;
      store(address, instruction.encoding, *top--);
      break;
    }
    case Opcode::Copy:
      copy(top[0].value, BitSpan(top[-1].value, operand));
      top -= 2;
      break;
    case Opcode::Clear: clear(BitSpan((top--)->value, operand)); break;
    case Opcode::Same:
      --top;
      top->value = same(top[1].value, BitSpan(top->value, operand));
      break;
    case Opcode::Check:
      if (!check(*top, instruction))
        return 0;
      break;
    case Opcode::Delay:
      if (!check(*top, instruction))
        return 0;
      lastDelay = Tracing ? trace->valuesOfDelay(*top) : Interval{top->value, top->value};
      break;
    case Opcode::Unary:
    case Opcode::Binary:
    case Opcode::BinaryWith: {
      Traced right = instruction.opcode == Opcode::BinaryWith ? Traced{operand}
                     : instruction.opcode == Opcode::Binary   ? *top--
                                                              : *top;
      if (!compute(instruction.op, *top, right)) {
        failArithmetic(instruction, right.value);
        return 0;
      }
      // Most comparisons are for a jump, which is far better predicted from here.
      if (next->opcode == Opcode::JumpUnless)
        next = pin(*top--) ? next + 1 : code + next->operand;
      break;
    }
    case Opcode::Contains: {
      Traced set = *top--;
      Traced bit = std::exchange(*top, {0});
      if (inRange(bit, instruction.encoding.values)) {
        compute(Operator::Subtract, bit, {instruction.encoding.values.low});
        compute(Operator::ShiftRight, set, bit);
        compute(Operator::BitAnd, set, {1});
        *top = set;
      }
      break;
    }
    case Opcode::Item:
    case Opcode::Append:
    case Opcode::Remove:
    case Opcode::Find:
      top = runOnList(instruction, top);
      if (fault)
        return 0;
      break;
    case Opcode::Jump:
      // Only the jump that closes a loop has a site.
      if (instruction.site && !burnFuel(instruction))
        return 0;
      next = code + operand;
      break;
    case Opcode::Count: {
      const Encoding &encoding = instruction.encoding;
      const Instruction &jump = *next++;
      Traced counter = load(place(), encoding), last = load(place() + encoding.width, encoding);
      Traced stride{instruction.op == Operator::Add ? 1 : -1};
      if (Tracing && (counter.term || last.term))
        trace->pinComparison(Operator::NotEqual, counter, last);
      if (counter.value == last.value)
        break;
      if (Tracing && counter.term)
        counter.term = trace->combine(Operator::Add, counter, stride);
      // It is on its way to the last value, so it stays in range.
      counter.value += stride.value;
      store(place(), encoding, counter);
      if (!burnFuel(jump))
        return 0;
      next = code + jump.operand;
      break;
    }
    case Opcode::JumpUnless:
      if (!pin(*top--))
        next = code + operand;
      break;
    case Opcode::Choose:
      *top = {choices.choose(pin(*top))};
      if (notesChoices)
        note(FactKind::Chose, 0, top->value);
      break;
    case Opcode::Pick:
    case Opcode::Fresh:
      *++top = instruction.opcode == Opcode::Pick ? pick(instruction) : makeUp(instruction);
      if (fault)
        return 0;
      break;
    case Opcode::Enter:
      frame = frameEnd;
      growTo(frameEnd += operand);
      break;
    case Opcode::Call: {
      const Routine &routine = model[RoutineId(operand)];
      if (activations.size() == MaxCallDepth || frameEnd > MaxMemoryBits) {
        fail(FaultKind::Error, routine.location,
             fmt::format("the recursion of '{}' has not ended at the limit of {} nested calls",
                         routine.name, activations.size()));
        return 0;
      }
      if (!burnFuel(instruction))
        return 0;
      if (CallMemo *memo = Tracing ? nullptr : memoOf(RoutineId(operand))) {
        size_t count = routine.parameters.size();
        if (memo->recalls({top + 1 - count, count}, words.data(),
                          bases[static_cast<int>(Space::State)]) &&
            memo->fuel < fuel) {
          if (memo->fuel >= fuel % WatchedFuel)
            watchBudget(routine.location);
          if (fault)
            return 0;
          fuel -= memo->fuel;
          for (Fact branch : memo->branches)
            noteBranch(branch, nullptr);
          top -= count;
          push(memo->result);
          break;
        }
        unfinished = memo;
        fuelAtCall = fuel;
      }
      uint32_t height = top - stack.data();
      if (stack.size() < height + headroom)
        stack.resize(2 * (height + headroom));
      top = stack.data() + height;
      activations.push_back({static_cast<uint32_t>(next - code), frame});
      next = code + program.routines[RoutineId(operand)].index;
      break;
    }
    case Opcode::Return:
      if (activations.empty())
        return pin(*top);
      if (unfinished)
        std::exchange(unfinished, nullptr)->finish(top->value, fuelAtCall - fuel);
      frameEnd = std::max(scratchEnd, std::exchange(frame, activations.back().frame));
      next = code + activations.back().returnTo;
      activations.pop_back();
      break;
    case Opcode::Present:
      presentDepth += operand;
      bases[static_cast<int>(Space::State)] = presentDepth > 0 ? presentBase : readBase;
      break;
    case Opcode::InState:
      push(host.isActive(StateId(operand), presentDepth > 0 || readBase == presentBase));
      break;
    case Opcode::NotYet: push(!host.hasOccurred(EventId(operand))); break;
    case Opcode::Sense:
      sense(VariableId(operand));
      probeVariable(VariableId(operand));
      break;
    case Opcode::Perform: {
      // Only procedures have effects, and a procedure is never called within an expression.
      llvm::SmallVector<int64_t, 4> operands;
      for (Traced *each = stack.data() + 1; each <= top; ++each)
        operands.push_back(pin(*each));
      if (valueSites)
        if (auto sites = valueSites->ofOutput(StmtId(operand)); !sites.empty())
          probeScalars(sites, layout.argumentSlots(model[StmtId(operand)].event()),
                       operands.back());
      host.perform(StmtId(operand), operands);
      // `init` runs other code, which may have moved the stack.
      top = stack.data();
      if (facts.size() > MaxFacts || scratchEnd > MaxMemoryBits)
        failLimit(model[StmtId(operand)].location, "millions of events have been emitted");
      if (fault)
        return 0;
      break;
    }
    case Opcode::Exports:
      top->value = host.exportsOf(top->value, model[instruction.site].location);
      if (fault)
        return 0;
      break;
    case Opcode::NextChild: top->value = host.nextChild(ModuleId(operand), top->value); break;
    case Opcode::Stop: failStop(instruction); return 0;
    case Opcode::Branch:
      noteBranch({FactKind::Branch, instruction.site.index, std::min((top--)->value, ManyRounds)},
                 unfinished);
      break;
    case Opcode::Compare:
      probeScalar(ValueSiteId(operand), top[-1], *top);
      top -= 2;
      break;
    case Opcode::Note:
      note(FactKind::Executed, operand, pin(*top--));
      if (facts.size() <= MaxFacts)
        break;
      failLimit(model[StmtId(operand)].location, "millions of statements have been followed");
      return 0;
    }
  }
}

template int64_t Machine::execute<false>(CodeId);
template int64_t Machine::execute<true>(CodeId);

} // namespace ambit
