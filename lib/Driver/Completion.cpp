#include "Driver/Help.h"
#include "Driver/ShellSupport.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

std::string withBackslashes(llvm::StringRef text, llvm::StringRef special) {
  std::string escaped;
  for (char c : text)
    escaped += special.contains(c) ? std::string{'\\', c} : std::string{c};
  return escaped;
}

void printForBash(llvm::raw_ostream &out) {
  print(out, R"sh(# Completion of ambit for bash.
_ambit() {{
  local line=${{COMP_LINE:0:COMP_POINT}} words offered='' before
  # Bash splits words at = and :, which may be part of an option or a value.
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  local word=${{words[-1]}} option=${{words[-2]}}
  [[ $word == --*=* ]] && option=${{word%%=*}}= word=${{word#*=}}
  [[ $word == -* ]] && option=-
  [[ $line == *' -- '* ]] && return
  ((${{#words[@]}} == 2)) && offered='{} help --help --version --man --completion'
  case "${{words[1]}} $option" in
)sh",
        fmt::join(namesOf(allCommands()), " "));
  for (const Command &command : allCommands()) {
    std::string names;
    for (const Option *option : optionsOf(command)) {
      names += fmt::format("{}--{}", names.empty() ? "" : " ", option->name);
      if (std::vector<std::string> values = valuesOf(command, *option); !values.empty())
        print(out, "    '{0} --{1}='{2}) offered='{3}' ;;\n", command.name, option->name,
              option->needsValue() ? fmt::format(" | '{} --{}'", command.name, option->name) : "",
              fmt::join(values, " "));
    }
    print(out, "    '{} -') offered='{}' ;;\n", command.name, names);
  }
  out << R"sh(  esac
  word=${word##*,}
  mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$word")
  # Only what follows the last = or : is replaced.
  before=${words[-1]%"$word"}
  if [[ $word == *:* ]]; then
    COMPREPLY=("${COMPREPLY[@]#"${word%:*}":}")
  else
    COMPREPLY=("${COMPREPLY[@]/#/${before##*[=:]}}")
  fi
}
complete -o default -F _ambit ambit
)sh";
}

std::string zshQuoted(llvm::StringRef text) {
  return "'" + llvm::join(llvm::split(text, '\''), R"('\'')") + "'";
}

std::string zshSpecification(const Command &command, const Option &option, std::string name) {
  name = "*" + name +
         (option.kind == OptionKind::OptionalList   ? "=-"
          : !option.needsValue()                    ? ""
          : llvm::StringRef(name).starts_with("--") ? "="
                                                    : "+");
  name += "[" + withBackslashes(option.help, "[]:\\") + "]";
  if (option.kind == OptionKind::Flag)
    return zshQuoted(name);
  std::string values = withBackslashes(llvm::join(valuesOf(command, option), " "), ":");
  std::string action = option.isFile()                   ? "_files"
                       : values.empty()                  ? " "
                       : option.kind == OptionKind::Text ? "(" + values + ")"
                                                         : "_sequence compadd - " + values;
  return zshQuoted(fmt::format("{}:{}:{}", name, option.valueName, action));
}

void printForZsh(llvm::raw_ostream &out) {
  out << "#compdef ambit\n_ambit() {\n  local -a commands=(\n";
  for (const Command &command : allCommands())
    print(out, "    {}\n", zshQuoted(fmt::format("{}:{}", command.name, command.summary)));
  out << "  )\n  if ((CURRENT == 2)); then\n    _describe command commands\n    return\n  fi\n"
         "  shift words\n  ((CURRENT--))\n  case $words[1] in\n";
  for (const Command &command : allCommands()) {
    print(out, "    {}) _arguments -S \\\n", command.name);
    for (const Option *option : optionsOf(command)) {
      print(out, "      {} \\\n",
            zshSpecification(command, *option, fmt::format("--{}", option->name)));
      if (option->letter)
        print(out, "      {} \\\n", zshSpecification(command, *option, {'-', option->letter}));
    }
    out << "      '*:file:_files' ;;\n";
  }
  out << "  esac\n}\n"
         "if [[ $funcstack[1] == _ambit ]]; then _ambit \"$@\"; else compdef _ambit ambit; fi\n";
}

void printForFish(llvm::raw_ostream &out) {
  out << "# Completion of ambit for fish.\n";
  for (const Command &command : allCommands()) {
    print(out, "complete -c ambit -f -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
          withBackslashes(command.summary, "'\\"));
    for (const Option *option : optionsOf(command)) {
      print(out, "complete -c ambit -n '__fish_seen_subcommand_from {}' -l {}", command.name,
            option->name);
      if (option->letter)
        print(out, " -s {}", option->letter);
      if (option->needsValue())
        out << (option->isFile() ? " -r" : " -x");
      if (std::vector<std::string> values = valuesOf(command, *option); !values.empty())
        print(out, " -a '{}'", fmt::join(values, " "));
      print(out, " -d '{}'\n", withBackslashes(option->help, "'\\"));
    }
  }
}

} // namespace

llvm::ArrayRef<Shell> allShells() {
  static constexpr Shell Shells[] = {
      {"bash", printForBash}, {"zsh", printForZsh}, {"fish", printForFish}};
  return Shells;
}

} // namespace ambit
