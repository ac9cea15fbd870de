// A JSON document in which the order of members matters, and messages point at values.
#pragma once

#include "Support/Json.h"
#include "Support/Snippet.h"

namespace ambit {

struct JsonNode {
  const llvm::json::Value *value = nullptr;
  /// Of a member.
  Snippet key;
  /// The inside of a string, or the start of an object or an array. Any other value has the place
  /// of what holds it.
  Location location;
  /// The elements, or the members. Those with a place of their own are in the order of the file.
  std::vector<JsonNode> children;

  bool is(llvm::json::Value::Kind kind) const { return value->kind() == kind; }
  /// The member, unless it is missing or null.
  const JsonNode *find(llvm::StringRef name) const;
  /// The elements of an array, or else this value alone.
  llvm::ArrayRef<JsonNode> asList() const {
    return is(llvm::json::Value::Array) ? llvm::ArrayRef(children) : llvm::ArrayRef(*this);
  }
};

/// `document` is what parseJson made of `file`, and must outlive the result. A key that is repeated
/// is an error.
JsonNode makeJsonTree(Diagnostics &diags, FileId file, const llvm::json::Value &document);

} // namespace ambit
