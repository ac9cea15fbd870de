// ECMAScript's bit operators work on 32 bits, and the IR's on whole numbers.
#include "Import/Script/Translator.h"

#include <llvm/Support/MathExtras.h>

namespace ambit {
namespace {

constexpr int64_t Low32Bits = 0xFFFF'FFFF, SignBit = 0x8000'0000, ShiftCountBits = 31;

ast::Expr withConstant(Operator op, ast::Expr left, int64_t right) {
  Location at = left.location;
  if (op == Operator::BitAnd && left.kind == ast::Expr::Kind::Number)
    return ast::number(left.value & right, at);
  return ast::binary(op, std::move(left), ast::number(right, at));
}

/// Variables have 32 bits, so only arithmetic and large literals can have more.
bool fitsInt32(const ast::Expr &expr) {
  using Shape = ast::Expr::Kind;
  if (expr.kind == Shape::Number)
    return llvm::isInt<32>(expr.value);
  bool isArithmetic = llvm::is_contained(
      {Operator::Add, Operator::Subtract, Operator::Multiply, Operator::ShiftLeft}, expr.op);
  return (expr.kind != Shape::Binary || !isArithmetic) && llvm::all_of(expr.operands, fitsInt32);
}

} // namespace

ast::Expr toInt32(ast::Expr value) {
  if (value.kind == ast::Expr::Kind::Number)
    return ast::number(static_cast<int32_t>(value.value), value.location);
  if (fitsInt32(value))
    return value;
  value = withConstant(Operator::BitAnd, std::move(value), Low32Bits);
  value = withConstant(Operator::BitXor, std::move(value), SignBit);
  return withConstant(Operator::Subtract, std::move(value), SignBit);
}

ast::Expr bitOperation(llvm::StringRef op, ast::Expr left, ast::Expr right) {
  if (op.size() == 1)
    return ast::binary(ast::operatorSpelled(op), toInt32(std::move(left)),
                       toInt32(std::move(right)));
  ast::Expr count = withConstant(Operator::BitAnd, std::move(right), ShiftCountBits);
  if (op == "<<")
    return toInt32(ast::binary(Operator::ShiftLeft, toInt32(std::move(left)), std::move(count)));
  left = op == ">>" ? toInt32(std::move(left))
                    : withConstant(Operator::BitAnd, std::move(left), Low32Bits);
  return ast::binary(Operator::ShiftRight, std::move(left), std::move(count));
}

} // namespace ambit
