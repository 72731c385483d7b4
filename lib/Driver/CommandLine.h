//===- CommandLine.h - Splits a command line between Clang and us ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_DRIVER_COMMANDLINE_H
#define ASC_LIB_DRIVER_COMMANDLINE_H

#include "asc/Basic/Options.h"
#include "llvm/TargetParser/Triple.h"

namespace asc {

/// What this program runs on.
llvm::Triple::ArchType ownProcessor();

struct CommandLine {
  /// \p Args has neither the program's name nor response files.
  static llvm::Expected<CommandLine> parse(llvm::ArrayRef<const char *> Args);

  static void printHelp(llvm::raw_ostream &OS);

  /// Clang's whole command: our defaults, then ClangArgs, which override them,
  /// then the headers and the runtime that are installed with \p Program.
  std::vector<std::string> clangCommand(llvm::StringRef Program) const;

  /// The folder of the runtime for Processor.
  std::string runtimeDirectory(llvm::StringRef Program) const;

  /// What the program will run on.
  llvm::Triple::ArchType Processor = ownProcessor();
  /// What Clang's driver gets. To it, an Ascend C file is C++.
  std::vector<std::string> ClangArgs;
  std::vector<std::string> AscendInputs;
  std::string Output;
  /// For the plugin; see Options.
  std::vector<std::string> PluginArgs;
  /// For our compiler; see Compiler.h.
  std::vector<std::string> CompilerArgs;
  /// If there are any of these, it compiles plain C++ too.
  std::vector<std::string> PlainArgs;
  /// The value of `--operator`.
  std::string Operator;
  /// The values of `--included-by` and `--other-types`, for the editor.
  std::string Includer;
  std::vector<std::string> OtherTypes;

  /// `--backend=bisheng`.
  bool ForVendor = false;
  /// The user's arguments, less those that are ours.
  std::vector<std::string> VendorArgs;
  /// Where in those each of AscendInputs is.
  std::vector<size_t> VendorInputs;
  std::string VendorCompiler;
  bool LowersBuiltins = false;
  /// `-MD` or `-MMD`, and the value of `-MF`.
  bool WritesDependencies = false;
  std::string DependencyFile;
  /// For the vendor: why the files cannot be checked, if they cannot.
  std::string Unsupported;

  bool HasInputs = false;
  bool StaticRuntime = false;
  bool PrintsJobs = false;
  bool HasOptimizationLevel = false;
  bool EmitSource = false;
  bool WantsHelp = false;
  bool WantsProducts = false;
  bool WantsVersion = false;
};

} // namespace asc

#endif // ASC_LIB_DRIVER_COMMANDLINE_H
