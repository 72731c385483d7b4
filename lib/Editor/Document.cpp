//===- Document.cpp - What is kept for one file ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Document.h"
#include "llvm/ADT/DenseSet.h"

using namespace asc;
using namespace asc::editor;
using namespace clang;

static std::mutex DocumentsMutex;
static llvm::StringMap<std::shared_ptr<Document>> Documents;

std::shared_ptr<Document> Document::of(StringRef File) {
  std::scoped_lock Lock(DocumentsMutex);
  std::shared_ptr<Document> &Entry = Documents[File];
  if (!Entry)
    Entry = std::make_shared<Document>(File);
  return Entry;
}

void editor::close(StringRef File) {
  std::scoped_lock Lock(DocumentsMutex);
  Documents.erase(File);
}

std::shared_ptr<const Insights> Insights::of(StringRef File) {
  std::unique_lock Lock(DocumentsMutex);
  std::shared_ptr<Document> Found = Documents.lookup(File);
  Lock.unlock();
  return Found ? Found->outcome() : nullptr;
}

void editor::prepare(CompilerInvocation &Job, const EditorCommand &Command,
                     StringRef Directory) {
  if (Job.getFrontendOpts().Inputs.size() != 1)
    return;
  Settings Given;
  Given.File = Job.getFrontendOpts().Inputs.front().getFile();
  Given.PluginArgs = Command.PluginArgs;
  Given.TilingHeaders = Command.TilingHeaders;
  Given.storeIn(Job);
  Job.getLangOpts().IsHeaderFile = Command.IsHeader;
  // Errors around a header are not shown, so they must not end its checks.
  if (Command.IsHeader)
    Job.getDiagnosticOpts().ErrorLimit = 0;
  Job = Document::of(Given.File)->shownJob(Job, Command, Directory);
}

std::shared_ptr<const Document::Choice> Document::choose(Choice Given) {
  FileSystem Files = diskFrom(Given.Directory);
  Given.Variants = Given.Command.IsHeader
                       ? findIncluder(Given.Job, Given.Command, Files)
                       : Survey();
  Given.LacksIncluder = Given.Command.IsHeader && Given.Variants.ByKey.empty();
  if (Given.Variants.ByKey.empty()) {
    Given.Variants = Survey(Given.Job, Files);
  } else if (std::optional<Settings> Own = Settings::of(Given.Job)) {
    Own->Includer = Settings::of(Given.Variants.ByKey[0][0].Job)
                        .value_or(Settings())
                        .Includer;
    Own->storeIn(Given.Job);
  }
  // A file that was never saved cannot be surveyed.
  if (Given.Variants.ByKey.empty())
    Given.Variants.ByKey = {{Variant{Given.Job}}};
  return std::make_shared<Choice>(std::move(Given));
}

std::shared_ptr<Reading> Document::readOtherCores() const {
  if (!Chosen || Chosen->Variants.ByKey[0].size() < 2)
    return nullptr;
  return std::make_shared<Reading>(Chosen->Variants.ByKey[0][1],
                                   Chosen->Directory);
}

void Document::adopt(std::shared_ptr<const Choice> New) {
  Chosen = std::move(New);
  Alongside = {};
  Drawn = {};
  ArrayRef<Variant> Views = Chosen->Variants.ByKey[0];
  ShownInFull = std::make_shared<Reading>(Views.front(), Chosen->Directory);
  if (Views.front().Digest != Views.back().Digest)
    Alongside.OtherCores = readOtherCores();
}

CompilerInvocation Document::shownJob(const CompilerInvocation &Job,
                                      const EditorCommand &Command,
                                      StringRef Directory) {
  std::scoped_lock Lock(Mutex);
  if (!Chosen || !(Chosen->Command == Command) ||
      Chosen->Directory != Directory)
    adopt(choose({Command, Directory.str(), Job, {}}));
  return Chosen->Variants.ByKey[0][0].Job;
}

Document::Companions Document::companions() const {
  std::scoped_lock Lock(Mutex);
  return Alongside;
}

std::shared_ptr<Reading> Document::addOtherCores() {
  std::scoped_lock Lock(Mutex);
  return Alongside.OtherCores = readOtherCores();
}

void Document::dismiss(const std::shared_ptr<Reading> &Mended) {
  std::scoped_lock Lock(Mutex);
  llvm::erase(Alongside.Faulty, Mended);
}

/// Returns whether \p Faulty is a new companion.
bool Document::joinIn(const std::shared_ptr<Reading> &Faulty) {
  if (!Faulty || llvm::is_contained(Alongside.Faulty, Faulty))
    return false;
  Alongside.Faulty.push_back(Faulty);
  return true;
}

Document::Outlines Document::outlines() const {
  std::scoped_lock Lock(Mutex);
  return Drawn;
}

static std::shared_ptr<const Outline>
withFindings(std::optional<Outline> Plain, const std::set<Place> &Taken) {
  if (!Plain)
    return nullptr;
  for (const Place &Each : Taken)
    Plain->noteFindingAt(Each);
  return std::make_shared<Outline>(std::move(*Plain));
}

void Document::beginFocus(std::optional<Outline> Shown,
                          std::optional<Outline> OtherCores,
                          const std::set<Place> &Taken) {
  std::scoped_lock Lock(Mutex);
  Drawn = {withFindings(std::move(Shown), Taken),
           withFindings(std::move(OtherCores), Taken)};
  // The next edit will tell whether it takes a full parse to find them.
  bool HasFindings = llvm::any_of(Taken, std::mem_fn(&Place::isInEditedFile));
  if (HasFindings && Drawn.Shown)
    joinIn(ShownInFull);
  if (HasFindings && Drawn.OtherCores)
    joinIn(Alongside.OtherCores);
}

