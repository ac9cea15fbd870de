#include "Support/Xml.h"

#include "Support/Files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/JSON.h>

#include <iconv.h>
#include <sstream>

namespace ambit {
namespace {

std::string declaredEncoding(llvm::StringRef bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return "UTF-16";
  llvm::StringRef declaration = bytes.starts_with("<?xml") ? bytes.split("?>").first : "";
  llvm::StringRef name = declaration.split("encoding").second.ltrim(" =\"'").take_while([](char c) {
    return llvm::isAlnum(c) || c == '-' || c == '_';
  });
  // Whatever has let us read the declaration is not UTF-16, though .NET often says so.
  return name.starts_with_insensitive("UTF") ? "" : name.str();
}

/// Finds what pugixml lets pass, but no reader may.
struct StrictWalker final : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node &node) override {
    llvm::StringSet<> seen;
    for (pugi::xml_attribute attribute : node.attributes())
      if (!seen.insert(attribute.name()).second)
        problem = fmt::format("the attribute '{}' is given twice", attribute.name());
    if (depth() == 0 && node.type() == pugi::node_element && std::exchange(hasRoot, true))
      problem = "there is a second root element";
    culprit = node;
    return problem.empty() && depth() < XmlFile::MaxDepth;
  }

  pugi::xml_node culprit;
  std::string problem;
  bool hasRoot = false;
};

/// pugixml would write any character, if need be as a reference that is just as illegal.
struct Legaliser final : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node &node) override {
    node.set_value(xmlText(node.value()).c_str());
    for (pugi::xml_attribute attribute : node.attributes())
      attribute.set_value(xmlText(attribute.value()).c_str());
    return true;
  }
};

void addElements(pugi::xml_node element, std::vector<pugi::xml_node> &all) {
  all.push_back(element);
  for (pugi::xml_node child : childElements(element))
    addElements(child, all);
}

} // namespace

std::string xmlText(llvm::StringRef text) {
  std::string unicode = llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
  std::string legal;
  for (llvm::StringRef rest = unicode; !rest.empty();) {
    if (rest.consume_front("\uFFFE")) {
      legal += "\\uFFFE";
    } else if (rest.consume_front("\uFFFF")) {
      legal += "\\uFFFF";
    } else {
      unsigned char byte = rest.front();
      if (byte >= ' ' || byte == '\t' || byte == '\n' || byte == '\r')
        legal += rest.front();
      else
        legal += fmt::format("\\x{:02X}", byte);
      rest = rest.drop_front();
    }
  }
  return legal;
}

void writeXml(llvm::raw_ostream &out, pugi::xml_document &document) {
  Legaliser legaliser;
  document.traverse(legaliser);
  std::ostringstream text;
  document.save(text, "  ");
  out << text.str();
}

FileId readXmlText(Diagnostics &diags, llvm::StringRef path, Location requestedAt) {
  std::optional<std::string> bytes = readBytes(diags, path, requestedAt);
  if (!bytes)
    return {};
  llvm::StringRef name = path == "-" ? "<stdin>" : path;
  std::string encoding = declaredEncoding(*bytes);
  if (encoding.empty())
    return addText(diags, name, std::move(*bytes));

  constexpr size_t MostBytesACharacter = 4;
  std::string text(bytes->size() * MostBytesACharacter, '\0');
  char *from = bytes->data(), *to = text.data();
  size_t unread = bytes->size(), room = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) != -1) {
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
  }
  text.resize(text.size() - room);
  auto end = static_cast<uint32_t>(text.size());
  if (unread == 0)
    return addText(diags, name, std::move(text));
  diags.report(diag::NotText, {diags.sources.add(name.str(), std::move(text)), end},
               "the file cannot be read as {} from here on; save it as UTF-8", encoding);
  return {};
}

std::unique_ptr<XmlFile> XmlFile::load(Diagnostics &diags, FileId file, unsigned flags) {
  auto xml = std::make_unique<XmlFile>();
  xml->file = file;
  xml->buffer = diags.sources.text(file);
  pugi::xml_parse_result result = xml->document.load_buffer_inplace(
      xml->buffer.data(), xml->buffer.size(), pugi::parse_default | flags, pugi::encoding_utf8);
  if (!result) {
    llvm::StringRef why = result.description();
    diags.report(diag::Syntax, {file, static_cast<uint32_t>(result.offset), 1},
                 "malformed XML: {}{}", why.take_front().lower(), why.drop_front());
    return nullptr;
  }
  return xml;
}

std::unique_ptr<XmlFile> XmlFile::parseReport(Diagnostics &diags, FileId file) {
  return load(diags, file, pugi::parse_trim_pcdata);
}

std::unique_ptr<XmlFile> XmlFile::parse(Diagnostics &diags, FileId file) {
  std::unique_ptr<XmlFile> xml = load(diags, file, pugi::parse_doctype);
  if (!xml)
    return nullptr;
  for (pugi::xml_node node : xml->document.children())
    if (node.type() == pugi::node_doctype && llvm::StringRef(node.value()).contains("<!ENTITY")) {
      diags.report(diag::Unsupported, xml->locate(node.value()),
                   "Ambit does not expand entities; write their text in place");
      return nullptr;
    }
  StrictWalker walker;
  if (xml->document.traverse(walker))
    return xml;
  if (walker.problem.empty())
    diags.report(diag::TooLarge, xml->locate(walker.culprit.parent()),
                 "XML is nested deeper than the limit of {} levels", MaxDepth);
  else
    diags.report(diag::Syntax, xml->locate(walker.culprit), "malformed XML: {}", walker.problem);
  return nullptr;
}

Location XmlFile::locate(const char *inBuffer) const {
  llvm::StringRef text = inBuffer;
  if (text.empty())
    return {file};
  return {file, static_cast<uint32_t>(inBuffer - buffer.data()),
          static_cast<uint32_t>(text.size())};
}

Location XmlFile::locate(pugi::xml_node element) const { return locate(element.name()); }

Snippet XmlFile::attribute(pugi::xml_node element, const char *name) const {
  const char *value = element.attribute(name).value();
  Snippet whole{value, *value != 0 ? locate(value) : locate(element)};
  return whole.slice(whole.text);
}

Snippet XmlFile::text(pugi::xml_node element) const {
  Snippet whole{"", locate(element)};
  for (pugi::xml_node child : element.children())
    if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) {
      if (!whole && *child.value() != 0)
        whole.location = locate(child.value());
      whole.text += child.value();
    }
  return whole.slice(whole.text);
}

std::vector<Snippet> wordsOf(const Snippet &list) {
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::SplitString(list.text, parts);
  std::vector<Snippet> words;
  for (llvm::StringRef part : parts)
    words.push_back(list.slice(part));
  return words;
}

llvm::StringRef localName(pugi::xml_node element) {
  llvm::StringRef name = element.name();
  return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> childElements(pugi::xml_node parent) {
  std::vector<pugi::xml_node> children;
  for (pugi::xml_node child : parent.children())
    if (child.type() == pugi::node_element)
      children.push_back(child);
  return children;
}

std::vector<pugi::xml_node> allElements(pugi::xml_node top) {
  std::vector<pugi::xml_node> all;
  addElements(top, all);
  return all;
}

} // namespace ambit
