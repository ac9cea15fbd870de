// Steps in the notation of `simulate --inputs`.
#pragma once

#include "IR/Model.h"
#include "Semantics/Label.h"

namespace ambit {

/// What programs read has decimal numbers. People see each as its type was declared.
enum class Radix { Decimal, Declared };

/// Whether the value at the front of `scalars` is unchecked as a whole.
bool startsUnchecked(const Model &model, TypeId type, llvm::ArrayRef<int64_t> scalars);

/// An event's or a sensor's name, quoted unless it reads as one word.
std::string wordText(llvm::StringRef name);

/// Consumes the scalars of one value from the front of `scalars`.
std::string valueText(const Model &model, TypeId type, llvm::ArrayRef<int64_t> &scalars,
                      Radix radix = Radix::Decimal);

/// `pin(4711)`, `t+c`, `@set(degC=50) tick`, `@wait(30000ms)`, or for an LTS's output step `!done`.
std::string stimulusText(const Model &model, Facts step, Radix radix = Radix::Decimal);

/// `cash(20), eject`. Empty if there is no output.
std::string outputsText(const Model &model, Facts step, Radix radix = Radix::Decimal);

/// The stimulus, and after a slash any outputs.
std::string stepText(const Model &model, Facts step, Radix radix = Radix::Decimal);

/// The values of the facts that follow `step[head]` and belong to it: the arguments of an event, or
/// the scalars of a sensor, its first included.
std::vector<int64_t> scalarsAt(Facts step, size_t head);

} // namespace ambit
