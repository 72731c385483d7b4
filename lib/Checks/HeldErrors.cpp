//===- HeldErrors.cpp - Clang's errors that we can word better ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Checks/HeldErrors.h"
#include "asc/Basic/Annotations.h"
#include "asc/Basic/Language.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using asc::HeldErrors;

static void *pointerArgument(const Diagnostic &Info, unsigned Index) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): how Clang stores arguments.
  return reinterpret_cast<void *>(Info.getRawArg(Index));
}

static QualType typeArgument(const Diagnostic &Info, unsigned Index) {
  if (Info.getArgKind(Index) != DiagnosticsEngine::ak_qualtype)
    return {};
  return QualType::getFromOpaquePtr(pointerArgument(Info, Index));
}

static bool isFailedAssertion(unsigned ID) {
  return ID == diag::err_static_assert_failed ||
         ID == diag::err_static_assert_requirement_failed;
}

/// The message of a `static_assert` in our headers that has failed. It states a
/// rule that the user's template arguments break.
static std::optional<StringRef> brokenRule(const Diagnostic &Info) {
  if (!isFailedAssertion(Info.getID()))
    return std::nullopt;
  const SourceManager &SM = Info.getSourceManager();
  SourceLocation Loc = SM.getExpansionLoc(Info.getLocation());
  unsigned Last = Info.getNumArgs() - 1;
  if (!SM.isInSystemHeader(Loc) ||
      !SM.getFilename(Loc).contains("/asc/include/") ||
      Info.getArgKind(Last) != DiagnosticsEngine::ak_std_string ||
      Info.getArgStdStr(Last).empty())
    return std::nullopt;
  return Info.getArgStdStr(Last);
}

/// If \p Messages start in a system header, moves the first to the user's line
/// that led there, and drops the notes in the headers.
static void moveToUserCode(std::vector<StoredDiagnostic> &Messages) {
  auto IsOurs = [](const StoredDiagnostic &M) {
    return M.getLocation().isInvalid() || M.getLocation().isInSystemHeader();
  };
  auto InUserCode = llvm::find_if_not(Messages, IsOurs);
  if (InUserCode == Messages.begin() || InUserCode == Messages.end())
    return;
  const StoredDiagnostic &First = Messages.front();
  *InUserCode =
      StoredDiagnostic(First.getLevel(), First.getID(), First.getMessage(),
                       InUserCode->getLocation(), {}, {});
  llvm::erase_if(Messages, IsOurs);
}

static std::optional<HeldErrors::Error> classify(const Diagnostic &Info) {
  using Error = HeldErrors::Error;
  auto Conversion = [&](unsigned From, unsigned To) {
    return Error{Error::Conversion,
                 Info.getLocation(),
                 typeArgument(Info, From),
                 typeArgument(Info, To),
                 nullptr,
                 {}};
  };
  switch (Info.getID()) {
  case diag::err_ovl_no_viable_function_in_call:
  case diag::err_ovl_no_viable_member_function_in_call:
    return Error{Error::Call, Info.getLocation(), {}, {}, nullptr, {}};
  case diag::err_ref_bad_target:
    return Error{Error::Reference,
                 Info.getLocation(),
                 {},
                 {},
                 static_cast<const NamedDecl *>(pointerArgument(Info, 2)),
                 {}};
  case diag::err_init_conversion_failed:
    return Conversion(3, 1);
  case diag::err_typecheck_convert_incompatible:
  case diag::err_typecheck_incompatible_address_space:
    return Conversion(1, 0);
  case diag::err_bad_cxx_cast_generic:
  case diag::err_bad_cxx_cast_addr_space_mismatch:
  case diag::err_bad_cxx_cast_qualifiers_away:
    return Conversion(1, 2);
  default:
    return std::nullopt;
  }
}

static bool namesAbsentPart(const Diagnostic &Info) {
  if (Info.getID() != diag::err_unavailable_message)
    return false;
  const auto *Named = static_cast<const NamedDecl *>(pointerArgument(Info, 0));
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(Named))
    Named = Alias->getUnderlyingType()->getAsTagDecl();
  if (const auto *Instance =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(Named))
    Named = Instance->getSpecializedTemplate()->getTemplatedDecl();
  return Named && asc::findAnnotation(*Named, asc::annotation::Absent);
}

