#include "Optimize/Changes/UnifiedDiff.h"

#include "Support/Files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/JSON.h>

namespace ambit {
namespace {

constexpr llvm::StringLiteral NoFile = "/dev/null";
constexpr uint32_t MaxLineNumber = 1'000'000'000;

/// Takes a path in C's quotes, as git writes an unusual one, off the front of `text`.
std::string takeQuotedPath(llvm::StringRef &text) {
  constexpr llvm::StringLiteral Escapes = "abfnrtv", Meanings = "\a\b\f\n\r\t\v";
  std::string path;
  text = text.drop_front();
  while (!text.empty() && !text.consume_front("\"")) {
    bool isEscaped = text.size() > 1 && text.consume_front("\\");
    uint8_t byte = text.front();
    bool isOctal = isEscaped && llvm::isDigit(byte) && !text.take_front(3).getAsInteger(8, byte);
    if (size_t escape = Escapes.find(byte); isEscaped && !isOctal && escape < Escapes.size())
      byte = Meanings[escape];
    path += static_cast<char>(byte);
    text = text.substr(isOctal ? 3 : 1);
  }
  return llvm::json::isUTF8(path) ? path : llvm::json::fixUTF8(path);
}

/// A tab sets a time stamp apart.
std::string pathInHeader(llvm::StringRef text) {
  return text.starts_with("\"") ? takeQuotedPath(text) : text.split('\t').first.trim().str();
}

/// Two paths with `between` them. That may be in a path too, but then the two are equally long.
std::pair<std::string, std::string> pathsAround(llvm::StringRef text, llvm::StringRef between) {
  if (text.starts_with("\"")) {
    std::string first = takeQuotedPath(text);
    return {first, pathInHeader(text.substr(between.size()))};
  }
  size_t middle = (text.size() - std::min(text.size(), between.size())) / 2;
  size_t end = text.substr(middle).starts_with(between) ? middle : text.rfind(between);
  end = std::min(end, text.size());
  return {text.take_front(end).str(), pathInHeader(text.substr(end + between.size()))};
}

/// The file and the folders that both paths end with.
llvm::StringRef sharedEnd(llvm::StringRef a, llvm::StringRef b) {
  auto startsName = [](llvm::StringRef path, size_t length) {
    return length == path.size() || llvm::is_contained("/\\", path[path.size() - length - 1]);
  };
  auto backwards = llvm::reverse(a);
  size_t length = std::ranges::mismatch(backwards, llvm::reverse(b)).in1 - backwards.begin();
  while (length > 0 && !(startsName(a, length) && startsName(b, length)))
    --length;
  return a.take_back(length);
}

/// Absent for a blank line.
std::optional<size_t> depthOf(llvm::StringRef line) {
  size_t depth = line.find_first_not_of(" \t");
  return depth < line.size() ? std::optional(depth) : std::nullopt;
}

/// Groups the lines of one hunk into edits.
class EditCollector {
public:
  EditCollector(uint32_t line, std::vector<LineEdit> &edits) : line(line), edits(edits) {}

  void keep(llvm::StringRef text) {
    ++line;
    isOpen = false;
    if (std::optional<size_t> own = depthOf(text))
      depth = own;
  }
  void remove(llvm::StringRef text) {
    ++open().removed;
    ++line;
    if (std::optional<size_t> own = depthOf(text); own && !std::exchange(hasOwnDepth, true))
      depth = own;
  }
  void add(llvm::StringRef text) {
    LineEdit &edit = open();
    edit.adds = true;
    if (std::optional<size_t> own = depthOf(text))
      edit.keepsDepth &= depth && *own >= *depth;
  }

private:
  LineEdit &open() {
    if (!std::exchange(isOpen, true)) {
      edits.push_back({.line = line, .keepsDepth = true});
      hasOwnDepth = false;
    }
    return edits.back();
  }

  uint32_t line;
  std::vector<LineEdit> &edits;
  std::optional<size_t> depth;
  bool isOpen = false, hasOwnDepth = false;
};

class UnifiedDiffReader {
public:
  UnifiedDiffReader(Diagnostics &diags, FileId file)
      : diags(diags), file(file), rest(diags.sources.text(file)) {}

  std::optional<std::vector<ChangedFile>> read() {
    llvm::StringRef first = rest.ltrim().split(lineEnd).first;
    while (!rest.empty())
      if (!readPart(takeLine()))
        return std::nullopt;
    if (files.empty() && !first.empty()) {
      fail(first, "this is not a unified diff; write one with 'git diff --no-color' or 'diff -u'");
      return std::nullopt;
    }
    return withoutRepeats();
  }

private:
  llvm::StringRef takeLine() {
    llvm::StringRef line = rest.split(lineEnd).first;
    rest = rest.substr(line.size() + 1);
    return line.rtrim('\r');
  }

  bool fail(llvm::StringRef line, llvm::StringRef message) {
    diags.report(diag::Syntax, diags.sources.locate(file, line), "{}", message);
    return false;
  }

  bool startsFile(llvm::StringRef line) const {
    return line.starts_with("--- ") && rest.starts_with("+++ ");
  }

