#include "Lsp/Messages.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::lsp {
namespace {

/// Only the end of a longer line counts, which is where a header follows a stray body.
constexpr size_t MaxHeaderLineBytes = 1024;

[[noreturn]] void refuseMember(llvm::StringRef path, llvm::StringRef expected) {
  throw Refusal{ErrorCode::InvalidParams, fmt::format("'{}' must be {}", path, expected)};
}

} // namespace

void MessageReader::append(llvm::StringRef bytes) {
  pending.erase(0, std::exchange(consumed, 0));
  pending += bytes;
}

std::optional<MessageReader::Frame> MessageReader::next() {
  constexpr llvm::StringLiteral Field = "content-length:";
  while (!isInBody) {
    llvm::StringRef rest = llvm::StringRef(pending).drop_front(consumed);
    size_t end = rest.find('\n');
    llvm::StringRef line = rest.take_front(end).take_back(MaxHeaderLineBytes);
    if (end == llvm::StringRef::npos) {
      consumed = pending.size() - line.size();
      return std::nullopt;
    }
    consumed += end + 1;
    if (line.empty() || line == "\r") {
      isInBody = length.has_value();
      if (std::exchange(isInHeader, false) && !isInBody)
        return Frame{{},
                     fmt::format("a message needs a Content-Length of at most {} MiB",
                                 MaxMessageBytes >> 20)};
      continue;
    }
    isInHeader = true;
    if (size_t at = line.rfind_insensitive(Field); at != llvm::StringRef::npos) {
      size_t count = 0;
      bool isNumber = !line.drop_front(at + Field.size()).trim().getAsInteger(10, count);
      length = isNumber && count <= MaxMessageBytes ? std::optional(count) : std::nullopt;
    }
  }
  if (pending.size() - consumed < *length)
    return std::nullopt;
  Frame frame{pending.substr(consumed, *length)};
  consumed += *length;
  length.reset();
  isInBody = false;
  return frame;
}

std::string framed(const json::Value &message) {
  std::string body;
  llvm::raw_string_ostream(body) << message;
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

const json::Value *findMember(const json::Value &value, llvm::StringRef path) {
  const json::Value *found = &value;
  for (llvm::StringRef key : llvm::split(path, '.')) {
    const json::Object *object = found->getAsObject();
    found = object ? object->get(key) : nullptr;
    if (!found || found->getAsNull())
      return nullptr;
  }
  return found;
}

llvm::StringRef textAt(const json::Value &value, llvm::StringRef path) {
  const json::Value *member = findMember(value, path);
  if (!member || !member->getAsString())
    refuseMember(path, "a string");
  return *member->getAsString();
}

int64_t numberAt(const json::Value &value, llvm::StringRef path) {
  const json::Value *member = findMember(value, path);
  std::optional<double> number = member ? member->getAsNumber() : std::nullopt;
  if (!number)
    refuseMember(path, "a number");
  return static_cast<int64_t>(std::clamp<double>(*number, INT32_MIN, INT32_MAX));
}

bool flagAt(const json::Value &value, llvm::StringRef path) {
  const json::Value *member = findMember(value, path);
  return member && member->getAsBoolean().value_or(false);
}

llvm::ArrayRef<json::Value> itemsAt(const json::Value &value, llvm::StringRef path) {
  const json::Value *member = findMember(value, path);
  const json::Array *items = member ? member->getAsArray() : nullptr;
  return items ? llvm::ArrayRef(items->data(), items->size()) : llvm::ArrayRef<json::Value>();
}

json::Value textValue(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

} // namespace ambit::lsp
