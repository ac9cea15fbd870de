// Channels, module headers and interaction points.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class HeaderChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  void defineChannel(const ast::Channel &syntax);
  void defineModule(const ast::Module &syntax);
  void defineInternalPoint(const ast::Point &syntax);
  /// Finds the body's module, and lets `init` name the body.
  void introduceBody(BodyId id, const ast::Body &syntax);
  void checkClass(ModuleClass child, Location location);
  /// The two directions of a channel may share a name.
  llvm::SmallVector<EventId, 2> interactionsNamed(ChannelId channel, const ast::Name &name) const;

private:
  PointId definePoint(const ast::Point &syntax);
  void checkPointCount(llvm::ArrayRef<PointId> points);
  std::vector<VariableId> headerVariables(llvm::ArrayRef<ast::Binding> syntax, UniqueNames &taken);
  std::optional<unsigned> role(ChannelId channel, const ast::Name &name);

  IdVector<ChannelId, llvm::StringMap<llvm::SmallVector<EventId, 2>>> interactions;
};

} // namespace ambit
