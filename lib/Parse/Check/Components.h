// Makes the instances of components, and finds what is in them by names such as `Rear[1].slams`.
#pragma once

#include "Parse/Check/CheckerPart.h"

#include <deque>

namespace ambit {

inline constexpr size_t MaxComponentInstances = 1024;
/// Of the text of all instances together, were they written out.
inline constexpr size_t MaxInstanceBytes = 16 << 20;

class ComponentChecker : CheckerPart {
public:
  using StateAdder = llvm::function_ref<void(const ast::Name &, const ast::State &)>;

  explicit ComponentChecker(Checker &check);

  /// `inChart` are those among them that the statechart itself declares.
  void introduce(llvm::ArrayRef<const ast::Component *> components,
                 llvm::ArrayRef<ast::Component> inChart);
  /// Makes each instance that the state stands for. `addState` is called within the instance, and
  /// adds the component's states under that name. Says if there was no error.
  bool instantiate(const ast::State &state, StateAdder addState);
  /// The same for one that has no instance, if it is sound. The parameters have no values, so what
  /// depends on them is not checked.
  void instantiateIfUnused(const ast::Component &component, StateAdder addState);
  const std::deque<ComponentInstance> &instances() const { return made; }

  /// The value that `Front.slams` names. Nothing if that is not of an instance.
  std::optional<ExprId> member(const ast::Expr &syntax);
  /// What `read` makes of the path. Where an index is not constant, it selects among all instances.
  ExprId forInstanceOf(const ast::Path &path, Location location,
                       llvm::function_ref<ExprId(const ast::Path &)> read);

private:
  struct Known {
    enum class Progress { Waiting, Open, Sound, Broken };
    const ast::Component *syntax;
    bool isInChart;
    Progress progress = Progress::Waiting;
    bool isUsed = false;
  };

  /// Null if there is none. `user` is null outside components.
  Known *find(const ast::Name &name, const ast::Component *user);
  /// Whether no component contains itself, from this one on.
  bool isSound(Known &component, Location use, unsigned depth);
  bool usesSoundOnes(const ast::State &state, const ast::Component &user, unsigned depth);
  bool hasRoomFor(uint64_t count, const ast::Component &component, Location location);
  void addInstance(Known &component, const ast::Name &title, llvm::function_ref<void()> bind,
                   StateAdder addState);
  void bindParameters(const ast::Instantiation &syntax, CodeContext &outer);
  std::string indexText(TypeId type, int64_t value) const;
  /// Nothing after an error.
  std::optional<std::string> indexText(const ast::Expr &syntax);
  std::optional<ast::Path> spellOut(const ast::Path &path);
  bool isConstant(const ast::Expr &index);
  TypeId indexTypeOf(const ast::Path &group) const;

  llvm::StringMap<Known> known;
  std::deque<ComponentInstance> made;
  /// The index type of each array of instances, by its whole name.
  llvm::StringMap<TypeId> groups;
  size_t bytes = 0;
  bool isFull = false;
};

} // namespace ambit
