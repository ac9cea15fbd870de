// A suite as freestanding C. Tables.c.in describes how its tests are encoded.
#include "Emit/Bindings/Exchanges.h"
#include "Emit/C/CInterface.h"
#include "Emit/Templates.h"
#include "IR/Lists.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <set>

namespace ambit {
namespace {

/// Of a string that is in no table. No comparison needs more.
constexpr uint64_t ShownCharacters = 24;

class ByteCode {
public:
  enum Tag { Natural, Negative, Items, Special };
  static constexpr uint64_t LongestNumber = 10;

  void add(uint64_t number) {
    for (unsigned shift = llvm::Log2_64(number | 1) / 7 * 7; shift > 0; shift -= 7)
      bytes += static_cast<char>(number >> shift | 0x80);
    bytes += static_cast<char>(number & 0x7F);
  }
  void add(Tag tag, uint64_t payload) { add(payload << 2 | tag); }
  void addInteger(int64_t number) { add(number < 0 ? Negative : Natural, std::abs(number)); }

  template <typename Numbers>
  void addList(const Numbers &numbers) {
    add(numbers.size());
    for (uint64_t number : numbers)
      add(number);
  }

  std::string initialiser() const {
    constexpr size_t BytesPerLine = 24;
    std::string text;
    for (auto [position, byte] : llvm::enumerate(llvm::arrayRefFromStringRef(bytes)))
      text += fmt::format("{},{}", byte, (position + 1) % BytesPerLine == 0 ? "\n" : "");
    return text;
  }

  std::string bytes;
};

/// What a reply may take of the runtime's memory.
struct Room {
  uint64_t bytes = 0, opaques = 0;

  void add(Room more, uint64_t times = 1) {
    bytes += more.bytes * times;
    opaques += more.opaques * times;
  }
};

Room roomForAny(const Model &model, TypeId id) {
  const Type &type = model[id];
  Room room{ByteCode::LongestNumber, type.kind == TypeKind::Opaque};
  if (type.kind == TypeKind::String)
    room.bytes += 2 * ShownCharacters;
  else if (type.kind == TypeKind::Set)
    room.add({ByteCode::LongestNumber}, model[type.element].size());
  else if (type.element)
    room.add(roomForAny(model, type.element), maxItemsOf(model, type));
  else
    for (const Field &field : type.fields)
      room.add(roomForAny(model, field.type));
  return room;
}

class TestEncoder {
public:
  explicit TestEncoder(const CInterface &interface)
      : interface(interface), model(interface.model) {}

  void addTest(const Test &test) {
    std::vector<TestExchange> list = exchangesOf(test, interface.signature);
    rows += fmt::format("    {{{}, {}, {}, {}, {}}},\n", cText(test.id), cText(test.title),
                        cText(llvm::join(test.requirements, ", ")), exchanges.bytes.size(),
                        list.size());
    number = 0;
    active.clear();
    for (const TestExchange &exchange : list) {
      addPart(stimulusOf(exchange));
      addPart(replyOf(exchange));
      addPart(statesOf(exchange));
      addPart(variablesOf(exchange));
    }
  }

  void fill(Fillings &text) const {
    // So that a wrong reply can be shown too.
    constexpr uint64_t SpareBytes = 96, SpareOpaques = 2;
    text["TEST_ROWS"] = rows;
    text["EXCHANGES"] = exchanges.initialiser();
    text["PARTS"] = parts.initialiser();
    text["SIZES"] += fmt::format("enum {{ SeenSize = {}, ShownCharacters = {} }};\n",
                                 largest.bytes + SpareBytes, ShownCharacters);
    if (size_t types = interface.signature.opaqueTypes.size(); types != 0)
      text["SIZES"] += fmt::format(
          "enum {{ OpaqueTypes = {}, FirstSeenOpaque = {}, OpaquePlaces = {} }};\n", types,
          types + references, types + references + largest.opaques + SpareOpaques);
  }

private:
  using Kind = AdapterFunction::Kind;

  void addPart(const ByteCode &part) {
    auto [place, isNew] = places.try_emplace(part.bytes, parts.bytes.size());
    if (isNew)
      parts.bytes += part.bytes;
    exchanges.add(place->second);
  }

  void addValue(ByteCode &code, TypeId id, const Value &value) {
    const Type &type = model[id];
    switch (value.kind) {
    case Value::Kind::Unchecked:
      spare.add(roomForAny(model, id));
      return code.add(ByteCode::Special, 0);
    case Value::Kind::Bool:
    case Value::Kind::Number: return code.addInteger(value.number);
    case Value::Kind::Text:
      return code.addInteger(type.kind == TypeKind::Enum
                                 ? llvm::find(type.enumerators, value.text) -
                                       type.enumerators.begin()
                                 : interface.stringNumber(value.text));
    case Value::Kind::Opaque: {
      const std::vector<TypeId> &types = interface.signature.opaqueTypes;
      spare.add(roomForAny(model, id));
      references = std::max<uint64_t>(references, value.number);
      return code.add(ByteCode::Special, value.number == 0
                                             ? llvm::find(types, id) - types.begin() + 1
                                             : types.size() + value.number);
    }
    case Value::Kind::List:
    case Value::Kind::Record: break;
    }
    code.add(ByteCode::Items, value.items.size());
    for (auto [position, item] : llvm::enumerate(value.items))
      addValue(code, type.element ? type.element : type.fields[position].type, item);
  }

