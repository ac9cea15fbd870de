#include "Import/Diagram/Preprocessor.h"

#include "IR/Names.h"
#include "Import/Script/Script.h"
#include "Support/Files.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ambit::diagram {
namespace {

/// The name that `text` starts with, which may have a `$`.
llvm::StringRef macroNameIn(llvm::StringRef text) {
  size_t sigil = text.starts_with("$") ? 1 : 0;
  return text.take_front(sigil + wordLength(text.substr(sigil)));
}

void forEachName(llvm::StringRef text, llvm::function_ref<void(llvm::StringRef)> visit) {
  for (; !text.empty(); text = text.drop_front(std::max<size_t>(macroNameIn(text).size(), 1)))
    if (llvm::StringRef name = macroNameIn(text); !name.empty())
      visit(name);
}

/// The part of an included file that `FILE!PART` asks for: a diagram by its name or number, or for
/// `!includesub` what lies between `!startsub PART` and `!endsub`.
Location partOf(Diagnostics &diags, FileId file, llvm::StringRef part, bool isSub) {
  llvm::StringRef text = diags.sources.text(file);
  if (isSub) {
    for (size_t at = 0; (at = text.find("!startsub")) != llvm::StringRef::npos;) {
      text = text.drop_front(at).split("!startsub").second.ltrim(" \t");
      if (macroNameIn(text) == part)
        return diags.sources.locate(file, text.drop_front(part.size()).split("!endsub").first);
    }
    return {};
  }
  for (auto [position, block] : llvm::enumerate(findPlantUmlBlocks(diags.sources, file)))
    if (part.empty() || part == block.name || part == std::to_string(position))
      return block.body;
  return {};
}

} // namespace

bool Preprocessor::isSkipping() const {
  return !conditionals.empty() && (conditionals.back().branch == Branch::Skipped ||
                                   conditionals.back().branch == Branch::InSkipped);
}

bool Preprocessor::consume(llvm::StringRef line) {
  if (!line.starts_with("!") && !isSkipping())
    return skipCall(line);
  llvm::StringRef argument = line.drop_front().ltrim();
  for (llvm::StringRef modifier : {"unquoted ", "final ", "global ", "local "})
    if (argument.consume_front(modifier))
      argument = argument.ltrim();
  llvm::StringRef word = macroNameIn(argument);
  argument = argument.drop_front(word.size()).trim();
  Location at = scanner.locate(line);
  if ((line.starts_with("!") && steer(word, argument, at)) || isSkipping()) {
    scanner.skipLine();
  } else if (word.starts_with("include")) {
    scanner.skipLine();
    include(word, argument, at);
  } else if (word.starts_with("define") || word == "procedure" || word == "function" ||
             argument.starts_with("=") || argument.starts_with("?=")) {
    define(word, argument, line);
  } else {
    if (word == "undef")
      macros.erase(argument);
    else if (!llvm::is_contained({"theme", "pragma", "startsub", "endsub", "log", "assert",
                                  "assume", "option", "dump_memory"},
                                 word))
      diags.report(diag::Assumed, at,
                   "Ambit does not run this directive, and takes it for styling");
    scanner.skipLine();
  }
  return true;
}

/// Says whether the directive is one of control flow.
bool Preprocessor::steer(llvm::StringRef word, llvm::StringRef argument, Location at) {
  Location outer = conditionals.empty() ? Location() : conditionals.back().undecided;
  if (llvm::is_contained({"if", "ifdef", "ifndef", "while", "foreach"}, word)) {
    if (isSkipping())
      conditionals.push_back({Branch::InSkipped});
    else if (word.ends_with("def") && macroNameIn(argument) == argument)
      conditionals.push_back(
          {macros.contains(argument) == (word == "ifdef") ? Branch::Taken : Branch::Skipped,
           outer});
    else
      conditionals.push_back({Branch::Undecided, at});
    return true;
  }
  if (!llvm::is_contained({"else", "elseif", "endif", "endwhile", "endfor"}, word))
    return false;
  if (conditionals.empty()) {
    diags.report(diag::Syntax, at, "this '!{}' belongs to nothing", word);
  } else if (Conditional &last = conditionals.back(); word.starts_with("end")) {
    conditionals.pop_back();
  } else if (last.branch == Branch::Taken) {
    last.branch = Branch::InSkipped;
  } else if (last.branch == Branch::Skipped) {
    last = word == "else" ? Conditional{Branch::Taken, last.undecided}
                          : Conditional{Branch::Undecided, at};
  }
  return true;
}

