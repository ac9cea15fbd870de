// Builds the syntax tree of the members of a system, or of a module's body.
#pragma once

#include "Parse/Syntax/CodeReader.h"

namespace ambit {

ModuleClass classOf(Rules::ModuleClassContext *context);

/// For any member but an inner body, an import and a purpose.
void readBodyMember(Diagnostics &diags, CodeReader &code, Rules::BodyMemberContext *member,
                    ast::Body &body);

} // namespace ambit
