// Checks a file's models in a process of its own, so that no search can stall or end the server.
#pragma once

#include "Lsp/Problems.h"

#include <sys/types.h>

namespace ambit::lsp {

struct CheckRecipe {
  /// Reports what is wrong with the model's behaviour. It may end its process.
  std::function<void(Diagnostics &, Model)> run;
  /// About how long that takes at most.
  double seconds = 0;
};

class BackgroundCheck {
public:
  /// The server must have no other thread.
  BackgroundCheck(const Workspace &workspace, const Snapshot &snapshot, const CheckRecipe &recipe);
  BackgroundCheck(const BackgroundCheck &) = delete;
  /// Ends the process if it is still running.
  ~BackgroundCheck();

  /// Becomes readable when `advance` has something to do. Negative if no process could be started.
  int descriptor() const { return pipe; }
  /// The findings, once they are whole.
  std::optional<Problems> advance();

  const std::string key;

private:
  std::string uri;
  pid_t process = -1;
  int pipe = -1;
  std::string received;
};

} // namespace ambit::lsp
