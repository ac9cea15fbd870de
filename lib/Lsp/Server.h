// Answers an editor's messages, as the Language Server Protocol has them.
#pragma once

#include "Lsp/BackgroundCheck.h"

#include <deque>

namespace ambit::lsp {

class Server {
public:
  using Sender = std::function<void(const json::Value &)>;

  /// Without a function in `recipe`, saving checks nothing.
  Server(Sender send, std::string serverVersion, CheckRecipe recipe = {});

  void receive(const MessageReader::Frame &frame);
  /// Does what can wait until no message does: sends diagnostics, and starts a check.
  void catchUp();

  /// Negative unless a check is running. Once it is readable, call `advanceCheck`.
  int checkDescriptor() const { return check ? check->descriptor() : -1; }
  void advanceCheck();

  bool hasExited() const { return wasToldToExit; }
  bool wasShutDown() const { return phase == Phase::ShutDown; }

private:
  enum class Phase { Starting, Serving, ShutDown };

  /// What is known of a buffer. It is forgotten when the buffer or an import changes.
  struct Results {
    std::unique_ptr<const Snapshot> snapshot;
    Problems findings;
  };

  json::Value answer(llvm::StringRef method, const json::Value &params);
  json::Value initialize(const json::Value &params);
  json::Value answerAboutDocument(llvm::StringRef method, const json::Value &params);
  void heed(llvm::StringRef method, const json::Value &params);
  void open(const json::Value &params);
  void change(const json::Value &params);
  void save(const std::string &key);
  void forgetReadersOf(const std::string &key);
  /// Forgets what no longer matches the buffers and the disk.
  void forgetOutdated();

  const TextFile &bufferOf(const json::Value &params) const;
  const Snapshot &snapshotOf(const std::string &key);
  bool isResolvedByImporter(const Snapshot &snapshot, const Diagnostic &error) const;
  void publish();
  void startCheck();
  void notify(llvm::StringRef method, json::Object params) const;
  void logError(llvm::StringRef message) const;

  Sender send;
  std::string serverVersion;
  CheckRecipe recipe;
  Phase phase = Phase::Starting;
  bool wasToldToExit = false, takesMarkdown = false, takesNestedOutline = false;

  Workspace workspace;
  std::map<std::string, Results> results;
  bool hasNews = false;
  /// The URIs of buffers whose latest version has had no diagnostics yet.
  std::set<std::string> unanswered;
  Problems published;
  /// One runs at a time.
  std::optional<BackgroundCheck> check;
  std::deque<std::string> waitingChecks;
};

/// Serves on standard input and output until the editor leaves. Says if it took proper leave.
bool serve(std::string serverVersion, CheckRecipe recipe);

} // namespace ambit::lsp
