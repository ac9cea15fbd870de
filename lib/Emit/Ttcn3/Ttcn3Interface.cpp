#include "Emit/Ttcn3/Ttcn3Interface.h"

#include "IR/Names.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ambit {
namespace {

constexpr llvm::StringLiteral Ttcn3Words =
    // Keywords, with those of the language's extensions.
    "action activate address alive all alt altstep and4b any anytype apply bitstring boolean call "
    "char charstring check checkstate clear complement component conjunct connect control create "
    "deactivate decmatch derefers disconnect display done encode enumerated error except "
    "exception execute extends extension external fail finally from function getcall getref "
    "getreply getverdict group halt hexstring ifpresent implies in inconc infinity inout integer "
    "interleave kill killed label language length log map match message mixed mod modifies "
    "modulepar mtc noblock none not4b not_a_number now nowait null object objid octetstring of "
    "omit on optional or4b out param pass pattern permutation port present procedure raise read "
    "realtime receive record recursive refers rem repeat reply running runs select self send "
    "sender set setencode setstate setverdict signature start stop subset super superset system "
    "testcase timeout timer timestamp to trigger type universal unmap value valueof var variant "
    "verdicttype with xor4b "
    // Predefined functions.
    "any2unistr bit2hex bit2int bit2oct bit2str bson2json cbor2json char2int char2oct "
    "decode_base64 decomp decvalue decvalue_o decvalue_unichar encode_base64 encvalue encvalue_o "
    "encvalue_unichar enum2int float2int float2str get_stringencoding hex2bit hex2int hex2oct "
    "hex2str hostid int2bit int2char int2enum int2float int2hex int2oct int2str int2unichar "
    "isbound ischosen ispresent istemplatekind isvalue json2bson json2cbor lengthof log2str "
    "oct2bit oct2char oct2hex oct2int oct2str oct2unichar regexp remove_bom replace rnd sizeof "
    "str2bit str2float str2hex str2int str2oct string2ttcn substr testcasename ttcn2string "
    "unichar2char unichar2int unichar2oct "
    // What the templates declare.
    "Command Empty Input Output Reply Tester sut c_flood c_year f_begin f_collect f_end f_expect "
    "f_perform f_play f_step f_wait p_allowed p_count p_delay p_expected p_kind p_line p_ms "
    "p_patience p_quiet p_silence p_step p_steps p_verdict v_at v_clock v_count "
    "v_delay v_early v_field v_line v_numbers v_output v_port v_queues v_quiet v_reply v_silence "
    "v_start v_step v_time v_timer v_verdict CitedLines f_cite p_lines v_cited v_lines "
    "f_judge f_listen f_pass v_heard "
    // What Titan's C++ refers to.
    "PreGenRecordOf RuntimeVersionChecker TitanLoggerApiSimple strcmp";

/// What the templates declare for a model with opaque types.
constexpr llvm::StringLiteral Ttcn3OpaqueWords =
    "Binding Bindings Opaque c_distance f_find f_keep f_make_up f_matches f_owner f_refers f_value "
    "f_within p_at p_bindings p_high p_low p_reference p_text p_value v_binding v_issued v_kept "
    "v_others v_point v_conflict v_reused v_text v_unissued v_value";

/// Titan makes a function of each field, and these are macros that take arguments.
constexpr llvm::StringLiteral TitanMacros =
    "AdvanceAttribute MoveToFirstAttribute MoveToNextAttribute Read be16toh be32toh be64toh "
    "htobe16 "
    "htobe32 htobe64 htole16 htole32 htole64 issubnormal le16toh le32toh le64toh sigmask";

/// A type or a record's field of this name would hide Titan's own.
constexpr llvm::StringLiteral TitanContainer = "Vector";

constexpr llvm::StringLiteral Asn1Types =
    "BMPString GraphicString IA5String ISO646String NumericString ObjectDescriptor PrintableString "
    "T61String TeletexString UTF8String UniversalString VideotexString VisibleString";

/// Titan doubles each underscore, and marks the names of ASN.1's types with one.
std::string titanName(llvm::StringRef identifier) {
  return llvm::join(llvm::split(identifier, '_'), "__") +
         (llvm::is_contained(llvm::split(Asn1Types, ' '), identifier) ? "_" : "");
}

std::vector<std::string> declareFields(IdentifierScope scope, llvm::ArrayRef<Field> fields) {
  return scope.declare(namesOf(fields), (TitanMacros + " " + TitanContainer).str());
}

std::string braced(llvm::ArrayRef<std::string> items) {
  return items.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(items, ", "));
}

/// The order of a Reply.
void sortByPort(Messages &outputs) {
  llvm::stable_sort(outputs, [](const Message &a, const Message &b) { return a.port < b.port; });
}

