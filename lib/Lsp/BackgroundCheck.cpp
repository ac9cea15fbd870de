#include "Lsp/BackgroundCheck.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ambit::lsp {
namespace {

/// Reads each model again, since those of a snapshot are not fit to run.
json::Value findingsOf(const Workspace &workspace, const Snapshot &snapshot,
                       const CheckRecipe &recipe) {
  constexpr double GraceSeconds = 20, LongestAlarm = 1e6;
  std::vector<Problems> parts;
  for (const std::string &name : snapshot.modelNames()) {
    alarm(std::min(2 * recipe.seconds + GraceSeconds, LongestAlarm));
    SourceSet sources;
    FileId file = sources.read(workspace, snapshot.key);
    std::optional<Model> model =
        parseModel(sources.diags, file, name, [&](Diagnostics &, auto path, Location at) {
          return sources.read(workspace, path, at);
        });
    if (!model)
      continue;
    recipe.run(sources.diags, std::move(*model));
    parts.push_back(
        problemsOf(sources, sources.fileOf({file}).uri, [](const Diagnostic &) { return true; }));
  }
  json::Object findings;
  for (auto &[uri, problems] : merged(parts))
    findings[uri] = std::move(problems);
  return findings;
}

/// Leaves the editor's messages to the server, and the processor to the editor.
void detachFromEditor() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int nothing = open("/dev/null", O_RDWR);
  dup2(nothing, STDIN_FILENO);
  dup2(nothing, STDOUT_FILENO);
  std::ignore = nice(10);
}

} // namespace

BackgroundCheck::BackgroundCheck(const Workspace &workspace, const Snapshot &snapshot,
                                 const CheckRecipe &recipe)
    : key(snapshot.key), uri(snapshot.fileOf({snapshot.file}).uri) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return;
  process = fork();
  if (process == 0) {
    detachFromEditor();
    // An exception must not reach the server's own code in this process.
    [&]() noexcept {
      llvm::raw_fd_ostream(ends[1], /*shouldClose=*/true)
          << findingsOf(workspace, snapshot, recipe);
    }();
    _exit(EXIT_SUCCESS);
  }
  pipe = ends[0];
  close(ends[1]);
}

BackgroundCheck::~BackgroundCheck() {
  if (process > 0) {
    kill(process, SIGKILL);
    waitpid(process, nullptr, 0);
  }
  if (pipe >= 0)
    close(pipe);
}

std::optional<Problems> BackgroundCheck::advance() {
  char piece[1 << 16];
  if (ssize_t count = read(pipe, piece, sizeof piece); count > 0) {
    received.append(piece, count);
    return std::nullopt;
  }
  std::optional<json::Value> findings = parseJson(received);
  if (!findings) {
    SourceSet nowhere;
    nowhere.diags.report(diag::LimitReached, {},
                         "the check on saving ended without a result; 'ambit check' says why");
    return problemsOf(nowhere, uri, [](const Diagnostic &) { return true; });
  }
  Problems problems;
  for (auto &[file, list] : *findings->getAsObject())
    problems[file.str()] = std::move(*list.getAsArray());
  return problems;
}

} // namespace ambit::lsp
