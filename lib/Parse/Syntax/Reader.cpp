#include "Parse/Syntax/Reader.h"

#include "Parse/Parser.h"
#include "Parse/Syntax/BodyReader.h"
#include "Parse/Syntax/Braces.h"
#include "Parse/Syntax/MemberParser.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

constexpr RuleNoun AmbitNouns[] = {
    {Rules::RuleTopLevel, "'statechart', 'lts', 'system' or a declaration"},
    {Rules::RuleLtsMember, "a transition"},
    {Rules::RuleChartMember, "a state, a transition or a declaration"},
    {Rules::RuleBodyMember, "a transition or a declaration"},
    {Rules::RuleLabel, "a label"},
    {Rules::RuleLtsName, "a name"},
    {Rules::RuleName, "a name"},
    {Rules::RuleTargets, "a state"},
    {Rules::RulePattern, "an event"},
    {Rules::RuleOccurrence, "an input or an output"},
    {Rules::RuleDelay, "a duration, a name or a parenthesised expression"},
    {Rules::RuleAnnotationValue, "a number or a quoted text"},
    {Rules::RuleAction, "';' or an action in braces"},
    {Rules::RuleType, "a type"},
    {Rules::RuleBlock, "'{'"},
    {Rules::RuleBody, "a statement"},
    {Rules::RuleStatement, "a statement"},
    {Rules::RuleParameters, "'('"},
    {Rules::RuleOperand, "an expression"},
    {Rules::RuleElement, "an expression"},
};

class FileReader {
public:
  FileReader(Diagnostics &diags, Location range, ast::File &file)
      : diags(diags), file(file), scanner(diags, range, lexicon), code(diags, file),
        members(diags, parser, window, lexicon, AmbitNouns, file.damaged) {}

  void readFile(Location whole) {
    llvm::append_range(missingBraces, findMissingBraces(diags, whole, lexicon));
    while (skipToMember()) {
      Rules::TopLevelContext *item = next(&Rules::topLevel);
      if (!item)
        continue;
      code.enter(file);
      if (item->notation)
        readModel(item);
      else if (item->componentHead())
        readComponent(item->componentHead(), file);
      else if (item->importFile())
        file.imports.push_back(code.name(item->importFile()->Text()->getSymbol()));
      else
        code.declare(item->declaration());
    }
  }

  ast::Expr readExpression() {
    Rules::WholeExpressionContext *whole = next(&Rules::wholeExpression);
    return whole ? code.expression(whole->expression()) : ast::Expr();
  }

private:
  template <typename Context>
  Context *next(Context *(Rules::*rule)()) {
    Context *context = nullptr;
    return members.parse([&] { context = (parser.*rule)(); }) ? context : nullptr;
  }

  /// Reports each missing brace, and reads on as if it were there.
  Lexeme nextToken() {
    if (missingBraces.empty() || missingBraces.front().previous.location.offset != scannedOffset) {
      Lexeme token = scanner.next();
      scannedOffset = token.location.offset;
      return token;
    }
    auto [opening, previous, isAtEnd] = missingBraces.front();
    missingBraces.pop_front();
    Location gap{opening.file, previous.location.offset + previous.location.length, 0};
    if (!isAtEnd || !std::exchange(reportedEnd, true))
      diags
          .report(diag::Syntax, gap, "expected '}}' {}",
                  isAtEnd ? "at the end of the input"
                          : fmt::format("after '{}'", previous.spelling.take_front(40)))
          .note(opening, "this '{{' is still open");
    return {lexicon.fixed.lookup("}"), "}", gap};
  }

  /// From `head` to the last token that has been read.
  Location extentFrom(Location head) {
    members.peek();
    return head.through(window.before(0).location);
  }

  /// Whether any input is left.
  bool skipToMember() {
    while (members.accept(";"))
      ;
    return members.peek().type != EndOfInput;
  }

  void readModel(Rules::TopLevelContext *head) {
    ast::Model &model = file.models.emplace_back();
    model.isLts = spellingOf(head->notation) == "lts";
    model.root.name = code.name(head->name());
    if (spellingOf(head->notation) != "system") {
      code.enter(model);
      return readMembers(model, model.root, head, 0);
    }
    ast::System &system = model.system.emplace();
    system.name = model.root.name;
    system.kind = classOf(head->moduleClass());
    readBody(model, system, head, 0);
  }

