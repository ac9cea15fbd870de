// One end of the alternating-bit protocol, written without the model.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace abp {

struct Packet {
  bool isAck = false;
  int sender = 0;
  bool bit = false;
  std::string content;
};

struct Wiring {
  std::function<void(const Packet &)> transmit;
  std::function<void(const std::string &)> deliver;
};

class Entity {
public:
  /// With the environment variable ABP_BUG set, it takes any acknowledgement for the awaited one.
  Entity(int address, Wiring wiring);

  void send(std::string content);
  void receive();
  void arrive(const Packet &packet);
  void tick(std::int64_t milliseconds);

private:
  void serveUser();

  int address;
  Wiring wiring;
  bool ignoresBit;
  /// In order. A request to receive has no content.
  std::deque<std::optional<std::string>> requests;
  std::deque<std::string> received;
  std::optional<Packet> unacknowledged;
  std::int64_t untilResend = 0;
  bool sendBit = false;
  bool receiveBit = false;
};

} // namespace abp
