#include "Lsp/Server.h"

#include <csignal>
#include <poll.h>
#include <unistd.h>

namespace ambit::lsp {
namespace {

/// False once nobody reads.
bool writeAll(llvm::StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t count = write(STDOUT_FILENO, bytes.data(), bytes.size());
    pollfd output{STDOUT_FILENO, POLLOUT};
    if (count >= 0)
      bytes = bytes.drop_front(count);
    else if (errno == EAGAIN)
      poll(&output, 1, -1);
    else if (errno != EINTR)
      return false;
  }
  return true;
}

} // namespace

bool serve(std::string serverVersion, CheckRecipe recipe) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  bool isConnected = true;
  Server server([&](const json::Value &message) { isConnected &= writeAll(framed(message)); },
                std::move(serverVersion), std::move(recipe));
  MessageReader reader;
  std::vector<char> piece(1 << 16);
  while (isConnected && !server.hasExited()) {
    pollfd watched[] = {{STDIN_FILENO, POLLIN}, {-1, POLLIN}};
    // Keys that come faster than a model is read are answered together.
    if (poll(watched, 1, 0) == 0)
      server.catchUp();
    watched[1].fd = server.checkDescriptor();
    if (!isConnected || poll(watched, std::size(watched), -1) < 0)
      continue;
    if (watched[1].revents != 0)
      server.advanceCheck();
    if (watched[0].revents == 0)
      continue;
    ssize_t count = read(STDIN_FILENO, piece.data(), piece.size());
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN))
      break;
    reader.append({piece.data(), static_cast<size_t>(std::max<ssize_t>(count, 0))});
    while (auto frame = server.hasExited() ? std::nullopt : reader.next())
      server.receive(*frame);
  }
  return server.wasShutDown();
}

} // namespace ambit::lsp
