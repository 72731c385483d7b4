//===- Commands.cpp - Remembers how commands are translated ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Editor/Editor.h"
#include "llvm/ADT/StringMap.h"
#include <mutex>

using namespace asc;

static std::mutex Mutex;
static llvm::StringMap<std::optional<EditorCommand>> Known;

std::optional<EditorCommand>
editor::translate(llvm::ArrayRef<const char *> Command,
                  llvm::StringRef Program) {
  std::string Key;
  for (const char *Argument : Command)
    (Key += Argument) += '\0';
  std::unique_lock Lock(Mutex);
  if (auto Found = Known.find(Key); Found != Known.end())
    return Found->second;

  // This may have to compile the operator's definition.
  Lock.unlock();
  std::optional<EditorCommand> Result =
      EditorCommand::translate(Command, Program);
  Lock.lock();
  return Known[Key] = Result;
}

void editor::noteDiskChange() {
  std::scoped_lock Lock(Mutex);
  Known.clear();
}
