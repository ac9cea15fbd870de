// XML documents whose nodes know where they stand in the file.
#pragma once

#include "Support/Diagnostics.h"
#include "Support/Snippet.h"

#include <memory>
#include <pugixml.hpp>

namespace ambit {

/// Like readText, in the encoding that the file declares.
FileId readXmlText(Diagnostics &diags, llvm::StringRef path, Location requestedAt = {});

class XmlFile {
public:
  static constexpr int MaxDepth = 256;

  /// Null after an error. Elements nest at most MaxDepth deep.
  static std::unique_ptr<XmlFile> parse(Diagnostics &diags, FileId file);
  /// For the report of another tool, which may be several documents joined end to end. It may nest
  /// to any depth, and its texts are without the space around them.
  static std::unique_ptr<XmlFile> parseReport(Diagnostics &diags, FileId file);

  pugi::xml_node root() const { return document.document_element(); }
  /// The name in the element's start tag.
  Location locate(pugi::xml_node element) const;
  /// Without the space around it. If it is missing, empty and at the element.
  Snippet attribute(pugi::xml_node element, const char *name) const;
  /// All text directly inside the element, without the space around it.
  Snippet text(pugi::xml_node element) const;

private:
  static std::unique_ptr<XmlFile> load(Diagnostics &diags, FileId file, unsigned flags);
  Location locate(const char *inBuffer) const;

  FileId file;
  /// Parsed in place, so that a pointer tells a position.
  std::string buffer;
  pugi::xml_document document;
};

/// `text` as UTF-8, with an escape such as `\x01` or `\uFFFE` for each character that XML forbids.
std::string xmlText(llvm::StringRef text);

/// Writes the document indented, after passing each of its values through xmlText.
void writeXml(llvm::raw_ostream &out, pugi::xml_document &document);

/// The parts of a list that white space separates.
std::vector<Snippet> wordsOf(const Snippet &list);

/// An element's name without its prefix.
llvm::StringRef localName(pugi::xml_node element);

std::vector<pugi::xml_node> childElements(pugi::xml_node parent);

/// The element and all those inside it, in document order.
std::vector<pugi::xml_node> allElements(pugi::xml_node top);

} // namespace ambit
