// Connects the TTCN-3 tests of AB[1] in abp.stl to the entity.
#include "AlternatingBitPort.hh"

#include "../Entity.h"

#include <map>

namespace AbpTests {
namespace {

constexpr size_t TextLength = 10;

std::map<std::string, AlternatingBitPort *> ports;
std::optional<abp::Entity> entity;

Payload payloadOf(const std::string &content) {
  Payload payload;
  payload.size() = static_cast<int>(content.size());
  for (size_t at = 0; at < TextLength; ++at)
    payload.text()[static_cast<int>(at)] = at < content.size() ? content[at] : ' ';
  return payload;
}

std::string contentOf(const Payload &payload) {
  std::string content;
  for (int at = 0; at < payload.size(); ++at)
    content += static_cast<char>(static_cast<int>(payload.text()[at]));
  return content;
}

} // namespace

void AlternatingBitPort::user_map(const char *systemPort, Map_Params & /*parameters*/) {
  ports[systemPort] = this;
}

void AlternatingBitPort::outgoing_send(const Input &input) {
  switch (input.get_selection()) {
  case Input::ALT_U__SENDrequest: return entity->send(contentOf(input.U__SENDrequest().Udata()));
  case Input::ALT_U__RECEIVErequest: return entity->receive();
  case Input::ALT_N__DATAresponse: {
    const Packet &packet = input.N__DATAresponse().Ndata();
    return entity->arrive({packet.kind() == PacketKind::Ack, packet.sender__(), packet.seq() != 0,
                           contentOf(packet.content())});
  }
  case Input::UNBOUND_VALUE: break;
  }
  TTCN_error("the test port lacks this input");
}

void AlternatingBitPort::outgoing_send(const Command &command) {
  auto transmit = [](const abp::Packet &packet) {
    Output output;
    output.N__DATArequest().Ndata() = Packet(packet.isAck ? PacketKind::Ack : PacketKind::Data,
                                             packet.sender, payloadOf(packet.content), packet.bit);
    ports.at("N")->incoming_message(output);
  };
  auto deliver = [](const std::string &content) {
    Output output;
    output.U__RECEIVEresponse().Udata() = payloadOf(content);
    ports.at("U")->incoming_message(output);
  };
  switch (command.get_selection()) {
  case Command::ALT_reset: entity.emplace(1, abp::Wiring{transmit, deliver}); return;
  case Command::ALT_advance: return entity->tick(command.advance().get_long_long_val());
  case Command::UNBOUND_VALUE: break;
  }
  TTCN_error("the test port lacks this command");
}

} // namespace AbpTests
