// Connects the robustness tests of Buffer.amb to the class. BUFFER_BUG plants a bug.
#include "BufferAdapter.h"

#include "Buffer.h"

#include <cstdlib>

namespace BufferModel {
namespace {

class Connection : public Adapter {
public:
  void reset() override {
    const char *bug = std::getenv("BUFFER_BUG");
    buffer = Buffer(bug ? bug : "");
  }
  void open() override { buffer.open(); }
  void close() override { buffer.close(); }
  void put(int value) override { buffer.put(static_cast<unsigned char>(value)); }
  void drop() override { buffer.drop(); }

  // Under GDB these two are not needed: Buffer.fixture says where the state is.
  std::optional<std::vector<std::string>> states() override {
    return std::vector<std::string>{buffer.isOpen() ? "Open" : "Closed"};
  }
  std::optional<int> getSize() override { return buffer.size(); }

private:
  Buffer buffer{""};
};

} // namespace

std::unique_ptr<Adapter> makeAdapter(Outputs & /*outputs*/) {
  return std::make_unique<Connection>();
}

} // namespace BufferModel
