#include "Parse/Check/Lower.h"

#include "IR/Purposes.h"
#include "Support/Text.h"

#include <limits>

namespace ambit {
namespace {

void setNumber(Diagnostics &diags, const ast::Annotation &annotation, std::optional<double> &slot,
               double most, llvm::StringRef expected) {
  const ast::Annotation::Value &value = annotation.values.back();
  if (annotation.values.size() > 1 || !value.number || *value.number < 0 || *value.number > most)
    diags.report(diag::BadValue, value.text.location, "@{} takes one number {}",
                 annotation.name.text, expected);
  else if (slot && slot != value.number)
    diags.report(diag::BadValue, value.text.location, "this transition already has @{}({})",
                 annotation.name.text, *slot);
  else
    slot = value.number;
}

void addTags(const ast::Annotation &annotation, std::vector<std::string> &requirements) {
  for (const ast::Annotation::Value &value : annotation.values)
    if (!llvm::is_contained(requirements, value.text.text))
      requirements.push_back(value.text.text.str());
}

void indexLabel(const Sources &sources, const Model &model, const ast::Name &label,
                NameIndex &index) {
  for (const Event &event : model.events)
    if (event.name == label.text && !event.isProse)
      index.use(label.location, event.location);
  llvm::StringRef written = sources.text(label.location);
  for (StateId state : statesLabelled(model, label.text)) {
    if (model[state].name == label.text) {
      index.use(label.location, model[state].location);
      continue;
    }
    // Each name of a path in quotes is a use of its own.
    for (llvm::StringRef rest = written.drop_back();
         state != RootState && rest.ends_with(model[state].name); state = model[state].parent) {
      llvm::StringRef name = rest.take_back(model[state].name.size());
      rest = rest.drop_back(name.size());
      index.use(sources.locate(label.location.file, name.split('[').first), model[state].location);
      if (!rest.consume_back("."))
        break;
    }
  }
}

} // namespace

void reportDuplicate(Diagnostics &diags, llvm::StringRef noun, const ast::Name &name,
                     Location earlier) {
  diags.report(diag::DuplicateName, name.location, "{} '{}' is declared twice", noun, name.text)
      .note(earlier, "the other declaration is here");
}

bool UniqueNames::claim(const ast::Name &name) {
  if (!name)
    return true;
  auto [entry, isNew] = taken.try_emplace(dialect.keyOf(name.text), name.location);
  if (!isNew)
    reportDuplicate(diags, noun, name, entry->second);
  return isNew;
}

void annotate(Diagnostics &diags, Transition &transition,
              llvm::ArrayRef<ast::Annotation> annotations) {
  for (const ast::Annotation &annotation : annotations) {
    const ast::Name &name = annotation.name;
    if (name.text == "requirement") {
      addTags(annotation, transition.notes.edit().requirements);
    } else if (name.text == "probability") {
      setNumber(diags, annotation, transition.notes.edit().probability, 1, "from 0 to 1");
    } else if (name.text == "cost") {
      setNumber(diags, annotation, transition.notes.edit().cost, std::numeric_limits<double>::max(),
                "that is not negative");
    } else {
      diags.report(diag::UnknownName, name.location, "unknown annotation '{}'", name.text)
          .suggest(name.text, {"requirement", "probability", "cost"});
    }
  }
}

std::vector<std::string> requirementsOf(Diagnostics &diags,
                                        llvm::ArrayRef<ast::Annotation> annotations,
                                        llvm::StringRef owner) {
  std::vector<std::string> requirements;
  for (const ast::Annotation &annotation : annotations) {
    if (annotation.name.text == "requirement")
      addTags(annotation, requirements);
    else
      diags.report(diag::UnknownName, annotation.name.location,
                   "{} takes only @requirement, not @{}", owner, annotation.name.text);
  }
  return requirements;
}

void addPurposes(Diagnostics &diags, Model &model, llvm::ArrayRef<ast::Purpose> purposes,
                 const llvm::StringSet<> &damaged, NameIndex *index) {
  if (purposes.empty())
    return;
  std::vector<std::string> labels = purposeLabels(model);
  UniqueNames names(diags, "purpose");
  for (const ast::Purpose &syntax : purposes) {
    names.claim(syntax.name);
    Purpose purpose{syntax.name.text.str(), syntax.rejects, {}, syntax.name.location};
    for (const ast::Name &label : syntax.pattern) {
      purpose.pattern.push_back(label ? std::optional(label.text.str()) : std::nullopt);
      if (label && !llvm::binary_search(labels, label.text.str()) &&
          !damaged.contains(label.text) && !diags.saturated() &&
          statesLabelled(model, label.text).empty())
        diags.report(diag::UnknownName, label.location, "unknown label '{}'", label.text)
            .suggest(label.text, labels);
      if (label && index)
        indexLabel(diags.sources, model, label, *index);
    }
    model.purposes.push_back(std::move(purpose));
  }
}

} // namespace ambit
