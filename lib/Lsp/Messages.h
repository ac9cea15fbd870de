// Cuts a stream of bytes into the protocol's messages, and reads their members.
#pragma once

#include "Support/Json.h"

namespace ambit::lsp {

namespace json = llvm::json;

inline constexpr size_t MaxMessageBytes = 64 << 20;

/// After a header that makes no sense, goes on from the next `Content-Length`.
class MessageReader {
public:
  struct Frame {
    std::string body;
    /// Why there is no body, if there is none.
    std::string problem;

    bool operator==(const Frame &) const = default;
  };

  void append(llvm::StringRef bytes);
  /// Nothing until more bytes have come.
  std::optional<Frame> next();

private:
  std::string pending;
  size_t consumed = 0;
  std::optional<size_t> length;
  bool isInHeader = false, isInBody = false;
};

/// With its header.
std::string framed(const json::Value &message);

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  NotInitialized = -32002,
  RequestFailed = -32803,
};

/// Thrown to answer a request with an error.
struct Refusal {
  ErrorCode code;
  std::string message;
};

/// Follows a path such as "textDocument.uri". Null if it leads to nothing, or to a null.
const json::Value *findMember(const json::Value &value, llvm::StringRef path);

// These refuse the request if the member is missing or of another type.
llvm::StringRef textAt(const json::Value &value, llvm::StringRef path);
int64_t numberAt(const json::Value &value, llvm::StringRef path);

/// False or empty if the member is missing or of another type.
bool flagAt(const json::Value &value, llvm::StringRef path);
llvm::ArrayRef<json::Value> itemsAt(const json::Value &value, llvm::StringRef path);

/// A copy that JSON can hold, whatever the bytes.
json::Value textValue(llvm::StringRef text);

} // namespace ambit::lsp
