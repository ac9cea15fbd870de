// The target for what a program under test replies.
#include "Fuzz.h"

#include "Run/Protocol.h"
#include "Suite/SuiteJson.h"
#include "Suite/Vocabulary.h"
#include "Support/Files.h"

#include <llvm/Support/JSON.h>

namespace ambit::fuzz {
namespace {

bool isDefinite(const Value &value) {
  return value.kind != Value::Kind::Unchecked && llvm::all_of(value.items, isDefinite);
}

void checkAnswer(const Answer &answer, const Vocabulary &vocabulary) {
  require(!answer.isCancelled, "a reply cannot cancel the run");
  require(answer.isWhole() == answer.problem.empty(), "only a bad reply has a problem");
  require(llvm::json::isUTF8(answer.problem), "a problem is told as text", answer.problem);
  if (!answer.isWhole())
    return;
  for (const Message &output : answer.outputs)
    require(llvm::all_of(output.args, isDefinite), "no value of a reply stands for any value");
  Messages normal = vocabulary.normalise(answer.outputs);
  require(vocabulary.encodeOutputs(normal) == vocabulary.encodeOutputs(answer.outputs),
          "outputs are judged as they are shown");
  std::string shown = text(normal);
  require(llvm::json::isUTF8(shown), "outputs are shown as text", shown);

  std::string line = written([&](llvm::raw_ostream &out) {
    llvm::json::OStream json(out);
    json.object([&] {
      json.attributeBegin("output");
      writeJson(json, answer.outputs);
      json.attributeEnd();
    });
  });
  Answer again = parseReply(line);
  require(again.isWhole() && again.outputs == answer.outputs,
          "outputs that are written read back the same", line);
}

/// A bad reply fails a test and is no error of Ambit's input, so every line counts as accepted.
bool readReplies(Trial &trial) {
  static const Vocabulary vocabulary(subject().model);
  std::string bytes = readBytes(trial.diags, trial.path).value();
  for (llvm::StringRef line : llvm::split(bytes, '\n'))
    checkAnswer(parseReply(line), vocabulary);
  return true;
}

} // namespace

void addReplyTarget(std::vector<Target> &targets) {
  targets.push_back({"replies", {".replies"}, readReplies});
}

} // namespace ambit::fuzz
