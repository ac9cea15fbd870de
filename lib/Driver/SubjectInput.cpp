#include "Driver/SubjectInput.h"

#include "Optimize/Models/RandomLts.h"
#include "Support/Watchdog.h"

namespace ambit {

namespace option {
const Option RandomModels{"random-lts", OptionKind::Count, "N", "Add this many random models",
                          "",           nullptr,           0,   1};
const Option Shape{"shape", OptionKind::List, "KEY=N,...", "The size of a random model",
                   "depth=15,loops=2,forks=3,joins=3"};
} // namespace option

std::optional<Model> makeRandomLts(const Invocation &invocation, uint64_t seed) {
  constexpr uint32_t MaxCount = 10'000;
  LtsShape shape;
  std::map<llvm::StringRef, uint32_t *> fields = {{"depth", &shape.depth},
                                                  {"loops", &shape.loops},
                                                  {"forks", &shape.forks},
                                                  {"joins", &shape.joins}};
  for (const std::string &item : invocation.args.list(option::Shape)) {
    auto [key, number] = llvm::StringRef(item).split('=');
    if (uint32_t *field = fields[key];
        !field || number.getAsInteger(10, *field) || *field > MaxCount) {
      invocation.diags.report(diag::Usage, invocation.locate(option::Shape, item),
                              "expected depth=, loops=, forks= or joins=, and a number up to {}",
                              MaxCount);
      return std::nullopt;
    }
  }
  Phase making(Phase::Kind::Preparing, "making the model");
  std::optional<Model> model = randomLts(shape, seed);
  if (!model)
    invocation.diags.report(diag::Usage, {},
                            "a depth of {} leaves no place for so many loops, forks and joins",
                            shape.depth);
  return model;
}

std::vector<Subject> obtainModelSubjects(Invocation &invocation, MatrixNeeds needs,
                                         const Budget &budget) {
  const std::vector<std::string> &paths = invocation.args.operands;
  size_t count = paths.size() + invocation.args.count(option::RandomModels);
  std::vector<Subject> subjects;
  for (size_t index = 0; index < count && (index == 0 || !budget.exhausted()); ++index) {
    Arguments args = invocation.args;
    Invocation single{invocation.command, args, invocation.diags, invocation.format, &budget};
    std::unique_ptr<Session> session;
    if (index < paths.size()) {
      args.operands = {paths[index]};
      session = Session::open(single);
    } else if (auto model =
                   makeRandomLts(invocation, args.count(option::Seed) + index - paths.size())) {
      session = std::make_unique<Session>(single, std::move(*model));
    }
    if (!session)
      return {};
    std::string name = index < paths.size() ? paths[index] : session->model.name;
    std::unique_ptr<SuiteMatrixInput> made =
        SuiteMatrixInput::make(std::move(session), needs, index, count);
    if (!made) {
      // If a limit is the cause, the subjects so far are a partial experiment.
      if (!subjects.empty())
        subjects.back().matrix.isPartial = true;
      break;
    }
    subjects.push_back({name, std::move(made->matrix)});
  }
  return subjects;
}

} // namespace ambit
