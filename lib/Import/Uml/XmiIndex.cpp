#include "Import/Uml/XmiIndex.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ambit::uml {

llvm::StringRef typeOf(pugi::xml_node element) {
  llvm::StringRef type = element.attribute("xmi:type")
                             .as_string(element.attribute("xsi:type").as_string(element.name()));
  return type.substr(type.find(':') + 1);
}

pugi::xml_node XmiIndex::load(FileId id) {
  std::unique_ptr<XmlFile> xml = XmlFile::parse(diags, id);
  if (!xml)
    return {};
  File &file = files.emplace_back(File{id, std::move(xml)});
  for (pugi::xml_node element : allElements(file.xml->root()))
    if (pugi::xml_attribute key = element.attribute("xmi:id"))
      file.elements.try_emplace(key.value(), element);
  llvm::SmallString<128> real;
  if (!llvm::sys::fs::real_path(diags.sources.name(id), real))
    roots[real] = file.xml->root();
  return file.xml->root();
}

const XmiIndex::File &XmiIndex::fileOf(pugi::xml_node element) const {
  auto owner = llvm::find_if(
      files, [&](const File &file) { return file.xml->root().root() == element.root(); });
  return owner == files.end() ? files.front() : *owner;
}

Snippet XmiIndex::text(pugi::xml_node element, const char *property) const {
  const XmlFile &xml = *fileOf(element).xml;
  pugi::xml_node child = element.child(property);
  return child ? xml.text(child) : xml.attribute(element, property);
}

std::vector<pugi::xml_node> XmiIndex::all(pugi::xml_node element, const char *property) {
  const XmlFile &xml = *fileOf(element).xml;
  std::vector<pugi::xml_node> found;
  for (const Snippet &id : wordsOf(xml.attribute(element, property)))
    found.push_back(follow(element, id));
  for (pugi::xml_node child : element.children(property)) {
    Snippet reference = xml.attribute(child, child.attribute("href") ? "href" : "xmi:idref");
    found.push_back(reference ? follow(element, reference) : child);
  }
  std::erase(found, pugi::xml_node());
  return found;
}

pugi::xml_node XmiIndex::one(pugi::xml_node element, const char *property) {
  std::vector<pugi::xml_node> found = all(element, property);
  return found.empty() ? pugi::xml_node() : found.front();
}

pugi::xml_node XmiIndex::oneIfPresent(pugi::xml_node element, const char *property) {
  llvm::StringRef id =
      element.attribute(property).as_string(element.child(property).attribute("xmi:idref").value());
  return id.empty() || id.contains(".uml#") || id.contains(".xmi#") ? one(element, property)
                                                                    : find(element, id.ltrim('#'));
}

/// Follows a reference into another file only if that is a model, given by a relative path.
pugi::xml_node XmiIndex::follow(pugi::xml_node from, const Snippet &reference) {
  auto [document, id] = reference.view().rsplit('#');
  if (id.empty())
    std::swap(document, id);
  if (!document.empty()) {
    if (document.contains(':') || llvm::sys::path::is_absolute(document) ||
        !(document.ends_with_insensitive(".uml") || document.ends_with_insensitive(".xmi"))) {
      diags.report(diag::Unsupported, reference.location,
                   "Ambit follows only relative paths to .uml and .xmi files, not '{}'", document);
      return {};
    }
    llvm::SmallString<128> path = llvm::sys::path::parent_path(diags.sources.name(fileOf(from).id));
    llvm::sys::path::append(path, llvm::join(llvm::split(document, "%20"), " "));
    llvm::SmallString<128> real;
    if (llvm::sys::fs::real_path(path, real))
      real = path;
    if (roots.try_emplace(real).second)
      if (FileId file = readXmlText(diags, path, reference.location))
        load(file);
    from = roots.lookup(real);
    if (!from)
      return {};
  }
  pugi::xml_node found = find(from, id);
  if (!found)
    diags.report(diag::UnknownName, reference.location, "no element has the id '{}'", id);
  return found;
}

} // namespace ambit::uml
