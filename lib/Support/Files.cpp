#include "Support/Files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

namespace fs = llvm::sys::fs;
using Writer = llvm::function_ref<void(llvm::raw_ostream &)>;

constexpr uint64_t MaxFileBytes = uint64_t{1} << 30;

std::error_code writeThrough(llvm::raw_fd_ostream &out, Writer write) {
  write(out);
  out.flush();
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

/// Devices and pipes cannot be replaced by renaming.
std::error_code writeInPlace(llvm::StringRef path, Writer write) {
  if (path == "-")
    return writeThrough(llvm::outs(), write);
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeThrough(out, write);
}

std::error_code writeAndRename(const Diagnostics &diags, llvm::StringRef path, Writer write) {
  // Renaming onto a link's target keeps the link.
  llvm::SmallString<128> target;
  if (fs::real_path(path, target))
    target = path;
  auto temporary = fs::TempFile::create(target + ".%%%%%%.tmp");
  if (!temporary)
    return llvm::errorToErrorCode(temporary.takeError());
  // Some file systems have no modes, which is no reason to give up.
  if (llvm::ErrorOr<fs::perms> mode = fs::getPermissions(target))
    std::ignore = fs::setPermissions(temporary->FD, *mode);
  size_t errorsBefore = diags.errorCount();
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  std::error_code error = writeThrough(out, write);
  if (!error && diags.errorCount() == errorsBefore)
    return llvm::errorToErrorCode(temporary->keep(target));
  llvm::consumeError(temporary->discard());
  return error;
}

} // namespace

std::optional<std::string> readBytes(Diagnostics &diags, llvm::StringRef path,
                                     Location requestedAt) {
  auto failed = [&](llvm::Error error) {
    diags.report(diag::CannotRead, requestedAt, "cannot read '{}': {}", path,
                 llvm::toString(std::move(error)));
    return std::nullopt;
  };
  auto tooLarge = [&] {
    diags.report(diag::TooLarge, requestedAt, "'{}' is larger than the limit of 1 GiB", path);
    return std::nullopt;
  };
  uint64_t size = 0;
  if (path != "-" && !fs::file_size(path, size) && size > MaxFileBytes)
    return tooLarge();
  llvm::Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return failed(file.takeError());
  auto closeFile = llvm::make_scope_exit([&] {
    if (path != "-")
      std::ignore = fs::closeFile(*file);
  });

  // Read in pieces: a pipe has no size, and may never end.
  std::string bytes;
  bytes.reserve(size);
  std::vector<char> piece(1 << 16);
  while (bytes.size() <= MaxFileBytes) {
    llvm::Expected<size_t> count = fs::readNativeFile(*file, piece);
    if (!count)
      return failed(count.takeError());
    if (*count == 0)
      return bytes;
    bytes.append(piece.data(), *count);
  }
  return tooLarge();
}

FileId readText(Diagnostics &diags, llvm::StringRef path, Location requestedAt) {
  std::optional<std::string> bytes = readBytes(diags, path, requestedAt);
  return bytes ? addText(diags, path == "-" ? "<stdin>" : path, std::move(*bytes)) : FileId();
}

std::string canonicalPath(llvm::StringRef path) {
  namespace paths = llvm::sys::path;
  llvm::SmallString<128> real;
  if (!fs::real_path(path, real))
    return real.str().str();
  if (fs::real_path(paths::parent_path(path), real))
    real = paths::parent_path(path);
  paths::append(real, paths::filename(path));
  paths::remove_dots(real, /*remove_dot_dot=*/true);
  return real.str().str();
}

FileId addText(Diagnostics &diags, llvm::StringRef name, std::string bytes) {
  if (bytes.starts_with(ByteOrderMark))
    bytes.erase(0, ByteOrderMark.size());
  FileId file = diags.sources.add(name.str(), std::move(bytes));
  std::string_view text = diags.sources.text(file);
  const auto *begin = reinterpret_cast<const llvm::UTF8 *>(text.data());
  // Most files are ASCII throughout, which is much quicker to see.
  const llvm::UTF8 *validEnd =
      std::find_if(begin, begin + text.size(), [](llvm::UTF8 byte) { return byte >= 0x80; });
  llvm::isLegalUTF8String(&validEnd, begin + text.size());
  size_t bad = std::min<size_t>(validEnd - begin, text.find('\0'));
  if (bad == text.size())
    return file;
  diags.report(diag::NotText, {file, static_cast<uint32_t>(bad), 1},
               "byte 0x{:02X} is not UTF-8 text; the file is binary, or must be saved as UTF-8",
               begin[bad]);
  return {};
}

bool writeFile(Diagnostics &diags, llvm::StringRef path, Writer write) {
  size_t errorsBefore = diags.errorCount();
  bool replaceable = path != "-" && (!fs::exists(path) || fs::is_regular_file(path));
  std::error_code error =
      replaceable ? writeAndRename(diags, path, write) : writeInPlace(path, write);
  if (error)
    diags.report(diag::CannotWrite, {}, "cannot write '{}': {}", path, error.message());
  return diags.errorCount() == errorsBefore;
}

} // namespace ambit
