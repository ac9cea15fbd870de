// A UML state machine as a graph, which XMI, PlantUML and Mermaid all describe.
#pragma once

#include "Import/ReadOptions.h"
#include "Import/Script/Inference.h"
#include "Support/Snippet.h"

namespace ambit::uml {

using VertexId = Id<struct VertexTag>;
using ArrowId = Id<struct ArrowTag>;

/// The children of a Parallel are its regions, which are States.
/// The first five are those of StateKind.
enum class VertexKind : uint8_t {
  State,
  Parallel,
  Final,
  ShallowHistory,
  DeepHistory,
  Initial,
  Choice,
  Junction,
  // `normalise` turns the rest into junctions.
  Fork,
  Join,
  EntryPoint,
  ExitPoint,
};

/// A parameter of a trigger, or an attribute of the machine.
struct Property {
  Snippet name;
  Sort sort;
  Snippet initial;
};

struct Trigger {
  enum class Kind : uint8_t { Input, Internal, Time, AnyOther };
  Snippet name;
  Kind kind = Kind::Input;
  std::vector<Property> parameters;
  /// Of a Time trigger. If absent, `name` is an expression for it.
  std::optional<int64_t> milliseconds;
  /// The end of a window that starts then.
  std::optional<int64_t> latest;
};

struct Vertex {
  Snippet name;
  VertexKind kind = VertexKind::State;
  VertexId parent;
  std::vector<Snippet> entry, exit;
  std::vector<Trigger> deferred;
  /// Has a `do` activity, whose end only the tester can tell.
  bool isBusy = false;
  /// The reader has chosen its name.
  bool isUnnamed = false;

  // Chart::index fills these.
  std::vector<VertexId> children;
  std::vector<ArrowId> incoming, outgoing;

  bool isState() const { return kind <= VertexKind::Final; }
  bool isHistory() const {
    return kind == VertexKind::ShallowHistory || kind == VertexKind::DeepHistory;
  }
  bool isBranch() const { return kind == VertexKind::Choice || kind == VertexKind::Junction; }
};

struct Arrow {
  /// Absent once the arrow has been removed.
  VertexId source;
  /// None for an internal transition. Readers give at most one.
  std::vector<VertexId> targets;
  Location location;
  std::vector<Trigger> triggers;
  Snippet guard;
  std::vector<Snippet> actions;
  /// Text that is expected to hold afterwards.
  Snippet postcondition;
  bool isLocal = false;
  /// StateSmith's `1. event`: after this handler, the state's later ones see the event too.
  unsigned order = 0;

  // `normalise` sets the rest.
  /// Waits for its source to reach a final state.
  bool awaitsDone = false;
  /// States that must be active too, at a join.
  std::vector<VertexId> awaited;
  /// An opaque guard that tells it from an arrow that is otherwise alike.
  std::string tieBreak;
  /// The internal event that passes the trigger on to the later handlers.
  std::string handOver;

  bool isElse() const { return guard.view().equals_insensitive("else"); }
};

struct Enumeration {
  Snippet name;
  std::vector<std::string> literals;
};

inline constexpr VertexId Top(0);

struct Chart {
  explicit Chart(Snippet name) { vertices.add({std::move(name)}); }

  Vertex &operator[](VertexId id) { return vertices[id]; }
  const Vertex &operator[](VertexId id) const { return vertices[id]; }
  Arrow &operator[](ArrowId id) { return arrows[id]; }
  const Arrow &operator[](ArrowId id) const { return arrows[id]; }

  VertexId add(Snippet name, VertexKind kind, VertexId parent);
  ArrowId connect(VertexId source, VertexId target, Location at);
  // These two keep the lists in the vertices up to date.
  void retarget(ArrowId arrow, std::vector<VertexId> targets);
  void remove(ArrowId arrow);
  /// Brings the lists in the vertices up to date.
  void index();

  /// Whether `inner` is `outer` or lies inside it.
  bool contains(VertexId outer, VertexId inner) const;
  VertexId commonAncestor(VertexId a, VertexId b) const;
  /// The child of `outer` that is or holds `inner`, if there is one.
  VertexId childTowards(VertexId outer, VertexId inner) const;
  VertexId findChild(VertexId parent, VertexKind kind) const;
  bool isComposite(VertexId id) const;
  /// Whether each of its regions has a final state.
  bool canComplete(VertexId id) const;

  IdVector<VertexId, Vertex> vertices;
  IdVector<ArrowId, Arrow> arrows;
  std::vector<Property> attributes;
  std::vector<Enumeration> enumerations;
  /// The triggers that `normalise` has given to arrows without one.
  std::set<std::string> madeUpInputs;
  /// Drawn to be read, so an arrow may lack the label that says when it is taken.
  bool isSketch = false;
  /// As in the code that JPL's STARS generates, a transition acts before it leaves its source.
  bool actsFirst = false;
};

bool areOrthogonal(const Chart &chart, VertexId a, VertexId b);

/// What a type of UML, C or Java stands for; Unknown for any but whole numbers, truth and text.
Sort::Kind sortNamed(llvm::StringRef type);

void applyOptions(Diagnostics &diags, Chart &chart, const ReadOptions &options);

/// Gives a meaning to what the notations leave open, and reduces the kinds of pseudostate.
void normalise(Diagnostics &diags, Chart &chart);

/// Makes regions for the branches of forks that are drawn without any, and one arrow of each fork.
void resolveForks(Diagnostics &diags, Chart &chart);
void resolveJoins(Chart &chart);
/// Decides, for each arrow without a trigger, what makes it fire.
void resolveCompletions(Chart &chart);

/// Makes the machine wait for an input, if it would otherwise ask a sensor before a test can set
/// it.
void postponeFirstDecision(Diagnostics &diags, Model &model);

std::optional<Model> toModel(Diagnostics &diags, Chart chart, const ReadOptions &options);

} // namespace ambit::uml
