#include "Parse/Format/Trivia.h"

#include "Parse/Syntax/Scanner.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

Trivia::Trivia(llvm::StringRef text) {
  while (!text.empty()) {
    if (size_t length = commentLength(text)) {
      comments.push_back({text.take_front(length).rtrim(), std::exchange(breaksAfter, 0)});
      text = text.drop_front(length);
    } else {
      breaksAfter += text.front() == '\n' || (text.front() == '\r' && !text.starts_with("\r\n"));
      text = text.drop_front();
    }
  }
}

bool Trivia::needsBreak() const {
  return llvm::any_of(comments,
                      [](const Comment &each) { return each.breaksBefore > 0 || each.endsLine(); });
}

} // namespace ambit
