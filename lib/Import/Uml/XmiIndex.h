// The elements of an XMI file, and of the local files that it refers to, by id.
#pragma once

#include "Support/Xml.h"

#include <llvm/ADT/StringMap.h>

namespace ambit::uml {

class XmiIndex {
public:
  explicit XmiIndex(Diagnostics &diags) : diags(diags) {}

  /// The root element. Empty after an error.
  pugi::xml_node load(FileId file);

  Location locate(pugi::xml_node element) const { return fileOf(element).xml->locate(element); }
  /// A property, written as an attribute or as an element with text.
  Snippet text(pugi::xml_node element, const char *property) const;
  /// What a property holds or refers to. Reports references that lead nowhere.
  std::vector<pugi::xml_node> all(pugi::xml_node element, const char *property);
  pugi::xml_node one(pugi::xml_node element, const char *property);
  /// The same, but nothing is reported if the reference is to an element that its own file lacks.
  pugi::xml_node oneIfPresent(pugi::xml_node element, const char *property);
  /// The element with this id, in the same file as `from`.
  pugi::xml_node find(pugi::xml_node from, llvm::StringRef id) const {
    return fileOf(from).elements.lookup(id);
  }

private:
  struct File {
    FileId id;
    std::unique_ptr<XmlFile> xml;
    llvm::StringMap<pugi::xml_node> elements;
  };

  const File &fileOf(pugi::xml_node element) const;
  pugi::xml_node follow(pugi::xml_node from, const Snippet &reference);

  Diagnostics &diags;
  std::deque<File> files;
  /// By real path. Empty if it could not be read.
  llvm::StringMap<pugi::xml_node> roots;
};

/// `State` for `xmi:type="uml:State"` or `<uml:State>`.
llvm::StringRef typeOf(pugi::xml_node element);

} // namespace ambit::uml
