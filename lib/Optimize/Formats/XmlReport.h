// The XML reports of other tools. Unlike a model, a report may be several joined end to end.
#pragma once

#include "Optimize/Formats/Sheet.h"

#include <pugixml.hpp>

namespace ambit {

inline bool parseReport(const Sheet &sheet, pugi::xml_document &document) {
  pugi::xml_parse_result result =
      document.load_buffer(sheet.text.data(), sheet.text.size(),
                           pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!result)
    sheet.diags.report(diag::Syntax, sheet.locate(sheet.text.substr(result.offset, 1)),
                       "malformed XML: {}", llvm::StringRef(result.description()).lower());
  return result;
}

inline Location locateElement(const Sheet &sheet, pugi::xml_node element) {
  return sheet.locate(sheet.text.substr(element.offset_debug(), std::strlen(element.name())));
}

} // namespace ambit
