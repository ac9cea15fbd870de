#include "Semantics/Footprint.h"

namespace ambit {

void Footprint::clear() {
  std::ranges::fill(read, 0);
  std::ranges::fill(written, 0);
  order.clear();
  writeSignature = {};
}

void Footprint::readWritten() {
  for (uint32_t word = 0; word < written.size(); ++word)
    addRead(word, written[word]);
}

void Footprint::readAll() {
  for (uint32_t word = 0; word < read.size(); ++word)
    addRead(word, ~Word{0});
}

} // namespace ambit