std::string switchCase(llvm::StringRef type, llvm::StringRef variant) {
  return fmt::format("  case {}::ALT_{}: break;\n", type, titanName(variant));
}

} // namespace

std::string ttcn3String(llvm::StringRef text) {
  std::vector<std::string> parts;
  bool isOpen = false;
  const llvm::UTF8 *at = text.bytes_begin();
  llvm::UTF32 point = 0;
  while (at != text.bytes_end() &&
         llvm::convertUTF8Sequence(&at, text.bytes_end(), &point, llvm::strictConversion) ==
             llvm::conversionOK) {
    // Tools disagree on what a backslash means.
    bool isPlain = point >= ' ' && point < 0x7F && point != '\\';
    if (!isPlain)
      parts.push_back(
          fmt::format("char(0, {}, {}, {})", point >> 16, point >> 8 & 0xFF, point & 0xFF));
    else if (!isOpen)
      parts.emplace_back("\"\"");
    if (isPlain)
      parts.back().insert(parts.back().size() - 1, point == '"' ? 2 : 1, static_cast<char>(point));
    isOpen = isPlain;
  }
  return parts.empty() ? "\"\"" : llvm::join(parts, " & ");
}

Ttcn3Interface::Ttcn3Interface(const Model &model, const std::string &wantedName)
    : signature(model), model(model),
      // TTCN-3 too is compiled to C++.
      globals({CppWords, Ttcn3Words, signature.opaqueTypes.empty() ? "" : Ttcn3OpaqueWords}),
      moduleName(globals.declareOne(wantedName)),
      portType(globals.declareOne(identifierOf(model.name) + "Port")) {
  std::vector<std::string> names = typeNamesOf(model, signature.messageTypes);
  for (auto [id, name] : llvm::zip(signature.messageTypes, globals.declare(names, TitanContainer)))
    typeNames[id] = name;
  llvm::copy_if(signature.opaqueTypes, std::back_inserter(opaqueTypes),
                [&](TypeId id) { return typeNames.contains(id); });
  portNames[""] = "sut";
  llvm::ArrayRef<std::string> ports = llvm::ArrayRef(signature.ports).drop_front();
  for (auto [port, name] : llvm::zip(ports, globals.declare(ports)))
    portNames[port] = name;
  inputs = makeUnion(signature.inputs, "Input");
  outputs = makeUnion(signature.outputs, "Output");
  for (TypeId id : signature.messageTypes)
    memberNames[id] = model[id].kind == TypeKind::Enum
                          ? globals.inner().declare(model[id].enumerators)
                          : declareFields(globals.inner(), model[id].fields);

  IdentifierScope commands = globals.inner();
  for (VariableId id : signature.sensors)
    sensors[model[id].name] = {commands.declareOne(prefixedIdentifier("set", model[id].name)),
                               model[id].type};
  for (EventId id : signature.conditions)
    conditions[model[id].name] = commands.declareOne(prefixedIdentifier("given", model[id].name));
}

Ttcn3Interface::Union Ttcn3Interface::makeUnion(llvm::ArrayRef<EventId> events,
                                                llvm::StringRef suffix) {
  std::vector<std::string> names;
  for (EventId id : events)
    names.push_back(portAndName(model[id].port, model[id].name));
  Union result;
  for (auto [id, name] : llvm::zip(events, globals.inner().declare(names, TitanMacros))) {
    const Event &event = model[id];
    result.positions[{event.port, event.name}] = result.variants.size();
    Variant &variant = result.variants.emplace_back(Variant{id, name, "Empty"});
    if (event.parameters.empty())
      continue;
    variant.type = globals.declareOne(prefixedIdentifier("", name) + suffix.str());
    variant.fields = declareFields(globals.inner(), event.parameters);
  }
  return result;
}

std::string Ttcn3Interface::declaration(TypeId id, llvm::StringRef name, bool isDefinition) const {
  const Type &type = model[id];
  if (auto named = typeNames.find(id); named != typeNames.end() && !isDefinition)
    return fmt::format("{} {}", named->second, name);
  switch (type.kind) {
  case TypeKind::Bool: return fmt::format("boolean {}", name);
  case TypeKind::Module:
  case TypeKind::Int: return fmt::format("integer {} ({} .. {})", name, type.low, type.high);
  case TypeKind::String: return fmt::format("universal charstring {}", name);
  case TypeKind::Set: return "set of " + declaration(type.element, name);
  case TypeKind::Array:
    return fmt::format("record length({}) of {}", model[type.index].size(),
                       declaration(type.element, name));
  case TypeKind::Enum: return fmt::format("enumerated {} {}", name, braced(memberNames.at(id)));
  case TypeKind::Opaque: return fmt::format("Opaque {}", name);
  case TypeKind::Record: break;
  }
  if (type.isList())
    return fmt::format("record length(0 .. {}) of {}", type.capacity,
                       declaration(type.element, name));
  return recordDefinition(name, type.fields, memberNames.at(id));
}

