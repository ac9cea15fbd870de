#include "Parse/Ast.h"

#include <llvm/Support/LEB128.h>

#include <bit>

namespace ambit::ast {
namespace {

// A structured binding stops compiling when its type gains a member.
#define AMBIT_MEMBERS(Node, ...)                                                                   \
  auto membersOf(Node &node) {                                                                     \
    auto &[__VA_ARGS__] = node;                                                                    \
    return std::tie(__VA_ARGS__);                                                                  \
  }
AMBIT_MEMBERS(Name, text, location, isQuoted)
AMBIT_MEMBERS(Path, names, isAbsolute, subscripts)
AMBIT_MEMBERS(Expr, kind, location, op, value, path, operands, height, isHexadecimal)
AMBIT_MEMBERS(Binding, name, type, value, isReference)
AMBIT_MEMBERS(Stmt, kind, location, op, subject, type, delay, tag, isProse, isConstant, operands,
              blocks, opens, declarations)
AMBIT_MEMBERS(Annotation::Value, text, number)
AMBIT_MEMBERS(Annotation, name, values)
AMBIT_MEMBERS(Transition, name, location, trigger, delay, guard, isElse, isLocal, targets, action,
              annotations, latest)
AMBIT_MEMBERS(Occurrence, patterns, condition, location)
AMBIT_MEMBERS(Initial, targets, action)
AMBIT_MEMBERS(LtsTransition, name, location, source, target, style, triggerKind, trigger, outputs,
              annotations)
#undef AMBIT_MEMBERS

auto membersOf(Declaration &node) {
  return std::tie(static_cast<Binding &>(node), node.kind, node.port, node.members, node.body,
                  node.isPure, node.isModuleVariable);
}

auto membersOf(ModuleTransition &node) {
  return std::tie(static_cast<Transition &>(node), node.any, node.from, node.point,
                  node.interaction, node.isOpenEnded, node.priority);
}

auto membersOf(State &node) {
  return std::tie(node.name, node.kind, node.initials, node.entries, node.exits, node.deferred,
                  node.isDamaged, node.assumptions);
}

/// Takes a tree apart into numbers, mostly small ones. `exchange` is given each number and returns
/// the one to put in its place, so the same walk packs and unpacks.
template <typename Exchange>
class TreeWalk {
public:
  explicit TreeWalk(Exchange exchange) : exchange(exchange) {}

  template <typename Node>
  void operator()(Node &node) {
    if constexpr (std::is_scalar_v<Node>) {
      node = static_cast<Node>(exchange(static_cast<int64_t>(node)));
    } else if constexpr (std::ranges::range<Node>) {
      node.resize(exchange(node.size()));
      for (auto &item : node)
        (*this)(item);
    } else {
      std::apply([&](auto &...members) { ((*this)(members), ...); }, membersOf(node));
    }
  }

  void operator()(Location &location) {
    location.file = FileId(exchange(static_cast<int32_t>(location.file.index)));
    location.offset = location ? near(location.offset, lastOffset) : 0;
    location.length = location ? exchange(location.length) : 0;
  }

  void operator()(llvm::StringRef &text) {
    size_t size = exchange(text.size());
    text = {size == 0 ? ""
                      : std::bit_cast<char *>(near(std::bit_cast<intptr_t>(text.data()), lastText)),
            size};
  }

  void operator()(std::optional<double> &number) {
    if (exchange(number.has_value()))
      number = std::bit_cast<double>(exchange(std::bit_cast<int64_t>(number.value_or(0))));
    else
      number.reset();
  }

private:
  intptr_t near(intptr_t number, intptr_t &last) { return last += exchange(number - last); }

  Exchange exchange;
  intptr_t lastOffset = 0;
  intptr_t lastText = 0;
};

} // namespace

template <typename Tree>
void Packed<Tree>::push_back(Tree &&tree) {
  ++count;
  TreeWalk([&](int64_t number) {
    constexpr size_t MostDigits = 10;
    size_t used = bytes.size();
    bytes.resize_for_overwrite(used + MostDigits);
    bytes.truncate(used + llvm::encodeSLEB128(number, &bytes[used]));
    return number;
  })(tree);
}

template <typename Tree>
void Packed<Tree>::unpack(const uint8_t *&from, Tree &tree) {
  TreeWalk([&](int64_t /*old*/) {
    unsigned length = 0;
    int64_t number = llvm::decodeSLEB128(from, &length);
    from += length;
    return number;
  })(tree);
}

template class Packed<Transition>;
template class Packed<ModuleTransition>;
template class Packed<LtsTransition>;
template class Packed<State>;

} // namespace ambit::ast