std::set<Place> Document::takenInPreamble() const {
  std::scoped_lock Lock(Mutex);
  return TakenInPreamble;
}

void Document::setTakenInPreamble(std::set<Place> Taken) {
  std::scoped_lock Lock(Mutex);
  TakenInPreamble = std::move(Taken);
}

std::shared_ptr<const Document::Outcome> Document::outcome() const {
  std::scoped_lock Lock(Mutex);
  return Last;
}

bool Document::setOutcome(std::shared_ptr<const Outcome> New) {
  std::scoped_lock Lock(Mutex);
  Last = std::move(New);
  return Chosen && (Last->IsFocused || Chosen->LacksIncluder ||
                    !Chosen->Command.OtherTypes.empty() ||
                    Chosen->Variants.ByKey.size() > 1);
}

static bool hasMoreThan(const Document::Outcome &Shown,
                        const Reading::Result &Found) {
  return llvm::any_of(Found.Findings, [&](const Finding &Each) {
    return Each.concernsEditedFile() && !Shown.Taken.count(Each.place());
  });
}

/// After an error, much may not have been instantiated.
static bool hasOwnError(const Reading::Result &Found) {
  return llvm::any_of(Found.Findings, [](const Finding &Each) {
    return Each.place().isInEditedFile() &&
           Each.Messages.front().Level >= DiagnosticsEngine::Error;
  });
}

/// Completes \p Shown, unless the user goes on typing. Returns whether there
/// are further findings.
bool Document::readInFull(std::shared_ptr<const Outcome> &Shown) {
  auto Whole = std::make_shared<Outcome>(*Shown);
  Whole->IsFocused = false;
  Whole->Known.clear();
  std::unique_lock Lock(Mutex);
  for (const auto &[Reader, Kept] :
       {std::pair(ShownInFull, &Drawn.Shown),
        std::pair(Alongside.OtherCores, &Drawn.OtherCores)}) {
    if (!Reader || Last != Shown)
      continue;
    Lock.unlock();
    Reading::Result Found = Reader->read(Shown->Text);
    Lock.lock();
    // The command may have changed meanwhile.
    if (Reader != ShownInFull && Reader != Alongside.OtherCores)
      return false;
    if (Last == Shown && hasMoreThan(*Shown, Found) && joinIn(Reader))
      return true;
    if (!hasOwnError(Found))
      *Kept = withFindings(std::move(Found.Drawn), Shown->Taken);
    for (const auto &[Offset, Known] : Found.Known)
      Whole->Known[Offset].merge(Known);
  }
  if (Last == Shown)
    Last = Shown = Whole;
  return false;
}

bool Document::checkOtherVariants(llvm::function_ref<bool()> IsStopped) {
  std::unique_lock Lock(Mutex);
  std::shared_ptr<const Choice> Current = Chosen;
  std::shared_ptr<const Outcome> Shown = Last;
  llvm::DenseSet<size_t> Seen;
  for (const Variant &View : Current->Variants.ByKey[0])
    Seen.insert(View.Digest);
  for (const std::shared_ptr<Reading> &Each : Alongside.Faulty)
    Seen.insert(Each->Digest);
  Lock.unlock();

  // The user may have included the header by now.
  if (Current->LacksIncluder)
    if (std::shared_ptr<const Choice> New = choose(*Current);
        !New->LacksIncluder) {
      Lock.lock();
      if (Chosen == Current)
        adopt(std::move(New));
      return true;
    }

  if (Shown->IsFocused && readInFull(Shown))
    return true;
  if (outcome() != Shown || (Current->Command.OtherTypes.empty() &&
                             Current->Variants.ByKey.size() == 1))
    return false;

  std::shared_ptr<Reading> Faulty;
  auto Read = [&](const Variant &Next) {
    if (IsStopped() || outcome() != Shown)
      return false;
    if (!Seen.insert(Next.Digest).second)
      return true;
    auto Trial = std::make_shared<Reading>(Next, Current->Directory);
    if (hasMoreThan(*Shown, Trial->read(Shown->Text)))
      Faulty = Trial;
    return !Faulty;
  };
  surveyEachSet(Current->Job, Current->Command.OtherTypes,
                diskFrom(Current->Directory), [&](const Survey &Set) {
                  return llvm::all_of(Set.ByKey, [&](ArrayRef<Variant> Views) {
                    return llvm::all_of(Views, Read);
                  });
                });

  Lock.lock();
  return Chosen == Current && joinIn(Faulty);
}

const Name *Document::Outcome::nameAt(size_t Offset) const {
  auto After = Known.upper_bound(Offset);
  if (After == Known.begin())
    return nullptr;
  const auto &[Start, Found] = *std::prev(After);
  return Offset <= Start + Found.Length ? &Found : nullptr;
}

std::vector<std::string> Document::Outcome::memoryAt(size_t Offset) const {
  const Name *Found = nameAt(Offset);
  return Found ? Found->describeMemory() : std::vector<std::string>();
}

ArrayRef<Declaration> Document::Outcome::fieldsAt(size_t Offset) const {
  const Name *Found = nameAt(Offset);
  return Found ? ArrayRef(Found->Fields) : ArrayRef<Declaration>();
}

bool Document::Outcome::isReadByOtherCores(unsigned Line) const {
  return SkippedByOthers &&
         llvm::none_of(*SkippedByOthers, [&](const auto &Directives) {
           return Directives.first < Line && Line < Directives.second;
         });
}
