// How the Ambit language and Estelle's Pascal differ, once both are syntax trees.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <array>

namespace ambit {

struct Dialect {
  bool ignoresCase = false;
  /// `integer`, `maxint`, `ord` and the rest are declared around the model.
  bool hasPascalNames = false;
  /// The built-in types that a message may suggest.
  std::array<std::string_view, 3> typeNames;

  /// Text is a character or an array of them, and never a `string`.
  bool textIsCharacters = false;
  /// A function without parameters is called without parentheses.
  bool callsByBareName = false;
  /// `<=` and `>=` on sets test inclusion.
  bool ordersSets = false;
  /// `Red..Blue` is a type, though one that Ambit cannot model.
  bool hasEnumSubranges = false;
  /// A `for` names a declared variable, and does not declare its counter.
  bool countsInVariables = false;
  /// The parameters of a received interaction are in scope even where they are not listed.
  bool bindsAllParameters = false;
  /// A module's class must suit the body that has its header, rather than the one with its `init`.
  bool placesModuleAtHeader = false;

  /// `Colour.Red` tells enumerators apart. Otherwise an inner one hides an outer one.
  bool qualifiesEnumerators = false;
  /// `in(S)`.
  bool testsStates = false;
  /// `x = any` and `x = fresh`.
  bool hasChoices = false;
  /// `size` and `remove`.
  bool hasLists = false;

  /// The same text for all spellings of one name.
  std::string keyOf(llvm::StringRef name) const { return ignoresCase ? name.lower() : name.str(); }
};

inline constexpr Dialect AmbitDialect{.typeNames = {"bool", "int", "string"},
                                      .qualifiesEnumerators = true,
                                      .testsStates = true,
                                      .hasChoices = true,
                                      .hasLists = true};

inline constexpr Dialect PascalDialect{.ignoresCase = true,
                                       .hasPascalNames = true,
                                       .typeNames = {"boolean", "integer", "char"},
                                       .textIsCharacters = true,
                                       .callsByBareName = true,
                                       .ordersSets = true,
                                       .hasEnumSubranges = true,
                                       .countsInVariables = true,
                                       .bindsAllParameters = true,
                                       .placesModuleAtHeader = true};

} // namespace ambit
