// An SCXML file: its states, and the events that it names.
#pragma once

#include "Support/Xml.h"

#include <llvm/ADT/StringSet.h>

#include <map>
#include <set>

namespace ambit {

struct ScxmlEvent {
  /// How it comes about, as bits. With none of these, the environment sends it.
  enum Origin : unsigned { Raised = 1, Sent = 2, Platform = 4 };

  std::string name;
  Location location;
  unsigned origins = 0;
  /// For `done.state.ID`, that state.
  std::string completed;
  /// Of the sends that cause it. Empty text stands for one without an id.
  std::set<std::string> sendIds;
};

class ScxmlDocument {
public:
  /// Reports what is wrong with the elements and their ids.
  ScxmlDocument(Diagnostics &diags, const XmlFile &xml);

  /// The name of an element, or empty if it is of another namespace.
  llvm::StringRef tag(pugi::xml_node element) const;
  std::vector<pugi::xml_node> children(pugi::xml_node parent, llvm::StringRef wanted) const;
  /// Every state, in document order, without those of history.
  std::vector<Snippet> stateIds() const;
  /// History included.
  bool isState(pugi::xml_node element) const;
  /// One is made up for a state that has none.
  const Snippet &idOf(pugi::xml_node state) const { return ids.at(state); }
  pugi::xml_node findState(llvm::StringRef id) const { return states.lookup(id); }
  /// The id that `idlocation` receives.
  std::string idOfSend(pugi::xml_node send) {
    return fmt::format("ambit.send.{}", sends.try_emplace(send, sends.size() + 1).first->second);
  }

  /// Its id, or else that of its state.
  std::string idOfInvoke(pugi::xml_node invoke) const;
  bool invokes() const { return !invocations.empty(); }

  /// Says whether this is news.
  bool addProduced(const std::string &name, ScxmlEvent::Origin origin, Location at,
                   const std::string &sendId = {});
  /// An event that code compares `_event.name` with. Says whether this is news.
  bool addMentioned(const std::string &name, Location at);
  /// Whether a descriptor other than `*` matches the event, or code compares with its name.
  bool isAwaited(llvm::StringRef event) const;
  /// Whether it is sent only by the transitions that it triggers, at once and without a target.
  bool isOnlyResent(llvm::StringRef event) const { return onlyResent.lookup(event); }
  /// Makes `events` of what is known so far.
  void listEvents();
  /// The events that any of a transition's descriptors matches.
  std::vector<const ScxmlEvent *> matching(const Snippet &descriptors) const;

  /// The events of the transitions that may enter a state, at once or by eventless ones.
  std::set<const ScxmlEvent *> eventsEntering(pugi::xml_node state) const;

  const XmlFile &xml;
  std::map<std::string, ScxmlEvent> events;

private:
  void index(Diagnostics &diags, pugi::xml_node parent, std::vector<pugi::xml_node> &nameless);
  void findResentEvents();
  bool canComplete(pugi::xml_node state) const;
  std::vector<pugi::xml_node> transitionsEntering(pugi::xml_node state) const;

  llvm::StringRef prefix;
  std::map<pugi::xml_node, Snippet> ids;
  llvm::StringMap<pugi::xml_node> states;
  std::map<pugi::xml_node, size_t> sends;
  /// Without those of <initial> and <history>.
  std::vector<pugi::xml_node> transitions;
  /// A transition to a history counts as one to its parent.
  std::map<pugi::xml_node, std::vector<pugi::xml_node>> transitionsTo;
  std::vector<pugi::xml_node> invocations;
  std::vector<Snippet> descriptors;
  llvm::StringSet<> stems;
  llvm::StringMap<bool> onlyResent;
  std::map<std::string, ScxmlEvent> produced;
  std::map<std::string, Location> mentioned;
};

/// The input that stands for every event that only a wildcard matches.
inline constexpr llvm::StringLiteral AnyOtherEvent = "*";

} // namespace ambit
