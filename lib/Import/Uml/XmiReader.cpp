// Chooses one of the state machines in an XMI file, and takes it to a model.
#include "IR/Names.h"
#include "Import/Readers.h"
#include "Import/Uml/XmiChart.h"
#include "Parse/Parser.h"

namespace ambit::uml {
namespace {

struct Machines {
  std::vector<pugi::xml_node> elements;
  std::vector<Snippet> names;
};

/// A submachine is a model of its own only `withParts`, or if there is no other.
Machines machinesIn(XmiIndex &index, pugi::xml_node root, llvm::StringRef fileName,
                    bool withParts) {
  Machines machines{allElements(root)};
  std::set<pugi::xml_node> parts;
  for (pugi::xml_node element : machines.elements)
    parts.insert(index.find(
        element, element.attribute("submachine")
                     .as_string(element.child("submachine").attribute("xmi:idref").value())));
  std::erase_if(machines.elements, [](pugi::xml_node element) { return !isMachine(element); });
  auto isPart = [&](pugi::xml_node machine) { return parts.contains(machine); };
  if (!withParts && !llvm::all_of(machines.elements, isPart))
    std::erase_if(machines.elements, isPart);
  NamePool pool;
  for (pugi::xml_node machine : machines.elements) {
    Snippet name = index.text(machine, "name");
    machines.names.push_back({pool.claim(name ? name.view() : fileName), name.location});
  }
  return machines;
}

} // namespace
} // namespace ambit::uml

namespace ambit {

std::optional<Model> readXmi(Diagnostics &diags, FileId file, const ReadOptions &options) {
  llvm::StringRef text = diags.sources.text(file);
  if (size_t at = text.find("@startuml");
      at != llvm::StringRef::npos && !text.ltrim().starts_with("<")) {
    diags.report(diag::NoModel, diags.sources.locate(file, text.substr(at, 9)),
                 "this is PlantUML, not XMI; read it with --from plantuml");
    return std::nullopt;
  }
  uml::XmiIndex index(diags);
  pugi::xml_node root = index.load(file);
  if (!root)
    return std::nullopt;
  if (llvm::StringRef name = localName(root); name == "scxml" || name == "graphml")
    return readModel(diags, file, *formatOfPath("." + name.str()), options);
  if (Snippet version = index.text(root, "xmi.version")) {
    diags.report(diag::Unsupported, version.location, "this is XMI {}; export the model as XMI 2.1",
                 version.text);
    return std::nullopt;
  }
  auto [machines, names] =
      uml::machinesIn(index, root, nameOfFile(diags.sources, file), !options.model.empty());
  std::optional<size_t> chosen = chooseNamed(diags, file, "state machine", names, options.model);
  if (!chosen)
    return std::nullopt;
  uml::Chart chart = uml::readMachine(diags, index, machines[*chosen], names[*chosen]);
  return diags.hasErrors() ? std::nullopt : uml::toModel(diags, std::move(chart), options);
}

std::vector<std::string> xmiModelsIn(const Sources &sources, FileId file) {
  Diagnostics unheard;
  uml::XmiIndex index(unheard);
  pugi::xml_node root =
      index.load(unheard.sources.add(sources.name(file), std::string(sources.text(file))));
  return root ? textsOf(uml::machinesIn(index, root, nameOfFile(sources, file), false).names)
              : std::vector<std::string>();
}

} // namespace ambit
