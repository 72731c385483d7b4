//===- Main.cpp - Runs an operator's host half ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc-host describe|types|shapes|tiling LIBRARY < REQUEST > ANSWER
//
// Each call of a host's function has a process of its own, so that one which
// crashes cannot harm its caller. Host/Operator/Operator.h describes the steps.
//
//===----------------------------------------------------------------------===//

#include "Confine.h"
#include "Host/Operator/Operator.h"
#include "Host/Process.h"
#include "Support/Format.h"

#include <csignal>
#include <dlfcn.h>
#include <filesystem>
#include <sys/prctl.h>
#include <unistd.h>

using namespace asc;
using namespace asc::runtime;

static constexpr int AnswerFile = STDERR_FILENO + 1;

static void load(const char *Library) {
  if (!dlopen(Library, RTLD_NOW))
    fatal(dlerror());
}

/// Like closefrom(), which glibc has only from version 2.34 on.
static void closeFilesAfter(int Last) {
  std::vector<int> Files;
  for (const auto &Entry : std::filesystem::directory_iterator("/proc/self/fd"))
    Files.push_back(std::stoi(Entry.path().filename()));
  for (int File : Files)
    if (File > Last)
      close(File);
}

static Json describe(const char *Library) {
  // An editor asks for the definitions of any project that is opened.
  closeFilesAfter(AnswerFile);
  if (!confineProcess())
    fatal(std::string("cannot confine the definition: ") +
          std::strerror(errno));
  load(Library);
  return describeOperators();
}

static Json call(std::string_view Step, const char *Library) {
  Json Request = Json::parse(std::cin);
  const Product *Chosen = findProduct(Request.at("soc").get<std::string>());
  if (!Chosen)
    fatal("the product is unknown");
  theDevice().load(*Chosen->Target, Chosen, /*IsChecked=*/false);
  load(Library);
  return (Step == "types"    ? inferTypes
          : Step == "shapes" ? inferShapes
                             : runTiling)(
      definedOperators().at(Request.at("operator")), Request);
}

int main(int Argc, char **Argv) try {
  if (Argc != 3)
    fatal("only asc-clang and its Python package run this program");
  // A function that loops for ever must not outlive its caller.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // What the host prints is part of its log, and not of the answer.
  std::string_view Step = Argv[1];
  dup2(STDOUT_FILENO, AnswerFile);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::string Answer =
      toText(Step == "describe" ? describe(Argv[2]) : call(Step, Argv[2]));
  return dprintf(AnswerFile, "%s\n", Answer.c_str()) < 0 ? EXIT_FAILURE
                                                         : EXIT_SUCCESS;
} catch (const std::exception &Cause) {
  fatal(std::string("an exception was not caught: ") + Cause.what());
}
