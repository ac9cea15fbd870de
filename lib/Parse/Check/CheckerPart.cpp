#include "Parse/Check/Checker.h"

namespace ambit {

CheckerPart::CheckerPart(Checker &check)
    : check(check), diags(check.diags), model(check.model), build(check.build), names(check.names),
      chart(check.chart), dialect(names.dialect), context(names.context), body(names.body) {}

} // namespace ambit