  /// Reads up to the '}' that closes `opening`, and says if every member could be read.
  bool readBraced(Lexeme opening, llvm::function_ref<bool()> readMember) {
    bool isWhole = true;
    while (skipToMember()) {
      // A brace that was missing takes no room, and more may be missing with it.
      if (bool isWritten = members.peek().location.length != 0; members.accept("}"))
        return isWhole && isWritten;
      isWhole &= readMember();
    }
    members.reportUnclosed(opening);
    // An open comment may hide any declaration.
    file.isAbandoned |= members.peek().isDamaged;
    return false;
  }

  void readMembers(ast::Chart &chart, ast::State &state, const antlr4::ParserRuleContext *head,
                   unsigned depth) {
    Location start = locationOf(head);
    state.isDamaged = !readBraced(lexemeOf(head->stop), [&] {
      return !openComponents && file.models.back().isLts ? readLtsMember(file.models.back())
                                                         : readChartMember(chart, state, depth);
    });
    state.extent = extentFrom(start);
  }

  void readBody(ast::Model &model, ast::Body &body, const antlr4::ParserRuleContext *head,
                unsigned depth) {
    if (depth > MaxNesting)
      throw PastLimit::nesting(body.name.location);
    Location start = locationOf(head);
    body.isDamaged = !readBraced(lexemeOf(head->stop), [&] {
      Rules::BodyMemberContext *member = next(&Rules::bodyMember);
      if (!member)
        return false;
      code.enter(body);
      if (Rules::BodyHeadContext *innerHead = member->bodyHead()) {
        ast::Body &inner = body.bodies.emplace_back();
        inner.name = code.name(innerHead->name(0));
        inner.module = code.name(innerHead->name(1));
        readBody(model, inner, innerHead, depth + 1);
      } else if (member->ofCharts()) {
        refuseOutsideChart(member->ofCharts());
      } else if (!member->purpose() && !member->importFile()) {
        readBodyMember(diags, code, member, body);
      } else if (depth > 0) {
        diags.report(diag::Syntax, locationOf(member),
                     "this belongs to the whole system; move it out of body '{}'", body.name.text);
      } else if (member->purpose()) {
        model.purposes.push_back(purpose(member->purpose()));
      } else {
        body.imports.push_back(code.name(member->importFile()->Text()->getSymbol()));
      }
      return true;
    });
    body.extent = extentFrom(start);
  }

  void refuseOutsideChart(Rules::OfChartsContext *context) {
    diags.report(diag::Unsupported, locationOf(context), "only a statechart can have {}",
                 context->assumption() ? "assumptions"
                 : context->property() ? "properties"
                                       : "components");
    if (context->componentHead()) {
      readComponent(context->componentHead(), file);
      code.enter(file.models.back());
    }
  }

  bool readLtsMember(ast::Model &model) {
    Rules::LtsMemberContext *member = next(&Rules::ltsMember);
    if (!member)
      return false;
    if (member->arc)
      model.ltsTransitions.push_back(ltsTransition(member->arc));
    else if (member->ltsStates())
      readLtsStates(member->ltsStates(), model.root);
    else if (member->events())
      code.declare(member->events());
    else if (member->ofCharts())
      refuseOutsideChart(member->ofCharts());
    else
      model.purposes.push_back(purpose(member->purpose()));
    return true;
  }

  void readLtsStates(Rules::LtsStatesContext *context, ast::State &root) {
    llvm::StringRef keyword = spellingOf(context->kind);
    for (Rules::LtsNameContext *each : context->ltsName()) {
      ast::Name name = code.name(each);
      if (keyword == "initial")
        root.initials.push_back({{ast::Path{{name}}}});
      else
        root.children.push_back({name, keyword == "final" ? StateKind::Final : StateKind::Normal});
    }
  }

  ast::LtsTransition ltsTransition(Rules::LtsTransitionContext *context) {
    ast::LtsTransition result{code.name(context->title), locationOf(context),
                              code.name(context->source), code.name(context->target)};
    result.annotations = code.annotations(context->notes);
    Rules::LabelContext *label = context->text;
    if (!label)
      return result;
    auto event = [&](Rules::LtsEventContext *each) {
      return each->port ? ast::Path{{code.name(each->port), code.name(each->event)}}
                        : ast::Path{{code.name(each->event)}};
    };
    result.outputs = readEach(label->outputs, event);
    if (spellingOf(label->kind) == "expect")
      result.outputs.push_back(event(label->subject));
    else if (label->subject)
      result.trigger = event(label->subject);
    if (spellingOf(label->kind) == "condition")
      result.triggerKind = EventKind::Condition;
    result.style = label->kind                              ? LabelStyle::Annotated
                   : label->sign || !label->outputs.empty() ? LabelStyle::Signed
                                                            : LabelStyle::Plain;
    return result;
  }