std::string Ttcn3Interface::recordDefinition(llvm::StringRef name, llvm::ArrayRef<Field> fields,
                                             llvm::ArrayRef<std::string> names) const {
  std::vector<std::string> members;
  for (auto [field, fieldName] : llvm::zip(fields, names))
    members.push_back(declaration(field.type, fieldName));
  return fmt::format("record {} {}", name, braced(members));
}

std::string Ttcn3Interface::value(TypeId id, const Value &given, Form form) const {
  const Type &type = model[id];
  if (given.kind == Value::Kind::Unchecked)
    return "?";
  switch (type.kind) {
  case TypeKind::Bool: return text(given);
  case TypeKind::Module:
  case TypeKind::Int: return std::to_string(given.number);
  case TypeKind::Opaque:
    return form == Form::Template ? "?"
                                  : fmt::format("f_value({}, {})", opaqueKind(id), given.number);
  case TypeKind::String: return ttcn3String(given.text);
  case TypeKind::Enum:
    return memberNames.at(id)[llvm::find(type.enumerators, given.text) - type.enumerators.begin()];
  case TypeKind::Record:
    if (!type.isList())
      return recordValue(type.fields, memberNames.at(id), given.items, form);
    break;
  case TypeKind::Set:
  case TypeKind::Array: break;
  }
  std::vector<std::string> items;
  items.reserve(given.items.size());
  for (const Value &item : given.items)
    items.push_back(value(type.element, item, form));
  return braced(items);
}

std::string Ttcn3Interface::recordValue(llvm::ArrayRef<Field> fields,
                                        llvm::ArrayRef<std::string> names,
                                        llvm::ArrayRef<Value> values, Form form) const {
  std::vector<std::string> members;
  for (auto [field, name, given] : llvm::zip(fields, names, values))
    members.push_back(name + " := " + value(field.type, given, form));
  return braced(members);
}

std::string Ttcn3Interface::message(const Union &messages, const Message &given, Form form) const {
  const Variant &variant = messages.of(given);
  return fmt::format(
      "{{ {} := {} }}", variant.name,
      recordValue(model[variant.event].parameters, variant.fields, given.args, form));
}

std::string Ttcn3Interface::send(const Message &input) const {
  return fmt::format("{}.send(Input:{});", portNames.at(input.port),
                     message(inputs, input, Form::Value));
}

std::string Ttcn3Interface::command(const std::string &name, const std::string &value) {
  return fmt::format("sut.send(Command:{{ {} := {} }});", name, value);
}

std::string Ttcn3Interface::set(const NamedValue &sensor) const {
  const auto &[name, type] = sensors.at(sensor.name);
  return command(name, value(type, sensor.value, Form::Value));
}

std::string Ttcn3Interface::establish(const std::string &condition) const {
  return command(conditions.at(condition));
}

std::string Ttcn3Interface::reply(Messages expected) const {
  sortByPort(expected);
  std::vector<std::string> items;
  for (const Message &output : expected)
    items.push_back(message(outputs, output, Form::Template));
  return braced(items);
}

size_t Ttcn3Interface::opaqueKind(TypeId id) const {
  return llvm::find(opaqueTypes, id) - opaqueTypes.begin();
}

void Ttcn3Interface::addReferences(TypeId id, const Value &given, const std::string &place,
                                   std::vector<std::string> &list) const {
  const Type &type = model[id];
  if (given.kind == Value::Kind::Opaque)
    list.push_back(fmt::format("f_refers({}, {}, {})", opaqueKind(id), given.number, place));
  for (auto [at, item] : llvm::enumerate(given.items))
    if (type.element)
      addReferences(type.element, item, fmt::format("{}[{}]", place, at), list);
    else
      addReferences(type.fields[at].type, item, place + "." + memberNames.at(id)[at], list);
}

std::vector<std::string> Ttcn3Interface::references(Messages expected) const {
  std::vector<std::string> list;
  if (opaqueTypes.empty())
    return list;
  sortByPort(expected);
  for (auto [at, output] : llvm::enumerate(expected)) {
    const Variant &variant = outputs.of(output);
    for (auto [parameter, field, argument] :
         llvm::zip(model[variant.event].parameters, variant.fields, output.args))
      addReferences(parameter.type, argument,
                    fmt::format("v_heard[{}].{}.{}", at, variant.name, field), list);
  }
  return list;
}

