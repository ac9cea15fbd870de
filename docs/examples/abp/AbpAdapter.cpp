// Connects the tests of AB[1] in abp.stl to the entity.
#include "AbpAdapter.h"

#include "Entity.h"

#include <algorithm>

namespace AlternatingBitModel {
namespace {

Payload payloadOf(const std::string &content) {
  Payload payload{static_cast<int>(content.size())};
  payload.text.fill(' ');
  std::copy(content.begin(), content.end(), payload.text.begin());
  return payload;
}

std::string contentOf(const Payload &payload) {
  return {payload.text.begin(), payload.text.begin() + payload.size};
}

class Connection : public Adapter {
public:
  explicit Connection(Outputs &sink) : outputs(sink) {}

  void reset() override {
    auto transmit = [this](const abp::Packet &packet) {
      outputs.N_DATArequest({packet.isAck ? PacketKind::Ack : PacketKind::Data, packet.sender,
                             payloadOf(packet.content), packet.bit});
    };
    auto deliver = [this](const std::string &content) {
      outputs.U_RECEIVEresponse(payloadOf(content));
    };
    entity.emplace(1, abp::Wiring{transmit, deliver});
  }
  void advance(std::int64_t milliseconds) override { entity->tick(milliseconds); }
  void U_SENDrequest(const Payload &payload) override { entity->send(contentOf(payload)); }
  void U_RECEIVErequest() override { entity->receive(); }
  void N_DATAresponse(const Packet &packet) override {
    entity->arrive({packet.kind == PacketKind::Ack, packet.sender, packet.seq != 0,
                    contentOf(packet.content)});
  }

private:
  Outputs &outputs;
  std::optional<abp::Entity> entity;
};

} // namespace

std::unique_ptr<Adapter> makeAdapter(Outputs &outputs) {
  return std::make_unique<Connection>(outputs);
}

} // namespace AlternatingBitModel
