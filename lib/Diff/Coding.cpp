#include "Diff/Coding.h"

#include "Observe/Stimulus.h"
#include "Suite/Vocabulary.h"

#include <llvm/ADT/Sequence.h>

namespace ambit {
namespace {

bool startAlike(const std::vector<std::string> &a, const std::vector<std::string> &b) {
  return std::equal(a.begin(), a.begin() + std::min(a.size(), b.size()), b.begin());
}

class TypeAligner {
public:
  TypeAligner(const Model &from, const Model &to) : from(from), to(to) {}

  bool align(TypeId fromType, TypeId toType) {
    const Type &a = from[fromType], &b = to[toType];
    if (a.kind != b.kind || a.capacity != b.capacity)
      return false;
    if (a.isScalar()) {
      scalars.push_back({valuesOf(from, fromType), valuesOf(to, toType), passes(fromType, toType),
                         a.kind == TypeKind::Opaque});
      return true;
    }
    if (a.kind == TypeKind::Array)
      return from[a.index].size() == to[b.index].size() &&
             llvm::all_of(llvm::seq(from[a.index].size()),
                          [&](uint64_t) { return align(a.element, b.element); });
    size_t first = scalars.size();
    return std::ranges::equal(a.fields, b.fields,
                              [&](const Field &x, const Field &y) {
                                return x.name == y.name && align(x.type, y.type);
                              }) &&
           // The unused items of a list have values that depend on their type.
           (!a.isList() || llvm::all_of(llvm::drop_begin(scalars, first), [](auto &each) {
             return each.passes && each.from.contains(each.to) && each.to.contains(each.from);
           }));
  }

  std::vector<Coding::Scalar> scalars;

private:
  bool passes(TypeId fromType, TypeId toType) const {
    const Type &a = from[fromType], &b = to[toType];
    if (a.kind != b.kind)
      return false;
    if (a.kind == TypeKind::Set)
      return from[a.element].low == to[b.element].low && passes(a.element, b.element);
    return a.kind == TypeKind::String ? startAlike(from.strings, to.strings)
                                      : startAlike(a.enumerators, b.enumerators);
  }

  const Model &from, &to;
};

bool codeAlike(const Model &a, llvm::ArrayRef<TypeId> aTypes, const Model &b,
               llvm::ArrayRef<TypeId> bTypes) {
  return Coding(a, aTypes, b, bTypes).isVerbatim() && Coding(b, bTypes, a, aTypes).isVerbatim();
}

/// Whether `b` has each input and sensor of `a`, with the same values. With `byId` also each
/// output, and all under the same ids.
bool hasInterfaceOf(const Model &a, const Model &b, bool byId) {
  Vocabulary names(b);
  for (EventId id : a.events.ids()) {
    const Event &event = a[id];
    if (event.kind != EventKind::Input && (!byId || event.kind != EventKind::Output))
      continue;
    EventId twin = names.find(event.kind, {event.name, event.port});
    if (!twin || (byId && twin != id) ||
        !codeAlike(a, parameterTypesOf(event), b, parameterTypesOf(b[twin])))
      return false;
  }
  for (VariableId id : a.variables.ids()) {
    if (a[id].storage != Storage::Sensor)
      continue;
    VariableId twin = names.findSensor(a[id].name);
    if (!twin || (byId && twin != id) || !codeAlike(a, a[id].type, b, b[twin].type))
      return false;
  }
  return true;
}

bool haveSameKindOfTester(const Model &a, const Model &b) {
  return !dictatesValues(a) && !dictatesValues(b) &&
         allowsSimultaneousInputs(a) == allowsSimultaneousInputs(b) &&
         allowsPassiveSteps(a) == allowsPassiveSteps(b);
}

} // namespace

Coding::Coding(const Model &from, llvm::ArrayRef<TypeId> fromTypes, const Model &to,
               llvm::ArrayRef<TypeId> toTypes) {
  TypeAligner aligner(from, to);
  isAligned = std::ranges::equal(fromTypes, toTypes,
                                 [&](TypeId a, TypeId b) { return aligner.align(a, b); });
  if (isAligned) {
    scalars = std::move(aligner.scalars);
    return;
  }
  std::vector<TypeId> types;
  for (TypeId type : fromTypes)
    appendScalarTypes(from, type, types);
  for (TypeId type : types)
    scalars.push_back(
        {.from = valuesOf(from, type), .isOpaque = from[type].kind == TypeKind::Opaque});
}

bool Coding::passes() const {
  return isAligned && llvm::all_of(scalars, std::mem_fn(&Scalar::passes));
}

bool Coding::isVerbatim() const {
  return passes() && llvm::all_of(scalars, [](auto &each) { return each.to.contains(each.from); });
}

std::vector<TypeId> parameterTypesOf(const Event &event) {
  auto types = llvm::map_range(event.parameters, std::mem_fn(&Field::type));
  return {types.begin(), types.end()};
}

bool takeSameStimuli(const Model &a, const Model &b) {
  return haveSameKindOfTester(a, b) && a.assumptions.empty() && b.assumptions.empty() &&
         hasInterfaceOf(a, b, false) && hasInterfaceOf(b, a, false);
}

bool shareIds(const Model &a, const Model &b, const IdVector<StateId, StateId> &states) {
  for (StateId id : a.states.ids())
    if (states[id] != id || a[id].parent != b[id].parent || a[id].kind != b[id].kind)
      return false;
  return a.states.size() == b.states.size() && haveSameKindOfTester(a, b) &&
         hasInterfaceOf(a, b, true) && hasInterfaceOf(b, a, true);
}

} // namespace ambit