  ast::Purpose purpose(Rules::PurposeContext *context) {
    return {
        code.name(context->name()), spellingOf(context->filter) == "reject",
        readEach(context->purposeItem(), [&](auto *item) { return code.name(item->ltsName()); })};
  }

  bool readChartMember(ast::Chart &chart, ast::State &state, unsigned depth) {
    Rules::ChartMemberContext *member = next(&Rules::chartMember);
    if (!member)
      return false;
    if (member->transition()) {
      state.transitions.push_back(transition(member->transition()));
    } else if (member->stateHead()) {
      readState(member->stateHead(), chart, state, depth + 1);
    } else if (member->instance()) {
      readInstance(member->instance(), state, depth + 1);
    } else if (member->history()) {
      readHistory(member->history(), state, depth + 1);
    } else if (Rules::InitialContext *initial = member->initial()) {
      state.initials.push_back({targets(initial->targets()), action(initial->action())});
    } else if (Rules::StateActionContext *run = member->stateAction()) {
      (spellingOf(run->kind) == "entry" ? state.entries : state.exits)
          .push_back(code.block(run->block()));
    } else if (member->defer()) {
      for (Rules::PathContext *event : member->defer()->path())
        state.deferred.push_back(code.path(event));
    } else if (member->assumption()) {
      state.assumptions.push_back(occurrence(member->assumption()));
    } else {
      if (depth > 0)
        diags.report(diag::Syntax, lexemeOf(member->start).location,
                     "'{}' belongs to the whole {}; move it out of state '{}'", keywordOf(member),
                     openComponents ? "component" : "statechart", state.name.text);
      readChartLevelMember(member, chart);
    }
    return true;
  }

  static llvm::StringRef keywordOf(Rules::ChartMemberContext *member) {
    return member->invariant()  ? "invariant"
           : member->property() ? "property"
                                : spellingOf(member->start);
  }

  void readChartLevelMember(Rules::ChartMemberContext *member, ast::Chart &chart) {
    if (member->declaration())
      return code.declare(member->declaration());
    if (member->invariant())
      return chart.invariants.push_back(code.invariant(member->invariant()));
    if (member->property())
      return chart.properties.push_back(property(member->property()));
    if (openComponents)
      diags.report(diag::Syntax, lexemeOf(member->start).location,
                   "'{}' cannot stand in a component; move it out of '{}'", keywordOf(member),
                   chart.root.name.text);
    if (member->componentHead())
      return readComponent(member->componentHead(), chart);
    if (openComponents)
      return;
    ast::Model &model = file.models.back();
    if (member->importFile())
      model.imports.push_back(code.name(member->importFile()->Text()->getSymbol()));
    else if (member->semantics())
      model.semantics.push_back(code.name(member->semantics()->name()));
    else
      model.purposes.push_back(purpose(member->purpose()));
  }

  void readComponent(Rules::ComponentHeadContext *head, ast::Scope &owner) {
    ast::Component component;
    component.root.name = code.name(head->name());
    llvm::SaveAndRestore inside(openComponents, openComponents + 1);
    if (openComponents > MaxNesting)
      throw PastLimit::nesting(component.root.name.location);
    code.enter(component);
    component.parameters = code.parameters(head->parameters());
    readMembers(component, component.root, head, 0);
    component.bytes = members.peek().location.offset - component.root.name.location.offset;
    owner.components.push_back(std::move(component));
    code.enter(owner);
  }

  void readInstance(Rules::InstanceContext *context, ast::State &parent, unsigned depth) {
    ast::Name name = code.name(context->title), index = code.name(context->index);
    if (index && context->isInitial)
      diags.report(diag::IllFormed, name.location,
                   "'{}' is several states, so it cannot be initial", name.text);
    addChild(parent, name, context->isInitial && !index, depth).instantiation =
        std::make_shared<ast::Instantiation>(
            ast::Instantiation{code.name(context->component),
                               code.arguments(context->arguments()),
                               {index, code.type(context->type(), name)}});
  }

  template <typename Context>
  ast::Occurrence occurrence(Context *context) {
    if (!context)
      return {};
    return {readEach(context->pattern(), [&](auto *each) { return code.pattern(each); }),
            code.expression(context->expression()), locationOf(context)};
  }

