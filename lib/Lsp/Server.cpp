#include "Lsp/Server.h"

#include "Lsp/Completion.h"
#include "Lsp/References.h"
#include "Lsp/Rename.h"
#include "Lsp/Symbols.h"
#include "Parse/Formatter.h"
#include "Support/Uri.h"

namespace ambit::lsp {
namespace {

json::Value errorReply(json::Value id, const Refusal &refusal) {
  return json::Object{{"jsonrpc", "2.0"},
                      {"id", std::move(id)},
                      {"error", json::Object{{"code", static_cast<int>(refusal.code)},
                                             {"message", textValue(refusal.message)}}}};
}

/// Nothing that goes wrong with one message may end the server.
std::optional<Refusal> refusalOf(llvm::function_ref<void()> work) {
  try {
    work();
    return std::nullopt;
  } catch (const Refusal &refusal) {
    return refusal;
  } catch (const std::exception &error) {
    return Refusal{ErrorCode::InternalError, error.what()};
  }
}

json::Value capabilities() {
  constexpr int Incremental = 2;
  return json::Object{
      {"positionEncoding", "utf-16"},
      {"textDocumentSync",
       json::Object{{"openClose", true}, {"change", Incremental}, {"save", json::Object()}}},
      {"definitionProvider", true},
      {"referencesProvider", true},
      {"renameProvider", json::Object{{"prepareProvider", true}}},
      {"hoverProvider", true},
      {"completionProvider", json::Object{{"triggerCharacters", json::Array{".", "@"}}}},
      {"documentSymbolProvider", true},
      {"documentFormattingProvider", true},
      {"workspace",
       json::Object{{"workspaceFolders",
                     json::Object{{"supported", true}, {"changeNotifications", true}}}}}};
}

json::Value definitionsAt(const Snapshot &snapshot, size_t offset) {
  json::Array places;
  for (const Definition *definition : snapshot.referenceAt(offset).definitions)
    places.push_back(snapshot.place(definition->location));
  Location cursor = snapshot.locate(offset);
  for (FileId file : snapshot.diags.sources.ids())
    if (Location import = snapshot.importOf(file); import && import.file == cursor.file &&
                                                   import.offset <= cursor.offset &&
                                                   cursor.offset < import.offset + import.length)
      places.push_back(snapshot.place({file}));
  return places;
}

json::Value renamedAt(const Snapshot &snapshot, size_t offset) {
  auto [location, definitions] = snapshot.referenceAt(offset);
  if (definitions.empty())
    return nullptr;
  return json::Object{{"range", snapshot.range(location)},
                      {"placeholder", textValue(definitions.front()->name)}};
}

json::Value formatted(const Workspace &workspace, const TextFile &buffer) {
  SourceSet sources;
  FileId file = sources.read(workspace, buffer.key);
  std::optional<std::string> text = file ? formatSource(sources.diags, file) : std::nullopt;
  if (!text)
    return nullptr;
  const Document &document = *buffer.document;
  return document.editsTo(document.text().take_front(document.markLength()).str() + *text);
}

} // namespace

Server::Server(Sender send, std::string serverVersion, CheckRecipe recipe)
    : send(std::move(send)), serverVersion(std::move(serverVersion)), recipe(std::move(recipe)) {}

void Server::receive(const MessageReader::Frame &frame) {
  // To refuse a change for a bad byte would leave the server with another text than the editor's.
  std::optional<json::Value> message = parseJson(*textValue(frame.body).getAsString());
  if (!message)
    return send(
        errorReply(nullptr, {ErrorCode::ParseError,
                             frame.problem.empty() ? "the message is not JSON" : frame.problem}));
  const json::Value *id = findMember(*message, "id"), *method = findMember(*message, "method");
  // The server asks nothing, so it needs no answer.
  if (id && !method)
    return;
  if (!method || !method->getAsString() ||
      (id && !id->getAsString() && !std::isfinite(id->getAsNumber().value_or(HUGE_VAL))))
    return send(errorReply(
        nullptr, {ErrorCode::InvalidRequest, "a message needs a method, and a plain id or none"}));
  const json::Value none = nullptr, *given = findMember(*message, "params");
  const json::Value &params = given ? *given : none;
  std::optional<Refusal> refusal = refusalOf([&] {
    if (id)
      send(json::Object{
          {"jsonrpc", "2.0"}, {"id", *id}, {"result", answer(*method->getAsString(), params)}});
    else
      heed(*method->getAsString(), params);
  });
  if (refusal && id)
    send(errorReply(*id, *refusal));
  else if (refusal)
    logError(fmt::format("{}: {}", *method->getAsString(), refusal->message));
}

json::Value Server::answer(llvm::StringRef method, const json::Value &params) {
  if (phase == Phase::Starting && method == "initialize")
    return initialize(params);
  if (phase == Phase::Starting)
    throw Refusal{ErrorCode::NotInitialized, "'initialize' must come first"};
  if (phase == Phase::ShutDown || method == "initialize")
    throw Refusal{ErrorCode::InvalidRequest, fmt::format("it is too late for '{}'", method)};
  if (method != "shutdown")
    return answerAboutDocument(method, params);
  phase = Phase::ShutDown;
  check.reset();
  return nullptr;
}

json::Value Server::initialize(const json::Value &params) {
  for (const json::Value &folder : itemsAt(params, "workspaceFolders"))
    workspace.folders.insert(keyOfUri(textAt(folder, "uri")));
  if (workspace.folders.empty() && findMember(params, "rootUri"))
    workspace.folders.insert(keyOfUri(textAt(params, "rootUri")));
  takesMarkdown = llvm::is_contained(
      itemsAt(params, "capabilities.textDocument.hover.contentFormat"), json::Value("markdown"));
  takesNestedOutline =
      flagAt(params, "capabilities.textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
  phase = Phase::Serving;
  return json::Object{{"capabilities", capabilities()},
                      {"serverInfo", json::Object{{"name", "ambit"}, {"version", serverVersion}}}};
}

json::Value Server::answerAboutDocument(llvm::StringRef method, const json::Value &params) {
  auto is = [&](const char *name) { return method == std::string("textDocument/") + name; };
  auto key = [&]() -> const std::string & { return bufferOf(params).key; };
  auto offset = [&] { return bufferOf(params).document->offsetAt(params, "position"); };
  if (is("definition"))
    return definitionsAt(snapshotOf(key()), offset());
  if (is("references"))
    return References(workspace, key(), offset())
        .places(flagAt(params, "context.includeDeclaration"));
  if (is("prepareRename"))
    return renamedAt(snapshotOf(key()), offset());
  if (is("rename"))
    return rename(workspace, key(), offset(), textAt(params, "newName"));
  if (is("hover"))
    return hover(snapshotOf(key()), offset(), takesMarkdown);
  if (is("completion"))
    return complete(workspace, bufferOf(params), offset());
  if (is("documentSymbol"))
    return outline(snapshotOf(key()), takesNestedOutline);
  if (is("formatting"))
    return formatted(workspace, bufferOf(params));
  throw Refusal{ErrorCode::MethodNotFound, fmt::format("there is no method '{}'", method)};
}

void Server::heed(llvm::StringRef method, const json::Value &params) {
  wasToldToExit |= method == "exit";
  if (phase != Phase::Serving)
    return;
  if (method == "textDocument/didOpen") {
    open(params);
  } else if (method == "textDocument/didChange") {
    change(params);
  } else if (method == "textDocument/didSave") {
    save(bufferOf(params).key);
  } else if (method == "textDocument/didClose") {
    std::string key = bufferOf(params).key;
    workspace.buffers.erase(key);
    forgetReadersOf(key);
  } else if (method == "workspace/didChangeWatchedFiles") {
    forgetOutdated();
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    for (const json::Value &folder : itemsAt(params, "event.removed"))
      workspace.folders.erase(keyOfUri(textAt(folder, "uri")));
    for (const json::Value &folder : itemsAt(params, "event.added"))
      workspace.folders.insert(keyOfUri(textAt(folder, "uri")));
  }
}

void Server::open(const json::Value &params) {
  std::string uri = textAt(params, "textDocument.uri").str(), key = keyOfUri(uri);
  // Through a link, one file can be in two buffers. Imports see the first.
  if (workspace.buffers.contains(key) && workspace.buffers.at(key).uri != uri)
    key = uri;
  workspace.overlay(
      {key, uri, pathOfUri(uri).value_or(uri), nullptr, numberAt(params, "textDocument.version")},
      textAt(params, "textDocument.text").str());
  unanswered.insert(uri);
  forgetReadersOf(key);
  forgetOutdated();
}

void Server::change(const json::Value &params) {
  TextFile buffer = bufferOf(params);
  for (const json::Value &each : itemsAt(params, "contentChanges"))
    buffer.document = std::make_shared<Document>(buffer.document->changedBy(each));
  buffer.version = numberAt(params, "textDocument.version");
  workspace.buffers[buffer.key] = buffer;
  unanswered.insert(buffer.uri);
  forgetReadersOf(buffer.key);
}

void Server::save(const std::string &key) {
  forgetOutdated();
  for (const std::string &each : llvm::make_first_range(workspace.buffers))
    if (recipe.run && snapshotOf(each).findFile(key) && !llvm::is_contained(waitingChecks, each))
      waitingChecks.push_back(each);
}

void Server::forgetReadersOf(const std::string &key) {
  std::erase_if(results, [&](const auto &entry) {
    return entry.first == key || entry.second.snapshot->findFile(key);
  });
  std::erase_if(waitingChecks, [&](const std::string &each) { return !results.contains(each); });
  if (check && !results.contains(check->key))
    check.reset();
  hasNews = true;
}

void Server::forgetOutdated() {
  std::set<std::string> outdated;
  for (const auto &[key, known] : results) {
    const Snapshot &snapshot = *known.snapshot;
    // An import that could not be read may be there now.
    if (snapshot.diags.hasErrors())
      outdated.insert(key);
    for (FileId id : snapshot.diags.sources.ids()) {
      Diagnostics unreadable;
      const TextFile &then = snapshot.fileOf({id});
      std::optional<TextFile> now = workspace.read(unreadable, then.key, {});
      if (!now || now->document->text() != then.document->text())
        outdated.insert(then.key);
    }
  }
  for (const std::string &key : outdated)
    forgetReadersOf(key);
}

const TextFile &Server::bufferOf(const json::Value &params) const {
  llvm::StringRef uri = textAt(params, "textDocument.uri");
  // A link on the way to the file may have changed since it was opened.
  for (const TextFile &buffer : llvm::make_second_range(workspace.buffers))
    if (buffer.uri == uri)
      return buffer;
  auto buffer = workspace.buffers.find(keyOfUri(uri));
  if (buffer == workspace.buffers.end())
    throw Refusal{ErrorCode::InvalidParams, fmt::format("'{}' is not open", uri)};
  return buffer->second;
}

const Snapshot &Server::snapshotOf(const std::string &key) {
  if (!results.contains(key))
    results.emplace(key, Results{std::make_unique<Snapshot>(workspace, key)});
  return *results.at(key).snapshot;
}

void Server::catchUp() {
  if (phase != Phase::Serving)
    return;
  std::optional<Refusal> refusal = refusalOf([&] {
    if (std::exchange(hasNews, false))
      publish();
    startCheck();
  });
  if (refusal)
    logError(refusal->message);
}

/// A file's declarations may use what only the models that import it declare.
bool Server::isResolvedByImporter(const Snapshot &snapshot, const Diagnostic &error) const {
  if (error.name != diag::UnknownName.name || error.location.file != snapshot.file)
    return false;
  Span name = snapshot.spanOf(error.location);
  for (const auto &[key, known] : results)
    if (key != snapshot.key && known.snapshot->findFile(name.key))
      for (const NameUse &use : known.snapshot->names().uses())
        if (use.location.offset == error.location.offset &&
            known.snapshot->fileOf(use.location).key == name.key)
          return true;
  return false;
}

void Server::publish() {
  std::map<std::string, std::optional<int64_t>> versions;
  for (const auto &[key, buffer] : workspace.buffers) {
    snapshotOf(key);
    versions[buffer.uri] = buffer.version;
  }
  std::vector<Problems> parts;
  for (const auto &[key, known] : results) {
    const Snapshot &snapshot = *known.snapshot;
    parts.push_back(problemsOf(snapshot, workspace.buffers.at(key).uri,
                               [&](auto &each) { return !isResolvedByImporter(snapshot, each); }));
    parts.push_back(known.findings);
  }
  Problems earlier = std::exchange(published, merged(parts));
  std::set<std::string> uris = std::exchange(unanswered, {});
  for (const Problems *problems : {&earlier, &published})
    for (const auto &[uri, list] : *problems)
      if (!earlier.contains(uri) || !published.contains(uri) || !(earlier[uri] == published[uri]))
        uris.insert(uri);
  for (const std::string &uri : uris) {
    json::Object params{{"uri", textValue(uri)},
                        {"diagnostics", published.contains(uri) ? published[uri] : json::Array()}};
    if (versions[uri])
      params["version"] = *versions[uri];
    notify("textDocument/publishDiagnostics", std::move(params));
  }
}

void Server::startCheck() {
  for (; !check && !waitingChecks.empty(); waitingChecks.pop_front())
    if (const Snapshot &snapshot = snapshotOf(waitingChecks.front());
        !snapshot.modelNames().empty()) {
      check.emplace(workspace, snapshot, recipe);
      if (check->descriptor() < 0)
        advanceCheck();
    }
}

void Server::advanceCheck() {
  std::optional<Problems> findings = check->advance();
  if (!findings)
    return;
  results.at(check->key).findings = std::move(*findings);
  unanswered.insert(workspace.buffers.at(check->key).uri);
  check.reset();
  hasNews = true;
}

void Server::notify(llvm::StringRef method, json::Object params) const {
  send(json::Object{{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}});
}

void Server::logError(llvm::StringRef message) const {
  constexpr int Error = 1;
  notify("window/logMessage", json::Object{{"type", Error}, {"message", textValue(message)}});
}

} // namespace ambit::lsp
