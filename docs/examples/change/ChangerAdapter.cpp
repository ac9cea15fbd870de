// Three changers, of which the environment variable CHANGER picks one. `large` and `small` make
// different legal choices; `stingy` keeps an odd euro, which no choice allows.
#include "ChangerAdapter.h"

#include <cstdlib>

namespace ChangerModel {
namespace {

class Changer : public Adapter {
public:
  Changer(Outputs &sink, std::string kind) : outputs(sink), kind(std::move(kind)) {}

  void reset() override { credit = 0; }

  void insert(int euros) override {
    if (credit > 0)
      outputs.refuse();
    else
      credit = euros;
  }

  void payOut() override {
    if (credit == 0)
      return outputs.refuse();
    for (; credit >= 2 && kind != "small"; credit -= 2)
      outputs.coin(2);
    for (; credit > 0; --credit)
      if (kind != "stingy")
        outputs.coin(1);
    outputs.receipt(++receipts);
  }

private:
  Outputs &outputs;
  std::string kind;
  int credit = 0;
  int receipts = 0;
};

} // namespace

std::unique_ptr<Adapter> makeAdapter(Outputs &outputs) {
  const char *kind = std::getenv("CHANGER");
  return std::make_unique<Changer>(outputs, kind ? kind : "large");
}

} // namespace ChangerModel
