#include "Emit/ModelWriters/ModelWriters.h"
#include "IR/LtsBuilder.h"
#include "IR/Printer.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// The format has no escapes, so a label is spelled without quotes, on one line.
std::string autLabel(const Model &model, const Printer &printer, const LtsLabel &label) {
  bool isSigned = label.style == LabelStyle::Signed;
  std::vector<std::string> outputs;
  for (EventId output : label.outputs)
    outputs.push_back((isSigned ? "!" : "expect ") + printer.text(output));
  std::string text = llvm::join(outputs, ", ");
  if (label.trigger) {
    llvm::StringRef mark = isSigned                                        ? "?"
                           : label.style == LabelStyle::Plain              ? ""
                           : model[label.trigger].kind == EventKind::Input ? "step "
                                                                           : "condition ";
    text =
        fmt::format("{}{}{}{}", mark, printer.text(label.trigger), text.empty() ? "" : " / ", text);
  } else if (text.empty()) {
    text = "tau";
  }
  std::replace_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return text;
}

} // namespace

void writeModelAsAut(Diagnostics &diags, const Model &model, llvm::raw_ostream &out) {
  if (model.notation != Notation::Lts) {
    diags.report(diag::Unsupported, model.location, "only an LTS can be written as 'aut'")
        .note({}, "'ambit explore --format aut' writes the reachability graph of any model");
    return;
  }
  Printer printer(model);
  auto number = [](StateId state) { return state.index - 1; };
  print(out, "des ({}, {}, {})\n", number(model[RootState].initial.front()),
        model.transitions.size(), model[RootState].children.size());
  for (const Transition &transition : model.transitions)
    print(out, "({}, \"{}\", {})\n", number(transition.source),
          autLabel(model, printer, labelOf(model, transition)), number(transition.targets.front()));
}

} // namespace ambit
