// What the user says about a model's file, where the file itself does not.
#pragma once

#include <string>
#include <vector>

namespace ambit {

/// Each may be empty.
struct ReadOptions {
  /// The options that a format's reader heeds, as bits. All heed `model`.
  enum Heeds : unsigned { Start = 1 << 0, Outputs = 1 << 1, Sensors = 1 << 2, Bind = 1 << 3 };

  /// Picks one of several models in the file.
  std::string model;
  /// The state to start in, whatever the file says.
  std::string start;
  /// The events that the model sends to its host.
  std::vector<std::string> outputs;
  /// The variables that its host sets.
  std::vector<std::string> sensors;
  /// The paths of files that bind what the model leaves open.
  std::vector<std::string> bindings;

  bool operator==(const ReadOptions &) const = default;
};

} // namespace ambit