void Preprocessor::define(llvm::StringRef word, llvm::StringRef argument, llvm::StringRef line) {
  bool isVariable = argument.starts_with("=") || argument.starts_with("?=");
  bool doesDraw = !isVariable && draws(argument);
  if (isVariable) {
    scanner.skipBraces();
  } else if (word == "define" || line.contains("!return")) {
    scanner.skipLine();
  } else {
    scanner.skipBlock([&](llvm::StringRef each) {
      doesDraw |= draws(each);
      return each.consume_front("!end") && each.ltrim().starts_with(word);
    });
  }
  macros[isVariable ? word : macroNameIn(argument)] = doesDraw;
}

bool Preprocessor::draws(llvm::StringRef text) const {
  bool doesDraw = text.contains("->") || text.contains("<-") || text.contains(" : ") ||
                  (mentionsWord(text, "state") && !text.contains_insensitive("skinparam") &&
                   !text.starts_with("state {"));
  forEachName(text, [&](llvm::StringRef name) { doesDraw |= macros.lookup(name); });
  return doesDraw;
}

bool Preprocessor::skipCall(llvm::StringRef line) {
  llvm::StringRef name = macroNameIn(line),
                  rest = line.drop_front(name.size()).split("/'").first.trim();
  auto macro = macros.find(name);
  bool isKnown = macro != macros.end();
  if (name.empty() || !(rest.empty() ? isKnown : rest.starts_with("(") && rest.ends_with(")")))
    return false;
  if (!isKnown)
    diags.report(diag::Assumed, scanner.locate(line),
                 "Ambit does not know the macro '{}', and takes it for styling", name);
  else if (macro->second)
    refuse(scanner.locate(line));
  scanner.skipLine();
  return true;
}

void Preprocessor::include(llvm::StringRef word, llvm::StringRef argument, Location at) {
  namespace path = llvm::sys::path;
  constexpr unsigned MaxIncludes = 1000;
  auto [name, part] = argument.trim('"').split('!');
  llvm::SmallString<128> whole = path::parent_path(diags.sources.name(at.file)), real;
  path::append(whole, name);
  if (name.contains(':') || name.starts_with("<") || path::is_absolute(name) ||
      llvm::sys::fs::real_path(whole, real) || !llvm::sys::fs::is_regular_file(real)) {
    diags.report(diag::Assumed, at,
                 "'{}' is no file at a relative path, so Ambit takes it for styling", name);
    return;
  }
  if (!included.insert((real + "!" + part).str()).second && word != "include_many" &&
      word != "includesub")
    return;
  if (++includes == MaxIncludes)
    diags.report(diag::TooLarge, at, "the diagram reaches the limit of {} includes", MaxIncludes);
  FileId file = includes < MaxIncludes ? readText(diags, whole, at) : FileId();
  if (Location body = file ? partOf(diags, file, part, word == "includesub") : Location())
    scanner.enter(body);
  else if (file)
    diags.report(diag::UnknownName, at, "'{}' has no part named '{}'", name, part);
}

void Preprocessor::refuse(Location at) {
  if (!std::exchange(hasRefused, true))
    diags.report(diag::Unsupported, at,
                 "Ambit does not run the preprocessor; 'plantuml -preproc' writes the result");
}

void Preprocessor::vet(const Statement &statement) {
  if (!conditionals.empty() && conditionals.back().undecided)
    refuse(conditionals.back().undecided);
  for (const Snippet *text : {&statement.subject.name, &statement.target.name, &statement.label})
    forEachName(macros.empty() ? "" : text->view(), [&](llvm::StringRef name) {
      if (macros.contains(name) && reported.insert(name).second)
        diags.report(diag::Assumed, text->locate(name),
                     "Ambit does not expand '{}'; 'plantuml -preproc' writes the result", name);
    });
}

} // namespace ambit::diagram
