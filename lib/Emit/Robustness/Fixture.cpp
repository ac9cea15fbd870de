#include "Emit/Robustness/Fixture.h"

#include "Emit/Bindings/Signature.h"
#include "IR/Harness.h"
#include "IR/Names.h"
#include "Observe/Observables.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// The names of some entities, and what each stands for.
template <typename Meaning>
using NameTable = std::map<std::string, Meaning, std::less<>>;

class FixtureReader {
public:
  FixtureReader(Diagnostics &diags, FileId file, const Model &model) : diags(diags), file(file) {
    for (const std::string &name : observableStates(model))
      states[name] = {};
    Signature signature(model);
    for (const auto &[name, id] : signature.variables)
      variables[name] = model[id].type;
    for (TransitionId id : model.transitions.ids())
      if (!model[id].name().empty())
        subjects[model[id].name()] = {.transition = id};
    for (EventId id : signature.inputs)
      subjects[portAndName(model[id].port, model[id].name)].input = id;
  }

  std::optional<Fixture> read() {
    size_t errors = diags.errorCount();
    llvm::SmallVector<llvm::StringRef> lines;
    llvm::SplitString(diags.sources.text(file), lines, "\r\n");
    for (llvm::StringRef line : lines) {
      llvm::StringRef text = line.trim();
      if (line.starts_with("[") && !line.starts_with("[[") && text.ends_with("]"))
        beginSection(text.drop_front().drop_back().trim());
      else if (code)
        *code = *code ? code->through(locate(line)) : locate(line);
      else if (!text.empty() && !text.starts_with("#") && !text.starts_with("//"))
        readEntry(text);
    }
    if (!fixture.states.empty() && diags.errorCount() == errors)
      for (const std::string &name : llvm::make_first_range(states))
        if (!fixture.states.contains(name))
          diags.report(diag::Syntax, statesHeading, "[states] lacks '{}'", name);
    return diags.errorCount() == errors ? std::optional(std::move(fixture)) : std::nullopt;
  }

private:
  Location locate(llvm::StringRef text) const { return diags.sources.locate(file, text); }

  template <typename Table>
  const Table::value_type *find(const Table &table, llvm::StringRef name, llvm::StringRef noun) {
    if (name.size() > 1 && name.starts_with("\"") && name.ends_with("\""))
      name = name.drop_front().drop_back();
    if (auto found = table.find(std::string_view(name)); found != table.end())
      return &*found;
    auto known = llvm::make_first_range(table);
    diags.report(diag::UnknownName, locate(name), "the model has no {} '{}'", noun, name)
        .suggest(name, std::vector<std::string>(known.begin(), known.end()));
    return nullptr;
  }

  void beginSection(llvm::StringRef heading) {
    llvm::StringRef word = heading.take_until(llvm::isSpace);
    section = word.lower();
    unwanted = {};
    code = section == "global"     ? &fixture.global
           : section == "setup"    ? &fixture.setUp
           : section == "teardown" ? &fixture.tearDown
                                   : &unwanted;
    if (section == "states" || section == "variables") {
      code = nullptr;
      statesHeading = section == "states" ? locate(heading) : statesHeading;
    } else if (section == "before") {
      if (const auto *subject =
              find(subjects, heading.substr(word.size()).ltrim(), "input or transition"))
        code = &fixture.snippets.emplace_back(subject->second).code;
    } else if (code == &unwanted) {
      diags.report(diag::UnknownName, locate(word), "there is no section '{}'", word)
          .suggest(section, {"states", "variables", "global", "setup", "teardown", "before"});
    } else if (*code) {
      diags.report(diag::DuplicateName, locate(word), "there is already a section '{}'", word);
    }
  }

  void readEntry(llvm::StringRef line) {
    size_t equals = line.find('=', line.starts_with("\"") ? line.find('"', 1) : 0);
    llvm::StringRef name = line.take_front(equals).rtrim();
    llvm::StringRef expression = line.substr(equals).substr(1).ltrim().rtrim("; ");
    auto bind = [&](auto &bindings, const auto *known) {
      if (known && !bindings.insert({known->first, {expression.str(), known->second}}).second)
        diags.report(diag::DuplicateName, locate(name), "'{}' already has an expression", name);
    };
    if (section.empty())
      diags.report(diag::Syntax, locate(line), "expected a section, such as [states]");
    else if (expression.empty() || expression.starts_with("="))
      diags.report(diag::Syntax, locate(line), "expected NAME = EXPRESSION");
    else if (section == "states")
      bind(fixture.states, find(states, name, "basic state"));
    else
      bind(fixture.variables, find(variables, name, "variable"));
  }

  Diagnostics &diags;
  FileId file;
  NameTable<TypeId> states, variables;
  NameTable<Fixture::Snippet> subjects;

  Fixture fixture;
  std::string section;
  Location statesHeading;
  /// What the section's lines are added to, if they are C++. A faulty section's go to `unwanted`.
  Location *code = nullptr;
  Location unwanted;
};

} // namespace

std::optional<Fixture> parseFixture(Diagnostics &diags, FileId file, const Model &model) {
  return FixtureReader(diags, file, model).read();
}

} // namespace ambit
