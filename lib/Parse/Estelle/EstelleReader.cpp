#include "Parse/Estelle/EstelleReader.h"

#include "Parse/Estelle/NestedClauses.h"
#include "Parse/Estelle/PascalScanner.h"
#include "Parse/Parser.h"
#include "Parse/Syntax/MemberParser.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit {
namespace {

constexpr RuleNoun EstelleNouns[] = {
    {Iso::RuleHeading, "'specification'"},
    {Iso::RulePart, "a declaration, 'initialize', 'trans' or 'end'"},
    {Iso::RuleLocal, "'const', 'type', 'function' or 'procedure'"},
    {Iso::RuleTransition, "a transition"},
    {Iso::RuleCompound, "'begin'"},
    {Iso::RuleType, "a type"},
    {Iso::RuleSum, "an expression"},
    {Iso::RuleFactor, "an expression"},
    {Iso::RuleId, "a name"},
};

struct Timescale {
  std::string_view name;
  int64_t milliseconds;
};
constexpr Timescale Timescales[] = {{"hours", 3'600'000},
                                    {"minutes", 60'000},
                                    {"seconds", 1000},
                                    {"milliseconds", 1},
                                    {"microseconds", 1}};

class SpecificationReader {
public:
  SpecificationReader(Diagnostics &diags, FileId source, ast::File &file, PascalReader &code)
      : diags(diags), file(file), scanner(diags, source, lexicon), code(code),
        members(diags, parser, window, lexicon, EstelleNouns, file.damaged) {
    addFixedTokens(parser, lexicon);
  }

  void read() {
    Iso::HeadingContext *heading = next(&Iso::heading);
    if (!heading)
      return;
    ast::System &system = file.models.emplace_back().system.emplace();
    system.name = PascalReader::name(heading->id());
    system.kind = classOf(heading->moduleClass());
    for (Iso::OptionContext *option : heading->option())
      readOption(option);
    if (readContents(system, 0))
      next(&Iso::fileEnd);
    if (!file.isAbandoned)
      code.openParts.addRest(system.declarations);
  }

  void readBindings(std::vector<ast::Declaration> &declarations) {
    PascalReader::Scope scope{declarations};
    code.enter(scope);
    while (!file.isAbandoned && members.peek().type != EndOfInput)
      if (Iso::LocalContext *local = next(&Iso::local))
        code.declare(local);
    code.closeForwards(scope);
  }

private:
  /// Pascal has no bracket to skip to, so an error that no small edit repairs ends the reading.
  template <typename Context>
  Context *next(Context *(Iso::*rule)()) {
    Context *context = nullptr;
    if (members.parse([&] { context = (parser.*rule)(); }))
      return context;
    file.isAbandoned = true;
    return nullptr;
  }

  Lexeme scan() {
    Lexeme lexeme = scanner.next();
    code.openParts.mention(lexeme.spelling);
    return lexeme;
  }

  static ModuleClass classOf(Iso::ModuleClassContext *context) {
    return classSpelled(context ? spellingOf(context->start) : "");
  }

  void readOption(Iso::OptionContext *option) {
    if (option->discipline()) {
      isCommonByDefault = wordOf(option->discipline()->start) == "common";
      return;
    }
    std::string word = wordOf(option->id()->start);
    Location location = locationOf(option->id());
    if (const Timescale *scale = findNamed(Timescales, word))
      unit = scale->milliseconds;
    else
      diags.report(diag::UnknownName, location, "unknown timescale '{}'", word)
          .suggest(word, namesOf(Timescales));
    if (word == "microseconds")
      diags.report(diag::Timescale, location,
                   "time is in whole milliseconds, so each microsecond will count as one");
  }

  bool isNext(std::initializer_list<llvm::StringRef> keywords) {
    size_t type = members.peek().type;
    return llvm::any_of(keywords, [&](auto word) { return lexicon.fixed.lookup(word) == type; });
  }

  /// Reads up to the body's `end`, and says if it got there.
  bool readContents(ast::Body &body, unsigned depth) {
    if (depth > MaxNesting)
      throw PastLimit::nesting(body.name.location);
    PascalReader::Scope scope{body.declarations};
    std::optional<NestedClauses> group;
    bool isInitializing = false;
    while (!isNext({"end"})) {
      code.enter(scope);
      if (isNext({"initialize", "trans"})) {
        isInitializing = wordOf(next(&Iso::group)->start) == "initialize";
        group.emplace(diags, code, unit);
      } else if (group &&
                 !isNext({"channel", "module", "body", "ip", "modvar", "state", "stateset"})) {
        Iso::TransitionContext *transition = next(&Iso::transition);
        if (!transition)
          return false;
        if (isInitializing)
          body.initializers.push_back(group->read(transition));
        else
          body.transitions.push_back(group->read(transition));
      } else if (Iso::PartContext *part = next(&Iso::part); !part || !readPart(part, body, depth)) {
        return false;
      } else {
        group.reset();
      }
    }
    code.closeForwards(scope);
    return true;
  }

  bool readPart(Iso::PartContext *part, ast::Body &body, unsigned depth) {
    if (part->bodyHead())
      return readBody(part->bodyHead(), body.bodies.emplace_back(), depth + 1);
    if (part->local())
      code.declare(part->local());
    if (part->channel())
      body.channels.push_back(channel(part->channel()));
    if (part->header())
      body.modules.push_back(header(part->header()));
    addPoints(part->points(), body.points);
    code.declare(part->children, /*areModules=*/true);
    for (const ast::Name &state : PascalReader::names(part->ids()))
      body.states.push_back({state});
    for (Iso::StateSetContext *set : part->stateSet())
      body.stateSets.push_back({PascalReader::name(set->id()), PascalReader::names(set->ids())});
    return true;
  }

  bool readBody(Iso::BodyHeadContext *head, ast::Body &body, unsigned depth) {
    body.name = PascalReader::name(head->id(0));
    body.module = PascalReader::name(head->id(1));
    if (!head->isExternal)
      return readContents(body, depth) && next(&Iso::bodyEnd);
    ast::ModuleTransition &start = body.initializers.emplace_back();
    start.location = locationOf(head);
    start.action = {{.kind = StmtKind::Unbound, .location = start.location}};
    return true;
  }

  ast::Channel channel(Iso::ChannelContext *context) {
    std::vector<ast::Name> head = readEach(context->id(), PascalReader::name);
    ast::Channel result{head[0], {head[1], head[2]}};
    for (Iso::MessagesContext *group : context->messages())
      for (Iso::MessageContext *each : group->message())
        result.messages.push_back({{{PascalReader::name(each->id())},
                                    Declares::Event,
                                    {},
                                    code.parameters(each->parameters())},
                                   PascalReader::names(group->ids())});
    return result;
  }

  ast::Module header(Iso::HeaderContext *context) {
    ast::Module result{PascalReader::name(context->id()), classOf(context->moduleClass()),
                       code.parameters(context->parameters())};
    result.exports =
        code.bindings(readEach(context->variables(), [](auto *line) { return line->field(); }));
    addPoints(context->points(), result.points);
    return result;
  }

  void addPoints(const std::vector<Iso::PointsContext *> &lines, std::vector<ast::Point> &points) {
    for (Iso::PointsContext *line : lines) {
      std::vector<ast::Name> names = PascalReader::names(line->ids());
      ast::Point point{.channel = PascalReader::name(line->id(0)),
                       .role = PascalReader::name(line->id(1))};
      for (Iso::DimensionsContext *dimensions : line->dimensions())
        for (Iso::TypeContext *index : dimensions->type())
          point.dimensions.push_back(code.type(index, names.front()));
      if (!line->discipline() && !isCommonByDefault)
        diags.report(diag::IllFormed, locationOf(line),
                     "write 'common queue' or 'individual queue' here, or a 'default' at the top");
      point.isCommon = line->discipline() ? wordOf(line->discipline()->start) == "common"
                                          : isCommonByDefault.value_or(false);
      for (const ast::Name &name : names)
        points.emplace_back(point).name = name;
    }
  }

  Diagnostics &diags;
  ast::File &file;
  Lexicon lexicon{Iso::Word, 0, Iso::Text, Iso::Number, EndOfInput};
  PascalScanner scanner;
  TokenWindow window{[this] { return scan(); }};
  BoundedParser<Iso> parser{&window};
  PascalReader &code;
  MemberParser members;
  std::optional<bool> isCommonByDefault;
  int64_t unit = 1000;
};

} // namespace

ast::File readEstelleSyntax(Diagnostics &diags, FileId source, llvm::ArrayRef<FileId> bindings) {
  ast::File file;
  PascalReader code(diags, file);
  readWithinLimits(diags, file, [&] {
    std::vector<ast::Declaration> given;
    for (FileId each : bindings)
      SpecificationReader(diags, each, file, code).readBindings(given);
    code.openParts.add(std::move(given));
    if (!file.isAbandoned)
      SpecificationReader(diags, source, file, code).read();
  });
  return file;
}

} // namespace ambit
