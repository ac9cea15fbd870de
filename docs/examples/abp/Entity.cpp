#include "Entity.h"

#include <cstdlib>

namespace abp {
namespace {

constexpr std::int64_t ResendMs = 15'000;

} // namespace

Entity::Entity(int address, Wiring wiring)
    : address(address), wiring(std::move(wiring)), ignoresBit(std::getenv("ABP_BUG") != nullptr) {}

void Entity::send(std::string content) {
  requests.emplace_back(std::move(content));
  serveUser();
}

void Entity::receive() {
  requests.emplace_back();
  serveUser();
}

void Entity::arrive(const Packet &packet) {
  if (!packet.isAck) {
    wiring.transmit({true, address, packet.bit, ""});
    if (packet.bit == receiveBit) {
      received.push_back(packet.content);
      receiveBit = !receiveBit;
    }
  } else if (unacknowledged && (packet.bit == sendBit || ignoresBit)) {
    unacknowledged.reset();
    sendBit = !sendBit;
  }
  serveUser();
}

void Entity::tick(std::int64_t milliseconds) {
  for (untilResend -= milliseconds; unacknowledged && untilResend <= 0; untilResend += ResendMs)
    wiring.transmit(*unacknowledged);
}

void Entity::serveUser() {
  for (; !requests.empty(); requests.pop_front()) {
    if (requests.front() && !unacknowledged) {
      unacknowledged = Packet{false, address, sendBit, *requests.front()};
      untilResend = ResendMs;
      wiring.transmit(*unacknowledged);
    } else if (!requests.front() && !received.empty()) {
      wiring.deliver(received.front());
      received.pop_front();
    } else {
      return;
    }
  }
}

} // namespace abp