/// If the error is for want of something that the vendor's operator build
/// defines, says how to supply it.
static std::string describeMissingDefinition(const Diagnostic &Info) {
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return "";
  const SourceManager &SM = Info.getSourceManager();
  SourceLocation Loc = Info.getLocation();
  LangOptions Lang;
  if (Info.getID() == diag::err_pp_expr_bad_token_start_expr &&
      Loc.isMacroID() &&
      Lexer::getImmediateMacroName(Loc, SM, Lang) == "TILING_KEY_VAR")
    return "'#if' needs a constant tiling key; choose one with "
           "-DTILING_KEY_VAR=<key>";
  if (!llvm::is_contained<unsigned>(
          {diag::err_unknown_typename, diag::err_unknown_typename_suggest,
           diag::err_undeclared_var_use, diag::err_undeclared_var_use_suggest,
           diag::warn_pp_undef_prefix},
          Info.getID()))
    return "";

  SmallString<32> Buffer;
  StringRef Name = Lexer::getSpelling(SM.getSpellingLoc(Loc), Buffer, SM, Lang);
  if (Name == "__asc_default_tiling")
    return "'GET_TILING_DATA' does not know the operator's tiling struct; name "
           "the host's header with --tiling-header=<file>, or register one "
           "with 'REGISTER_TILING_DEFAULT'";
  const char *Advice = "'{0}' is not defined; pass -D{1}=<{2}>, such as "
                       "-D{1}={3}";
  if (StringRef Macro = Name;
      Macro.consume_front("ORIG_"), Macro.starts_with("DTYPE_"))
    return llvm::formatv(Advice, Name, Macro, "type", "half");
  if (Name.starts_with("FORMAT_") && Info.getID() == diag::warn_pp_undef_prefix)
    return llvm::formatv(Advice, Name, Name, "format", "FORMAT_ND");
  return "";
}

HeldErrors::HeldErrors(DiagnosticsEngine &Engine)
    : Engine(Engine), Client(Engine.getClient()),
      OwnedClient(Engine.takeClient()) {
  Engine.setClient(this, /*ShouldOwnClient=*/false);
}

void HeldErrors::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                  const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note) {
    Excusing =
        Level >= DiagnosticsEngine::Error && IsExcused && IsExcused(Info);
    if (Excusing)
      forgetOneError();
  }
  if (Excusing)
    return;

  auto Reworded = [&](StringRef Message) {
    return StoredDiagnostic(
        Level, Info.getID(), Message,
        FullSourceLoc(Info.getLocation(), Info.getSourceManager()), {}, {});
  };
  if (std::string Message = describeMissingDefinition(Info);
      !Message.empty() && Level >= DiagnosticsEngine::Error) {
    Silenced = true;
    if (Missing.insert(Message).second)
      show(Reworded(Message));
  }
  if (Silenced)
    return;
  if (std::optional<StringRef> Rule = brokenRule(Info)) {
    Holding = true;
    Errors.push_back(
        {Error::Call, Info.getLocation(), {}, {}, nullptr, {Reworded(*Rule)}});
    return;
  }
  Silenced = namesAbsentPart(Info);
  if (Level != DiagnosticsEngine::Note) {
    std::optional<Error> Held = classify(Info);
    Holding = Held && Level == DiagnosticsEngine::Error;
    if (Holding)
      Errors.push_back(std::move(*Held));
  }
  if (Holding)
    Errors.back().Messages.emplace_back(Level, Info);
  else
    Client->HandleDiagnostic(Level, Info);
}

void HeldErrors::show(const StoredDiagnostic &Message) {
  DiagnosticStorage Storage;
  Storage.DiagRanges.assign(Message.range_begin(), Message.range_end());
  Storage.FixItHints.assign(Message.fixit_begin(), Message.fixit_end());
  Client->HandleDiagnostic(Message.getLevel(),
                           Diagnostic(&Engine, Message.getLocation(),
                                      Message.getID(), Storage,
                                      Message.getMessage()));
}

void HeldErrors::supersede(Error &E) {
  for (const StoredDiagnostic &Message : std::exchange(E.Messages, {}))
    if (Message.getID() == diag::note_function_template_spec_here ||
        Message.getID() == diag::note_template_member_function_here)
      show(Message);
}

void HeldErrors::forgetOneError() {
  if (++Withdrawn != Engine.getNumErrors())
    return;
  Engine.Reset(/*soft=*/true);
  Withdrawn = 0;
}

void HeldErrors::withdraw(Error &E) {
  E.Messages.clear();
  forgetOneError();
}

void HeldErrors::release() {
  if (!Client)
    return;
  for (Error &E : Errors) {
    if (!E.Messages.empty() && isFailedAssertion(E.Messages.front().getID()))
      moveToUserCode(E.Messages);
    for (const StoredDiagnostic &Message : E.Messages)
      show(Message);
  }
  Engine.setClient(std::exchange(Client, nullptr),
                   /*ShouldOwnClient=*/OwnedClient.release() != nullptr);
}
