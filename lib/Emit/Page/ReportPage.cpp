#include "Emit/Page/ReportPage.h"

#include "Emit/Bindings/SourceFiles.h"
#include "Emit/Page/PageData.h"
#include "Emit/Templates.h"
#include "Support/Json.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

MutationFindings::MutationFindings(llvm::ArrayRef<const Mutant *> mutants,
                                   llvm::ArrayRef<Judgement> judgements)
    : mutants(mutants), judgements(judgements) {
  for (const Judgement &judgement : judgements)
    counts.add(judgement.fate);
}

void ReportPage::writeJson(llvm::raw_ostream &out) const {
  writeDocument(out, "ambit-report",
                [&](llvm::json::OStream &json) { PageData(*this, json).write(); });
}

void ReportPage::writeHtml(llvm::raw_ostream &out) const {
  std::string data, title;
  llvm::raw_string_ostream dataOut(data), titleOut(title);
  llvm::json::OStream json(dataOut);
  json.object([&] { PageData(*this, json).write(); });
  llvm::printHTMLEscaped(suite.model, titleOut);
  // Without a `<`, no text of the user's can end the script element.
  out << fillTemplate(
      templates::Page_html,
      {{"TITLE", title},
       {"STYLE", std::string(templates::Page_css)},
       {"DATA", llvm::join(llvm::split(data, '<'), "\\u003c")},
       {"SCRIPT", fmt::format("{}{}{}{}{}{}{}{}", templates::Widgets_js, templates::Address_js,
                              templates::Canvas_js, templates::Neighbourhood_js, templates::Walk_js,
                              templates::Curve_js, templates::Sections_js, templates::Main_js)}});
}

} // namespace ambit
