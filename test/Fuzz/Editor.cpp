// The targets for what an editor sends to the language server.
#include "Fuzz.h"

#include "Lsp/Server.h"
#include "Support/Uri.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::fuzz {
namespace {

using Frames = std::vector<lsp::MessageReader::Frame>;

Frames framesOf(llvm::StringRef bytes, size_t pieceSize) {
  lsp::MessageReader reader;
  Frames frames;
  for (; !bytes.empty(); bytes = bytes.substr(pieceSize)) {
    reader.append(bytes.take_front(pieceSize));
    while (auto frame = reader.next())
      frames.push_back(std::move(*frame));
  }
  return frames;
}

/// A server that has been started, and whose every message is checked.
class Conversation {
public:
  Conversation() { ask("initialize", {}); }

  void send(const lsp::MessageReader::Frame &frame) {
    server.receive(frame);
    server.catchUp();
  }

  void tell(llvm::StringRef method, llvm::json::Object params, llvm::json::Value id = nullptr) {
    send({written([&](llvm::raw_ostream &out) {
      out << llvm::json::Object{
          {"id", std::move(id)}, {"method", method}, {"params", std::move(params)}};
    })});
  }

  void ask(llvm::StringRef method, llvm::json::Object params) {
    size_t before = replies;
    tell(method, std::move(params), 1);
    require(replies == before + 1, "a request has one reply", method);
  }

private:
  void check(const llvm::json::Value &message) {
    std::string bytes = lsp::framed(message);
    Frames frames = framesOf(bytes, bytes.size());
    require(frames.size() == 1 && parseJson(frames[0].body), "what is sent reads back", bytes);
    const llvm::json::Value *code = lsp::findMember(message, "error.code");
    require(!code || code->getAsInteger() != static_cast<int>(lsp::ErrorCode::InternalError),
            "no request meets an internal error", bytes);
    replies += !lsp::findMember(message, "method");
  }

  size_t replies = 0;
  lsp::Server server{[this](const llvm::json::Value &message) { check(message); }, "0"};
};

/// A bad message gets an error in reply, so every input counts as accepted.
bool readMessages(Trial &trial) {
  std::string bytes = readBytes(trial.diags, trial.path).value();
  Frames frames = framesOf(bytes, bytes.size());
  for (size_t pieceSize : {1, 7})
    require(framesOf(bytes, pieceSize) == frames, "pieces of any size give the same messages");
  // The server would search the machine's folders for the importers of a file.
  if (llvm::StringRef(bytes).contains_insensitive("file:"))
    return true;
  Conversation conversation;
  for (const lsp::MessageReader::Frame &frame : frames)
    conversation.send(frame);
  // Most changes to a body spoil its length, so each line is a message too.
  for (llvm::StringRef line : llvm::split(bytes, '\n'))
    conversation.send({line.str()});
  conversation.ask("shutdown", {});
  return true;
}

/// Opens the input, and asks something that depends on it.
bool editModel(Trial &trial) {
  std::string text =
      lsp::textValue(readBytes(trial.diags, trial.path).value()).getAsString()->str();
  using llvm::json::Object;
  std::string uri = uriOf(trial.path);
  Conversation conversation;
  conversation.tell("textDocument/didOpen",
                    Object{{"textDocument", Object{{"uri", uri}, {"version", 1}, {"text", text}}}});
  constexpr llvm::StringLiteral Methods[] = {"documentSymbol", "hover", "completion", "rename"};
  size_t hash = std::hash<std::string>()(text);
  llvm::json::Value range = lsp::Document(text).range((hash >> 8) % (text.size() + 1), 0);
  conversation.ask(("textDocument/" + Methods[hash % std::size(Methods)]).str(),
                   Object{{"textDocument", Object{{"uri", uri}}},
                          {"position", *lsp::findMember(range, "start")},
                          {"newName", "x"}});
  return true;
}

} // namespace

void addEditorTargets(std::vector<Target> &targets) {
  targets.push_back({"lsp", {".lsp"}, readMessages});
  targets.push_back({"editing", {".amb"}, editModel});
}

} // namespace ambit::fuzz
