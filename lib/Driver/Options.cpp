#include "Driver/Options.h"

#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace ambit {
namespace {

std::optional<double> parseNumber(llvm::StringRef text) {
  double value = 0;
  if (text.getAsDouble(value) || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::optional<uint64_t> parseCount(llvm::StringRef text) {
  uint64_t value = 0;
  return text.getAsInteger(10, value) ? std::nullopt : std::optional(value);
}

std::optional<uint64_t> parseSize(llvm::StringRef text) {
  constexpr std::pair<std::string_view, int> Units[] = {
      {"k", 10},   {"kb", 10}, {"kib", 10}, {"m", 20},   {"mb", 20},
      {"mib", 20}, {"g", 30},  {"gb", 30},  {"gib", 30}, {"b", 0}};
  int shift = 20;
  for (auto [unit, bits] : Units)
    if (text.consume_back_insensitive(unit)) {
      shift = bits;
      break;
    }
  std::optional<double> amount = parseNumber(text);
  if (!amount || *amount < 0)
    return std::nullopt;
  return std::min(std::ldexp(*amount, shift), 0x1p62);
}

/// What `value` should have been, if it does not suit a numeric option.
std::optional<std::string> numericMismatch(const Option &option, llvm::StringRef value) {
  auto unless = [&](auto parsed, llvm::StringRef what) -> std::optional<std::string> {
    if (parsed && *parsed >= option.minimum)
      return std::nullopt;
    return option.kind == OptionKind::Size ? what.str()
                                           : fmt::format("{} of at least {}", what, option.minimum);
  };
  switch (option.kind) {
  case OptionKind::Count: return unless(parseCount(value), "a whole number");
  case OptionKind::Number: return unless(parseNumber(value), "a number");
  case OptionKind::Size: return unless(parseSize(value), "a size such as 512M or 2G");
  default: return std::nullopt;
  }
}

std::vector<std::string> splitValues(const Option &option, llvm::StringRef value) {
  if (option.kind != OptionKind::List && option.kind != OptionKind::OptionalList)
    return {value.str()};
  std::vector<std::string> values;
  for (llvm::StringRef item : llvm::split(value, ','))
    values.push_back(item.trim().str());
  return values;
}

/// An option as the user wrote it: `--name`, `--name=value`, `-n` or `-nvalue`.
struct WrittenOption {
  llvm::StringRef spelling;
  std::optional<llvm::StringRef> value;

  explicit WrittenOption(llvm::StringRef word) {
    size_t end = word.starts_with("--") ? word.find('=') : 2;
    spelling = word.take_front(end);
    if (end < word.size())
      value = word.drop_front(word[end] == '=' ? end + 1 : end);
  }
  bool names(const Option &option) const {
    return spelling.starts_with("--") ? std::string_view(spelling.drop_front(2)) == option.name
                                      : spelling[1] == option.letter;
  }
};

} // namespace

std::optional<Arguments> Arguments::parse(llvm::ArrayRef<std::string> words,
                                          llvm::ArrayRef<const Option *> options,
                                          Diagnostics &diags) {
  Arguments arguments;
  bool valid = true;
  for (size_t at = 0; at < words.size(); ++at) {
    llvm::StringRef word = words[at];
    if (word == "--") {
      arguments.rest = words.drop_front(at + 1);
      break;
    }
    if (word.size() < 2 || word.front() != '-') {
      arguments.operands.push_back(word.str());
      continue;
    }
    WrittenOption written(word);
    const auto *found = llvm::find_if(options, [&](auto *each) { return written.names(*each); });
    if (found == options.end()) {
      std::vector<std::string> known;
      for (const Option *option : options)
        known.push_back(fmt::format("--{}", option->name));
      diags.report(diag::Usage, {}, "unknown option '{}'", written.spelling)
          .suggest(written.spelling, known);
      return std::nullopt;
    }
    const Option &option = **found;
    bool needsValue = option.needsValue();
    if (needsValue && !written.value && at + 1 < words.size())
      written.value = words[++at];
    if (written.value ? option.kind == OptionKind::Flag : needsValue) {
      diags.report(diag::Usage, {}, "'{}' {} value", written.spelling,
                   needsValue ? "needs a" : "takes no");
      valid = false;
    } else if (written.value) {
      for (const std::string &value : splitValues(option, *written.value))
        valid &= arguments.accept(option, value, diags);
    } else {
      arguments.given.emplace_back(option.name, "");
    }
  }
  return valid ? std::optional(std::move(arguments)) : std::nullopt;
}

bool Arguments::accept(const Option &option, llvm::StringRef value, Diagnostics &diags) {
  if (auto expected = numericMismatch(option, value)) {
    diags.report(diag::Usage, {}, "--{} needs {}, not '{}'", option.name, *expected, value);
    return false;
  }
  if (!option.choices) {
    given.emplace_back(option.name, value.str());
    return true;
  }
  std::vector<std::string> choices = option.choices();
  auto choice = llvm::find_if(choices, [&](auto &each) { return value.equals_insensitive(each); });
  if (choice == choices.end()) {
    diags.report(diag::Usage, {}, "unknown value '{}' for --{}", value, option.name)
        .suggest(value, choices)
        .note({}, "the values are {}", llvm::join(choices, ", "));
    return false;
  }
  given.emplace_back(option.name, *choice);
  return true;
}

bool Arguments::has(const Option &option) const {
  return llvm::is_contained(llvm::make_first_range(given), option.name);
}

std::vector<std::string> Arguments::list(const Option &option) const {
  if (!has(option) && !option.defaultValue.empty())
    return splitValues(option, option.defaultValue);
  std::vector<std::string> values;
  for (const auto &[name, value] : given)
    if (name == option.name)
      values.push_back(value);
  return values;
}

std::string Arguments::text(const Option &option) const {
  std::vector<std::string> values = list(option);
  return values.empty() ? "" : values.back();
}

uint64_t Arguments::count(const Option &option) const {
  auto parse = option.kind == OptionKind::Size ? parseSize : parseCount;
  return parse(text(option)).value_or(0);
}

double Arguments::number(const Option &option) const {
  return parseNumber(text(option)).value_or(0);
}

} // namespace ambit
