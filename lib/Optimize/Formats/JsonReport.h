// Walks the JSON report of another tool and says, once, what it lacks.
#pragma once

#include "Optimize/Formats/Sheet.h"
#include "Support/Json.h"

namespace ambit {

class JsonReport {
public:
  using Members = std::vector<std::pair<llvm::StringRef, const llvm::json::Object *>>;

  JsonReport(Sheet &sheet, llvm::StringRef tool)
      : sheet(sheet), tool(tool), document(parseJson(sheet.diags, sheet.file)) {
    good = document.has_value();
  }

  const llvm::json::Object *root() const { return document ? document->getAsObject() : nullptr; }

  /// The members of the object `key`, by name: the parser keeps no order.
  Members members(const llvm::json::Object *parent, llvm::StringRef key) {
    Members result;
    if (const llvm::json::Object *object = need(parent ? parent->getObject(key) : nullptr, key))
      for (const auto &[name, value] : *object)
        if (need(value.getAsObject(), name))
          result.emplace_back(name, value.getAsObject());
    llvm::sort(result);
    return result;
  }

  /// The items of the array `key`, which may be absent.
  llvm::ArrayRef<llvm::json::Value> items(const llvm::json::Object &parent, llvm::StringRef key) {
    const llvm::json::Array *array = parent.get(key) ? need(parent.getArray(key), key) : nullptr;
    return array && !array->empty() ? llvm::ArrayRef(array->data(), array->size())
                                    : llvm::ArrayRef<llvm::json::Value>();
  }

  /// Text, or a whole number as text.
  std::string label(const llvm::json::Value *value, llvm::StringRef key) {
    if (auto number = value ? value->getAsInteger() : std::nullopt)
      return std::to_string(*number);
    return need(value ? value->getAsString() : std::nullopt, key).value_or("").str();
  }

  template <typename Found>
  Found need(Found found, llvm::StringRef key) {
    if (!found && std::exchange(good, false))
      sheet.diags.report(diag::Syntax, sheet.start(),
                         "this is not a {} report: '{}' is missing or has the wrong type", tool,
                         key);
    return found;
  }

  bool good = true;

private:
  Sheet &sheet;
  llvm::StringRef tool;
  std::optional<llvm::json::Value> document;
};

} // namespace ambit