std::vector<std::string> Ttcn3Interface::testNames(const Suite &suite) const {
  IdentifierScope scope = globals.inner();
  std::set<std::string> distinct;
  for (const auto &[id, members] : memberNames)
    distinct.insert(members.begin(), members.end());
  scope.declare(std::vector(distinct.begin(), distinct.end()));
  std::vector<std::string> ids;
  ids.reserve(suite.tests.size());
  for (const Test &test : suite.tests)
    ids.push_back(test.id);
  return scope.declare(ids);
}

void Ttcn3Interface::addUnion(Fillings &text, const Union &messages, const char *key) const {
  std::vector<std::string> lines;
  for (const Variant &variant : messages.variants) {
    const Event &event = model[variant.event];
    if (!event.parameters.empty())
      text["TYPES"] += fmt::format(
          "type {}\n", recordDefinition(variant.type, event.parameters, variant.fields));
    std::string written = portAndName(event.port, event.name);
    lines.push_back((written == variant.name ? "" : "  // " + quote(written) + "\n") +
                    fmt::format("  {} {}", variant.type, variant.name));
  }
  // A union cannot be empty.
  text[key] = lines.empty() ? "  Empty nothing" : llvm::join(lines, ",\n");
}

void Ttcn3Interface::addPorts(Fillings &text) const {
  std::map<std::string, std::vector<std::string>> patterns;
  for (const Variant &variant : outputs.variants)
    patterns[model[variant.event].port].push_back(fmt::format("{{ {} := ? }}", variant.name));
  for (auto [position, port] : llvm::enumerate(signature.ports)) {
    const std::string &name = portNames.at(port);
    text["PORTS"] += fmt::format("  port {} {};{}\n", portType, name,
                                 port.empty() || port == name ? "" : " // " + quote(port));
    text["MAPS"] += fmt::format("  map(self:{0}, system:{0});\n", name);
    const std::vector<std::string> &own = patterns[port];
    if (own.empty())
      continue;
    std::string pattern = own.size() == outputs.variants.size() ? "?"
                          : own.size() == 1                     ? own.front()
                                            : fmt::format("({})", fmt::join(own, ", "));
    text["RECEIVES"] +=
        fmt::format("      [] {}.receive(Output:{}) -> value v_output {{ v_port := {}; }}\n", name,
                    pattern, position);
  }
}

void Ttcn3Interface::addNeverIssued(Fillings &text) const {
  std::vector<std::string> parameters;
  for (TypeId id : opaqueTypes) {
    std::string name = "PX_NEVER_ISSUED_" + typeNames.at(id);
    parameters.push_back(fmt::format("modulepar Opaque {};", name));
    text["OVERRIDES"] += fmt::format("  if (p_kind == {0} and isbound({1})) {{ return {1}; }}\n",
                                     opaqueKind(id), name);
  }
  text["OPAQUE"] = text["NEVER_ISSUED"] = llvm::join(parameters, "\n");
}

Fillings Ttcn3Interface::fillings() const {
  Fillings text = {{"MODEL", quote(model.name)},
                   {"MODULE", moduleName},
                   {"CPP_MODULE", titanName(moduleName)},
                   {"PORT_TYPE", portType},
                   {"CPP_PORT_TYPE", titanName(portType)},
                   {"PORT_COUNT", std::to_string(signature.ports.size())},
                   {"TYPES", ""},
                   {"RECEIVES", ""}};
  for (TypeId id : signature.messageTypes)
    text["TYPES"] +=
        fmt::format("type {};\n", declaration(id, typeNames.at(id), /*isDefinition=*/true));
  addUnion(text, inputs, "INPUTS");
  addUnion(text, outputs, "OUTPUTS");
  addPorts(text);
  addNeverIssued(text);
  for (const Variant &variant : inputs.variants)
    text["INPUT_CASES"] += switchCase("Input", variant.name);
  if (inputs.variants.empty())
    text["INPUT_CASES"] = switchCase("Input", "nothing");

  std::vector<std::string> commands;
  auto addCommand = [&](const std::string &name, const std::string &declared) {
    commands.push_back("  " + declared);
    text["COMMAND_CASES"] += switchCase("Command", name);
  };
  addCommand("reset", "Empty reset");
  addCommand("advance", "integer advance /* milliseconds */");
  if (signature.hasSteps)
    addCommand("step", "Empty step");
  for (const auto &[name, type] : llvm::make_second_range(sensors))
    addCommand(name, declaration(type, name));
  for (const std::string &name : llvm::make_second_range(conditions))
    addCommand(name, "Empty " + name);
  text["COMMANDS"] = llvm::join(commands, ",\n");
  return text;
}

} // namespace ambit