  ast::Property property(Rules::PropertyContext *context) {
    using enum TemporalProperty::Kind;
    return {code.name(context->name()),
            spellingOf(context->kind) == "never" ? Never : Expect,
            occurrence(context->trigger),
            occurrence(context->subject),
            occurrence(context->release),
            code.delay(context->delay()),
            code.annotations(context->annotation())};
  }

  ast::State &addChild(ast::State &parent, ast::Name name, bool isInitial, unsigned depth) {
    if (depth > MaxNesting)
      throw PastLimit::nesting(name.location);
    if (isInitial)
      parent.initials.push_back({{ast::Path{{name}}}});
    return parent.children.emplace_back(ast::State{name});
  }

  void readState(Rules::StateHeadContext *head, ast::Chart &chart, ast::State &parent,
                 unsigned depth) {
    Rules::StateTitleContext *title = head->stateTitle();
    ast::State &state = addChild(parent, code.name(title->name()), title->isInitial, depth);
    llvm::StringRef keyword = spellingOf(title->kind);
    state.kind = keyword == "parallel" ? StateKind::Parallel
                 : keyword == "final"  ? StateKind::Final
                                       : StateKind::Normal;
    if (spellingOf(head->stop) == "{")
      readMembers(chart, state, head, depth);
  }

  void readHistory(Rules::HistoryContext *context, ast::State &parent, unsigned depth) {
    ast::State &state = addChild(parent, code.name(context->name()), context->isInitial, depth);
    state.kind =
        spellingOf(context->depth) == "deep" ? StateKind::DeepHistory : StateKind::ShallowHistory;
    if (context->targets())
      state.initials.push_back({targets(context->targets()), action(context->action())});
  }

  ast::Transition transition(Rules::TransitionContext *context) {
    ast::Transition result{code.name(context->name()), locationOf(context)};
    if (Rules::CauseContext *cause = context->cause()) {
      result.trigger = readEach(cause->alternative(), [&](auto *alternative) {
        return readEach(alternative->pattern(), [&](auto *each) { return code.pattern(each); });
      });
      if (cause->window())
        code.readWindow(cause->window(), result);
    }
    if (Rules::GuardContext *guard = context->guard()) {
      result.guard = code.expression(guard->expression());
      result.isElse = !result.guard;
    }
    result.isLocal = context->isLocal;
    result.targets = targets(context->targets());
    result.action = action(context->action());
    result.annotations = code.annotations(context->annotation());
    return result;
  }

  std::vector<ast::Path> targets(Rules::TargetsContext *context) {
    if (!context)
      return {};
    return readEach(context->path(), [&](auto *each) { return code.path(each); });
  }

  ast::Block action(Rules::ActionContext *context) { return code.block(context->block()); }

  Diagnostics &diags;
  ast::File &file;
  const Lexicon &lexicon = ambitLexicon();
  Scanner scanner;
  std::deque<MissingBrace> missingBraces;
  /// Where the scanner's last token starts.
  std::optional<uint32_t> scannedOffset;
  bool reportedEnd = false;
  TokenWindow window{[this] { return nextToken(); }};
  BoundedParser<Rules> parser{&window};
  CodeReader code;
  MemberParser members;
  /// How many components are being read. More than one is an error.
  unsigned openComponents = 0;
};

} // namespace

ast::File readSyntax(Diagnostics &diags, FileId source) {
  ast::File file;
  Location whole = diags.sources.locate(source, diags.sources.text(source));
  readWithinLimits(diags, file, [&] { FileReader(diags, whole, file).readFile(whole); });
  return file;
}

std::vector<Lexeme> readTokens(Diagnostics &diags, FileId source) {
  llvm::SaveAndRestore quiet(diags.screen, {[](Diagnostic &) { return false; }});
  Scanner scanner(diags, diags.sources.locate(source, diags.sources.text(source)), ambitLexicon());
  std::vector<Lexeme> tokens;
  for (Lexeme token = scanner.next(); token.type != EndOfInput; token = scanner.next())
    tokens.push_back(token);
  return tokens;
}

std::vector<std::string> allKeywords() { return ambitLexicon().keywords(); }

ast::Expr readExpression(Diagnostics &diags, Location range, ast::File &owner) {
  ast::Expr expr;
  readWithinLimits(diags, owner, [&] { expr = FileReader(diags, range, owner).readExpression(); });
  return expr;
}

} // namespace ambit
