//===- Binaries.cpp - The types that an operator is built for -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `op_host/config/<series>/<operator>_binary.json` has an entry for each binary
// that ships. An operator that only moves data often has one for `int64`, say,
// which also runs on `double` and `complex64`. Its kernel need not compile for
// those.
//
//===----------------------------------------------------------------------===//

#include "Binaries.h"
#include "asc/Basic/Product.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace asc;
using namespace llvm;

namespace {
struct DataType {
  StringRef Enumerator, Name;
  unsigned Bits;
};
} // namespace

static constexpr DataType DataTypes[] = {
#define __ASC_DATA_TYPE(Enumerator, Number, Bits, InKernel, Name)              \
  {#Enumerator, Name, Bits},
#include "graph/data_types.def"
    {"DT_DOUBLE", "double", 64}};

static const DataType *findType(StringRef Spelling) {
  const auto *Found = find_if(DataTypes, [&](const DataType &Type) {
    return Type.Enumerator == Spelling || Type.Name == Spelling;
  });
  return Found == std::end(DataTypes) ? nullptr : Found;
}

std::string asc::findBinaryList(StringRef HostDirectory, const Chip &Target,
                                vfs::FileSystem &Files) {
  std::vector<std::string> Found;
  std::error_code Failed;
  for (vfs::recursive_directory_iterator
           Entry(Files, HostDirectory + "/config", Failed),
       End;
       !Failed && Entry != End; Entry.increment(Failed)) {
    const Product *Series =
        findProduct(sys::path::filename(sys::path::parent_path(Entry->path())));
    if (Series && Series->Target->Arch == Target.Arch &&
        Entry->path().ends_with("_binary.json"))
      Found.emplace_back(Entry->path());
  }
  // Which of several operators the kernel belongs to is not known.
  auto NameOf = [](StringRef Path) { return sys::path::filename(Path); };
  return Found.empty() || !all_equal(map_range(Found, NameOf))
             ? ""
             : *min_element(Found);
}

/// Appends the operands in \p Described. An absent one is null, and one that is
/// a list of tensors is an array.
static void collectOperands(const json::Value *Described,
                            std::vector<const json::Object *> &Operands) {
  if (!Described)
    return;
  if (const json::Object *One = Described->getAsObject())
    Operands.push_back(One);
  else if (const json::Array *Several = Described->getAsArray())
    for (const json::Value &Each : *Several)
      collectOperands(&Each, Operands);
}

/// If \p Binary runs on the types of \p Macros, its own where they differ.
static std::optional<std::vector<std::string>>
differences(const json::Object &Binary, ArrayRef<std::string> Macros) {
  std::vector<const json::Object *> Operands;
  collectOperands(Binary.get("inputs"), Operands);
  collectOperands(Binary.get("outputs"), Operands);

  std::vector<std::string> Own;
  for (const json::Object *Operand : Operands) {
    std::string Prefix =
        "ORIG_DTYPE_" + Operand->getString("name").value_or("").upper() + "=";
    const auto *Macro = find_if(
        Macros, [&](StringRef Each) { return Each.starts_with(Prefix); });
    if (Macro == Macros.end())
      continue;
    const DataType *Given = findType(StringRef(*Macro).split('=').second);
    const DataType *Built = findType(Operand->getString("dtype").value_or(""));
    if (!Given || !Built)
      return std::nullopt;
    if (Given->Enumerator == Built->Enumerator)
      continue;
    if (Operand->getString("dtype_match_mode") != "DtypeByte" ||
        Given->Bits != Built->Bits)
      return std::nullopt;
    Own.push_back(Prefix + Built->Enumerator.str());
  }
  return Own;
}

std::vector<std::string> asc::standInTypes(StringRef List,
                                           ArrayRef<std::string> Macros,
                                           vfs::FileSystem &Files) {
  auto Text = Files.getBufferForFile(List);
  std::optional<json::Value> Read =
      expectedToOptional(json::parse(Text ? (*Text)->getBuffer() : ""));
  const json::Object *Root = Read ? Read->getAsObject() : nullptr;
  const json::Array *Binaries = Root ? Root->getArray("op_list") : nullptr;
  if (!Binaries)
    return {};

  std::optional<std::vector<std::string>> Closest;
  for (const json::Value &Each : *Binaries)
    if (const json::Object *Binary = Each.getAsObject())
      if (auto Own = differences(*Binary, Macros);
          Own && (!Closest || Own->size() < Closest->size()))
        Closest = std::move(Own);
  return Closest.value_or(std::vector<std::string>());
}
