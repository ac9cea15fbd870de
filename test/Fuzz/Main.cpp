// libFuzzer's entry points, and the properties that every reader has.
#include "Fuzz.h"

#include "IR/Verifier.h"
#include "Support/Files.h"
#include "Support/Text.h"

#include <llvm/Support/FileSystem.h>

namespace ambit::fuzz {
namespace {

/// The chosen target, and a folder that holds nothing but its input.
class Harness {
public:
  explicit Harness(Target chosen) : target(std::move(chosen)) {
    require(!llvm::sys::fs::createUniqueDirectory("ambit-fuzz", folder), "a folder can be made");
  }
  ~Harness() { std::ignore = llvm::sys::fs::remove_directories(folder); }

  void run(llvm::StringRef input) const {
    Trial trial{fmt::format("{}/input{}", folder.str(), target.extensions.front())};
    std::error_code error;
    llvm::raw_fd_ostream(trial.path, error) << input;
    require(!error, "the input can be written");

    bool isAccepted = target.read(trial);
    for (const Diagnostic &diagnostic : trial.diags.all()) {
      require(diagnostic.name != diag::InvalidModel.name, "models pass the verifier",
              diagnostic.message);
      requireInFile(trial.diags.sources, diagnostic.location, diagnostic.message);
      for (const Diagnostic::Note &note : diagnostic.notes)
        requireInFile(trial.diags.sources, note.location, note.message);
    }
    require(isAccepted != trial.diags.hasErrors(), "input is either accepted or has an error",
            messagesOf(trial.diags));
  }

private:
  static void requireInFile(const Sources &sources, Location location, std::string_view message) {
    require(!location || uint64_t{location.offset} + location.length <=
                             sources.text(location.file).size() + 1,
            "a message points into its file", message);
  }

  Target target;
  llvm::SmallString<128> folder;
};

std::optional<Harness> harness;

} // namespace

void require(bool holds, std::string_view property, std::string_view evidence) {
  if (holds)
    return;
  print(llvm::errs(), "{}\nbroken property: {}\n", evidence, property);
  std::abort();
}

std::string written(llvm::function_ref<void(llvm::raw_ostream &)> write) {
  std::string text;
  llvm::raw_string_ostream out(text);
  write(out);
  return text;
}

std::string messagesOf(Diagnostics &diags) {
  return written([&](llvm::raw_ostream &out) { diags.flush(out); });
}

/// The first argument is `--target=NAME`. Without it, the targets are listed with their extensions.
extern "C" int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  std::vector<Target> targets;
  addModelTargets(targets);
  addFormatterTarget(targets);
  addSuiteTargets(targets);
  addMatrixTargets(targets);
  addReplyTarget(targets);
  addLogTarget(targets);
  addEditorTargets(targets);
  addVerdictTarget(targets);
  addRequirementTarget(targets);
  llvm::StringRef name = *argc > 1 ? (*argv)[1] : "";
  if (const Target *target = name.consume_front("--target=") ? findNamed(targets, name) : nullptr) {
    harness.emplace(*target);
    return 0;
  }
  for (const Target &target : targets)
    print(llvm::outs(), "{} {}\n", target.name, fmt::join(target.extensions, " "));
  std::exit(*argc > 1 ? 2 : 0);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  llvm::StringRef input(reinterpret_cast<const char *>(data), size);
  // Models can import files, and these would make a run depend on the machine.
  if (input.contains("/dev") || input.contains("/proc"))
    return -1;
  harness->run(input);
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize,
                                          unsigned seed) {
  if (size == 0 || seed % 5 == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  std::string text = mutateWords({reinterpret_cast<const char *>(data), size}, seed);
  return text.copy(reinterpret_cast<char *>(data), maxSize);
}

} // namespace ambit::fuzz
