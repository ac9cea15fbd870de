// SCXML's executable content.
#pragma once

#include "Import/Scxml/ScxmlData.h"

namespace ambit {

class ScxmlContent {
public:
  ScxmlContent(ScxmlData &data, ScxmlDocument &document)
      : data(data), draft(data.draft), document(document), xml(document.xml) {}

  /// What is inside `parent`. An error raises its event, and skips the rest.
  ast::Block block(pugi::xml_node parent);
  /// Gives a `<data>` its first value, or runs a top-level `<script>`.
  void initialise(pugi::xml_node element, ast::Block &out);
  /// Leaves the `<donedata>` of a final state where its parent's done event finds it.
  ast::Block doneData(pugi::xml_node final);
  ast::Expr condition(pugi::xml_node element);
  /// Asks the host to start the service.
  ast::Block invoke(pugi::xml_node node);

  /// Lets the delayed outputs go out when they are due.
  void addDelayedOutputs();
  /// Suggests `--outputs` for the events that the machine sends to itself in vain.
  void warnOfUnawaited();

private:
  enum class Flow { Continues, MayFail, Fails };
  using Fields = ScxmlData::Fields;
  using Nodes = llvm::ArrayRef<pugi::xml_node>;

  /// A `<send>` whose attributes have been evaluated.
  struct Message {
    Location location;
    std::string id, type, target, event;
    ast::Expr delay;
    Fields fields;
  };

  // ScxmlContent.cpp
  Flow sequence(Nodes elements, ast::Block &out);
  /// Turns an error that `translate` finds into its event, and reports what cannot be modelled.
  Flow attempt(ast::Block &out, llvm::function_ref<Flow(ast::Block &)> translate);
  Flow raiseError(llvm::StringRef name, const Untranslatable &cause, ast::Block &out,
                  const std::string &sendId = {});
  void reportUnsupported(const Untranslatable &problem);
  Flow element(pugi::xml_node node, ast::Block &out);
  Flow branchOrLoop(pugi::xml_node node, ast::Block &out);
  Flow branches(pugi::xml_node head, Nodes rest, ast::Block &out);
  Flow forEach(pugi::xml_node node, ast::Block &out);
  void script(pugi::xml_node node, ast::Block &out);
  void log(pugi::xml_node node);
  Snippet required(pugi::xml_node node, const char *attribute);

  // ScxmlHost.cpp
  void customAction(pugi::xml_node node, ast::Block &out);
  /// Whether all that the content does is to change data.
  bool onlyComputes(pugi::xml_node parent);
  /// Stops tracking what the content may change.
  void forgetContent(pugi::xml_node parent, const Untranslatable &cause, bool isFromHost);

  // ScxmlSend.cpp
  void addOutput(const Message &message, ast::Block &out);
  ast::Stmt queued(ast::Stmt stmt, const Message &message);
  /// Whether an event that the machine would send to itself is an output all the same.
  bool isForHost(const Message &message);
  Flow send(pugi::xml_node node, ast::Block &out);
  Flow deliver(const Message &message, ast::Block &out);
  Flow cancel(pugi::xml_node node, ast::Block &out);
  ast::Stmt signal(const std::string &event, ScxmlEvent::Origin origin, const Message &message);
  /// Those of `namelist` and `<param>`.
  Fields parametersIn(pugi::xml_node node);
  /// Those of `<content>` too.
  Fields fieldsIn(pugi::xml_node node);
  ast::Expr delayOf(pugi::xml_node node);
  /// Calls `use` with an attribute's value, or with each that its `...expr` form can have.
  Flow withAttribute(pugi::xml_node node, const std::string &name, ast::Block &out,
                     llvm::function_ref<Flow(const std::string &, ast::Block &)> use);
  const std::set<std::string> &stringsOf(const Typed &typed, Location at);

  ScxmlData &data;
  Draft &draft;
  ScxmlDocument &document;
  const XmlFile &xml;
  std::map<std::string, Location> delayedOutputs, unawaited;
  /// The local that says that the present block has failed.
  std::string failed;
  bool needsFailed = false;
  /// The `if`s, loops and choices of a value around the present element.
  unsigned branching = 0;
};

} // namespace ambit
