//===- Background.cpp - Works while the user pauses -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Document.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <condition_variable>

using namespace asc::editor;
using Clock = std::chrono::steady_clock;

/// How long no file must have been parsed.
static constexpr std::chrono::milliseconds Pause(700);

static std::mutex Mutex;
static std::condition_variable Changed;
/// The one that was edited last is last.
static std::vector<std::weak_ptr<Document>> Waiting;
static Clock::time_point LastParse;
static std::atomic<bool> IsStopped;
static llvm::thread Worker;

void asc::editor::checkInBackground(const std::shared_ptr<Document> &Edited) {
  std::scoped_lock Lock(Mutex);
  llvm::erase_if(Waiting, [&](const std::weak_ptr<Document> &Each) {
    return Each.expired() || Each.lock() == Edited;
  });
  Waiting.push_back(Edited);
  LastParse = Clock::now();
  Changed.notify_one();
}

static void work(const std::function<void(llvm::StringRef)> &ParseAgain) {
  std::unique_lock Lock(Mutex);
  while (!IsStopped) {
    if (Waiting.empty()) {
      Changed.wait(Lock);
    } else if (Clock::now() < LastParse + Pause) {
      Changed.wait_until(Lock, LastParse + Pause);
    } else {
      std::shared_ptr<Document> Next = Waiting.back().lock();
      Waiting.pop_back();
      Lock.unlock();
      // If nothing else holds the document, its file has been closed.
      if (Next && Next->checkOtherVariants(
                      [&] { return IsStopped || Next.use_count() == 1; }))
        ParseAgain(Next->File);
      Lock.lock();
    }
  }
}

BackgroundChecks::BackgroundChecks(
    std::function<void(llvm::StringRef)> ParseAgain) {
  Worker = llvm::thread(std::optional<unsigned>(clang::DesiredStackSize),
                        [Callback = std::move(ParseAgain)] { work(Callback); });
}

BackgroundChecks::~BackgroundChecks() {
  {
    std::scoped_lock Lock(Mutex);
    IsStopped = true;
  }
  Changed.notify_one();
  Worker.join();
}
