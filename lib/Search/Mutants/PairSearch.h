// A guided search in the product of a model and its mutant, for a step that kills the mutant.
//
// While the two agree it heads for the change, and solves for values that make them part. Once they
// have parted, it spreads by novelty until that shows. A move that can be repeated is, since the
// difference may lie at the far end of a queue or a counter.
#pragma once

#include "Mutation/Product.h"
#include "Search/Guided/Novelty.h"
#include "Search/Guided/StateDistances.h"
#include "Search/Guided/StimulusPicker.h"

#include <llvm/ADT/DenseSet.h>

#include <queue>

namespace ambit {

class PairSearch {
public:
  /// What the searches in one context share. No result depends on what earlier ones have left here.
  struct Tools {
    explicit Tools(const Model &model) : picker(model, random), distances(model) {}

    /// Stimuli that differ in what they make the model do, and what finding them cost.
    struct Sample {
      std::vector<StimulusId> stimuli;
      Work work = 0;
    };
    Random random{0};
    StimulusPicker picker;
    StateDistances distances;
    FeatureReader reader;
    std::unordered_map<KnowledgeId, Sample> samples;
  };

  struct Task {
    llvm::ArrayRef<Product::Pair> roots;
    Work allowance;
    uint64_t seed;
    uint64_t maxTurns = UINT64_MAX;
  };
  struct Kill {
    size_t root;
    Product::Script script;
  };

  PairSearch(Product &product, Tools &tools, const Task &task);
  std::optional<Kill> run();
  /// Beside that of the product.
  Work work() const { return ownWork + splitter.work(); }

private:
  struct Node {
    Product::Pair pair;
    /// Of a root, its own number.
    uint32_t previous = 0;
    Product::Move move;
    uint32_t turns = 0;
    bool isApart = false;
  };
  /// The rank, the turns and the number of a node. The least comes first.
  using Entry = std::array<uint32_t, 3>;
  using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

  bool mustStop() const;
  /// In transitions.
  unsigned distanceToChange(Product::Pair pair);
  void read(const Node &node, Features &into);
  void enqueue(uint32_t node);
  enum class Scope {
    /// Only the stimuli that may reach the change, with values that are solved for on both sides.
    Change,
    /// The others too, with the model's sample of values.
    Sampled,
    Solved
  };
  void expand(uint32_t node, Scope scope);
  const Tools::Sample &sampleOf(KnowledgeId knowledge);
  Valuation drawValues(KnowledgeId knowledge, Facts shape, StimulusPicker::Values values,
                       uint64_t seed);
  /// Shows `visit` the stimulus with these values, and with others that steer either side anew,
  /// until it returns false.
  void forEachCase(uint32_t node, Facts shape, Valuation first, size_t maxCases,
                   llvm::function_ref<bool(StimulusId, const Product::Comparison &)> visit);
  /// Adds the nodes that are new.
  void follow(uint32_t from, StimulusId stimulus, const Product::Comparison &comparison);
  const Observer::Answers &answersTo(const Node &node);
  void repeatSomeMove(uint32_t firstChild);
  void repeat(uint32_t node);

  Product &product;
  Reference &reference;
  Tools &tools;
  const Task &task;
  Random random;
  std::set<Gap> gaps;
  CaseSplitter splitter;
  Work ownWork = 0, workLimit;

  std::vector<Node> nodes;
  llvm::DenseSet<std::pair<KnowledgeId, KnowledgeId>> seen;
  /// Each is for the pairs that agree, and then for those that are apart.
  Queue queues[2];
  NoveltyTable novelties[2];
  std::set<llvm::SmallVector<TransitionId, 2>> repeated[2];
  Features features, featuresBefore;
  std::optional<Kill> kill;
};

} // namespace ambit