  void addCall(ByteCode &code, Kind kind, llvm::StringRef name, llvm::ArrayRef<Value> values,
               const std::string &port = "") {
    const CInterface::NumberedFunction &function =
        interface.find(AdapterFunction::keyOf(kind, name, port));
    code.add(function.number);
    for (auto [type, value] : llvm::zip_equal(function.types, values))
      addValue(code, type, value);
  }

  /// What `encode` adds is something that the runtime may have to hold.
  void measure(ByteCode &code, llvm::function_ref<void()> encode) {
    size_t before = code.bytes.size();
    spare = {};
    encode();
    largest.bytes = std::max(largest.bytes, code.bytes.size() - before + spare.bytes);
    largest.opaques = std::max(largest.opaques, spare.opaques);
  }

  void addReply(ByteCode &code, const Messages &outputs) {
    code.add(outputs.size());
    measure(code, [&] {
      for (const Message &output : outputs)
        addCall(code, Kind::Output, output.name, output.args, output.port);
    });
  }

  ByteCode stimulusOf(const TestExchange &exchange) {
    ByteCode code;
    code.add(exchange.number - std::exchange(number, exchange.number));
    code.add(exchange.conditions.size() + exchange.settings.size() + exchange.isReset +
             exchange.inputs.size() + exchange.callsStep + exchange.waitMs.has_value());
    for (const std::string &condition : exchange.conditions)
      addCall(code, Kind::Given, condition, {});
    for (const NamedValue &setting : exchange.settings)
      addCall(code, Kind::Set, setting.name, setting.value);
    if (exchange.isReset)
      code.add(CInterface::Reset);
    for (const Message &input : exchange.inputs)
      addCall(code, Kind::Input, input.name, input.args, input.port);
    if (exchange.callsStep)
      code.add(CInterface::Step);
    if (exchange.waitMs) {
      code.add(CInterface::Wait);
      code.addInteger(*exchange.waitMs);
      code.addInteger(*exchange.waitMs - exchange.quietMs);
    }
    return code;
  }

  ByteCode replyOf(const TestExchange &exchange) {
    ByteCode code;
    const Alternatives &others = exchange.alternatives;
    code.add(exchange.line);
    code.add(others.anything);
    addReply(code, exchange.outputs);
    code.addList(exchange.outputLines);
    for (const std::vector<Messages> *replies : {&others.continuations, &others.replies}) {
      code.add(replies->size());
      for (const Messages &reply : *replies)
        addReply(code, reply);
    }
    return code;
  }

  /// Returns those states.
  std::set<size_t> addChange(ByteCode &code, llvm::ArrayRef<std::string> names) const {
    std::set<size_t> states;
    for (const std::string &name : names)
      states.insert(interface.stateNumber(name));
    std::vector<size_t> change;
    std::ranges::set_symmetric_difference(active, states, std::back_inserter(change));
    code.addList(change);
    return states;
  }

  ByteCode statesOf(const TestExchange &exchange) {
    ByteCode code;
    active = addChange(code, exchange.states);
    code.add(exchange.stateLines.size() - llvm::count(exchange.stateLines, exchange.line));
    for (auto [name, line] : llvm::zip(exchange.states, exchange.stateLines))
      if (line != exchange.line) {
        code.add(interface.stateNumber(name));
        code.add(line);
      }
    code.add(exchange.alternatives.states.size());
    for (const StateNames &names : exchange.alternatives.states)
      addChange(code, names);
    return code;
  }

  ByteCode variablesOf(const TestExchange &exchange) {
    ByteCode code;
    code.add(exchange.variables.size());
    for (const NamedValue &variable : exchange.variables)
      measure(code, [&] { addCall(code, Kind::Get, variable.name, variable.value); });
    return code;
  }

  const CInterface &interface;
  const Model &model;
  std::string rows;
  ByteCode exchanges, parts;
  llvm::StringMap<size_t> places;
  /// `spare` is what the values just encoded may take beyond their own bytes.
  Room largest, spare;
  uint64_t references = 0;
  // Of the last exchange.
  size_t number = 0;
  std::set<size_t> active;
};

std::optional<AdapterFiles> filesOfC(const Model &model, const SuitePlace &place) {
  return headerAndSkeleton(place, snakeIdentifier(model.name) + "_adapter.c");
}

} // namespace

std::vector<std::string> companionsOfC(const Model &model, const SuitePlace &place) {
  return filesToWrite(filesOfC(model, place), place);
}

void writeSuiteC(llvm::raw_ostream &out, const SuiteJob &job) {
  CInterface interface(job.model);
  Fillings fillings = interface.fillings();
  addHeader(job, filesOfC(job.model, job.place), templates::Interface_h, templates::Skeleton_c,
            fillings);
  fillings["SUMMARY"] = summaryComment(job.suite);
  fillings["FILE"] = cText(job.suite.modelFile);
  TestEncoder encoder(interface);
  for (const Test &test : job.suite.tests)
    encoder.addTest(test);
  encoder.fill(fillings);
  for (std::string_view part : {templates::Tables_c, templates::Values_c, templates::Explain_c,
                                templates::Judge_c, templates::Main_c})
    out << fillTemplate(part, fillings);
}

} // namespace ambit