  /// Any other text, such as a commit's message, may stand between the files.
  bool readPart(llvm::StringRef line) {
    llvm::StringRef text = line;
    if (text.starts_with("diff --cc ") || text.starts_with("diff --combined ") ||
        text.starts_with("@@@ "))
      return fail(line, "this is the combined diff of a merge; compare with one parent instead");
    if (text.starts_with("@@ -"))
      return fail(line, "this hunk follows no '---' and '+++' lines");
    if (text.consume_front("diff --git ")) {
      addFile(line, pathsAround(text, " "));
      return readGitHeaders();
    }
    if (startsFile(line)) {
      addFile(line, {pathInHeader(line.drop_front(4)), pathInHeader(takeLine().drop_front(4))});
      return readHunks(line);
    }
    if ((text.consume_front("Binary files ") || text.consume_front("Files ")) &&
        text.consume_back(" differ"))
      addFile(line, pathsAround(text, " and "));
    else if (text.consume_front("Only in ") && text.contains(": "))
      addFile(line, {(text.split(": ").first + "/" + text.split(": ").second).str(), NoFile.str()});
    return true;
  }

  void addFile(llvm::StringRef line, const std::pair<std::string, std::string> &paths) {
    auto [before, after] = std::pair<llvm::StringRef, llvm::StringRef>(paths);
    ChangedFile &added = files.emplace_back();
    added.location = diags.sources.locate(file, line);
    added.isWhole = true;
    if (before == NoFile || after == NoFile) {
      llvm::StringRef only = before == NoFile ? after : before;
      added.path = only.substr(only.starts_with("a/") || only.starts_with("b/") ? 2 : 0);
    } else if (llvm::StringRef shared = sharedEnd(before, after); !shared.empty()) {
      added.path = shared;
    } else {
      added.path = before;
      added.newPath = after;
    }
  }

  bool readGitHeaders() {
    ChangedFile &changed = files.back();
    bool isMoved = false;
    while (!rest.empty() && !rest.starts_with("diff ") && !rest.starts_with("@@")) {
      llvm::StringRef line = takeLine(), text = line;
      if (startsFile(line)) {
        takeLine();
        bool isRead = readHunks(line);
        changed.isWhole |= isMoved;
        return isRead;
      }
      if (text.consume_front("rename from ")) {
        changed.path = pathInHeader(text);
      } else if (text.consume_front("rename to ")) {
        changed.newPath = pathInHeader(text);
      } else if (text.consume_front("copy to ")) {
        changed.path = pathInHeader(text);
        changed.newPath.clear();
      } else if (!text.starts_with("new file ") && !text.starts_with("deleted file ")) {
        continue;
      }
      isMoved = true;
    }
    return true;
  }

  bool readHunks(llvm::StringRef header) {
    if (!rest.starts_with("@@"))
      return fail(header, "no hunk follows these file names");
    files.back().isWhole = false;
    while (rest.starts_with("@@"))
      if (!readHunk(takeLine()))
        return false;
    return true;
  }

  struct Range {
    uint32_t start = 0, count = 1;
  };
  static bool takeRange(llvm::StringRef &text, llvm::StringRef sign, Range &range) {
    return text.consume_front(sign) && !text.consumeInteger(10, range.start) &&
           !(text.consume_front(",") && text.consumeInteger(10, range.count)) &&
           std::max(range.start, range.count) <= MaxLineNumber &&
           (range.start != 0 || range.count == 0);
  }

  bool readHunk(llvm::StringRef header) {
    Range before, after;
    llvm::StringRef text = header;
    if (!takeRange(text, "@@ -", before) || !takeRange(text, " +", after) ||
        !text.starts_with(" @@"))
      return fail(header, "expected a hunk's header, such as '@@ -12,3 +12,4 @@'");
    // An empty range is named by the line before it.
    EditCollector edits(before.start + (before.count == 0), files.back().edits);
    while (before.count != 0 || after.count != 0 || rest.starts_with("\\")) {
      if (rest.empty())
        return fail(header, "the diff ends before this hunk does");
      llvm::StringRef line = takeLine();
      // Mail and editors strip the space from an empty line of context.
      char sign = line.empty() ? ' ' : line.front();
      if (sign == '\\')
        continue;
      if (!llvm::StringRef(" -+").contains(sign) || (sign != '+' && before.count-- == 0) ||
          (sign != '-' && after.count-- == 0))
        return fail(line, "this line does not fit the counts in its hunk's header");
      text = line.substr(1);
      sign == ' ' ? edits.keep(text) : sign == '-' ? edits.remove(text) : edits.add(text);
    }
    // Two dashes start the next file, or the signature of a mail.
    if (rest.starts_with("+") || (rest.starts_with("-") && !rest.starts_with("--")))
      return fail(takeLine(), "this line does not fit the counts in its hunk's header");
    return true;
  }

  /// In a series of patches, a later one counts the lines that an earlier one has left.
  std::vector<ChangedFile> withoutRepeats() {
    std::vector<ChangedFile> distinct;
    llvm::StringMap<size_t> positions;
    for (ChangedFile &each : files)
      if (auto [entry, isNew] = positions.try_emplace(each.path, distinct.size()); isNew)
        distinct.push_back(std::move(each));
      else
        distinct[entry->second].isWhole = true;
    return distinct;
  }

  Diagnostics &diags;
  FileId file;
  llvm::StringRef rest;
  char lineEnd = rest.contains('\n') ? '\n' : '\r';
  std::vector<ChangedFile> files;
};

} // namespace

std::optional<std::vector<ChangedFile>> readUnifiedDiff(Diagnostics &diags, llvm::StringRef path) {
  std::optional<std::string> bytes = readBytes(diags, path);
  if (!bytes)
    return std::nullopt;
  // A diff quotes each file in that file's encoding, and only the numbers of lines matter here.
  if (!llvm::is_contained(*bytes, '\0') && !llvm::json::isUTF8(*bytes))
    bytes = llvm::json::fixUTF8(*bytes);
  FileId file = addText(diags, path == "-" ? "<stdin>" : path, std::move(*bytes));
  return file ? UnifiedDiffReader(diags, file).read() : std::nullopt;
}

} // namespace ambit
