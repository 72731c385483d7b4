//===- Clangd.h - What we use of clangd -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clangd's libraries are installed without their headers.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_ASC_CLANGD_CLANGD_H
#define ASC_TOOLS_ASC_CLANGD_CLANGD_H

#include "llvm/Support/JSON.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace clang::clangd {

int clangdMain(int Argc, char **Argv);

/// The connection to the editor.
class Transport {
public:
  virtual ~Transport() = default;

  // These send a message to the editor, one at a time.
  virtual void notify(llvm::StringRef Method, llvm::json::Value Params) = 0;
  virtual void call(llvm::StringRef Method, llvm::json::Value Params,
                    llvm::json::Value ID) = 0;
  virtual void reply(llvm::json::Value ID,
                     llvm::Expected<llvm::json::Value> Result) = 0;

  /// Takes the editor's messages. A result of false ends the session.
  class MessageHandler {
  public:
    virtual ~MessageHandler() = default;
    virtual bool onNotify(llvm::StringRef Method, llvm::json::Value Params) = 0;
    virtual bool onCall(llvm::StringRef Method, llvm::json::Value Params,
                        llvm::json::Value ID) = 0;
    virtual bool onReply(llvm::json::Value ID,
                         llvm::Expected<llvm::json::Value> Result) = 0;
  };
  virtual llvm::Error loop(MessageHandler &Server) = 0;
};

struct Position {
  int Line, Character;
};

/// Columns are in the units that the editor has agreed to.
llvm::Expected<size_t> positionToOffset(llvm::StringRef Text, Position Where,
                                        bool AllowsColumnsBeyondLine);

class URI {
public:
  /// The path that \p Text stands for.
  static llvm::Expected<std::string> resolve(llvm::StringRef Text,
                                             llvm::StringRef Hint);
};

class ParsedAST {
public:
  ASTContext &getASTContext();
};

/// We only ever make an empty one, so its elements' types do not matter.
struct IncludeCleanerFindings {
  std::vector<const void *> Unused, Missing;
};

class SymbolIndex {
public:
  virtual ~SymbolIndex();
};

} // namespace clang::clangd

#endif // ASC_TOOLS_ASC_CLANGD_CLANGD_H
