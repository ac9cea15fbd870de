#include "CoinGateAdapter.h"

struct Gate : GateModel::Adapter {
  explicit Gate(GateModel::Outputs &sink) : outputs(sink) {}
  void reset() override { coins = 0; }
  void coin() override {
    if (++coins % 2 == 0)
      outputs.unlock();
  }

  GateModel::Outputs &outputs;
  int coins = 0;
};

std::unique_ptr<GateModel::Adapter> GateModel::makeAdapter(Outputs &outputs) {
  return std::make_unique<Gate>(outputs);
}
