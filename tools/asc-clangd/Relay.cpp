//===- Relay.cpp - Stands between clangd and the editor -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Relay.h"
#include "asc/Editor/Editor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <mutex>

using namespace llvm;
using namespace clang::clangd;
using asc::editor::Insights;

/// What \p Root has under a chain of \p Keys, or else a null.
static json::Value &at(json::Value &Root,
                       std::initializer_list<StringRef> Keys) {
  static thread_local json::Value Nothing = nullptr;
  json::Value *Current = &Root;
  for (StringRef Key : Keys) {
    json::Object *Fields = Current->getAsObject();
    Current = Fields ? Fields->get(Key) : nullptr;
    if (!Current)
      return Nothing = nullptr;
  }
  return *Current;
}

static int numberAt(json::Value &Root, std::initializer_list<StringRef> Keys) {
  return at(Root, Keys).getAsInteger().value_or(0);
}

/// The path of the document that a message is about, or nothing.
static std::string fileOf(json::Value &Params) {
  StringRef Text =
      at(Params, {"textDocument", "uri"}).getAsString().value_or("");
  return expectedToOptional(URI::resolve(Text, "")).value_or("");
}

static std::string uriOf(StringRef Path) {
  std::string Text = "file://";
  for (char C : Path)
    Text += isAlnum(C) || StringRef("/-_.~").contains(C)
                ? std::string(1, C)
                : "%" + toHex(StringRef(&C, 1));
  return Text;
}

static json::Value position(unsigned Line, unsigned Character) {
  return json::Object{{"line", Line}, {"character", Character}};
}

/// clangd gives a code and a source only to Clang's and clang-tidy's findings.
static void label(json::Array &Diagnostics) {
  for (json::Value &Item : Diagnostics) {
    json::Object &Fields = *Item.getAsObject();
    if (Fields.get("source"))
      continue;
    // A check's message ends in its flag. Notes may follow on other lines.
    StringRef Message = Fields.getString("message").value_or("");
    std::string Check = Message.split('\n')
                            .first.rsplit(" [-Wasc-")
                            .second.split(']')
                            .first.str();
    if (Check.empty())
      continue;
    Fields["code"] = "-Wasc-" + Check;
    Fields["source"] = "asc-clang";
  }
}

static void addToHover(json::Value &Hover, ArrayRef<std::string> Sentences) {
  if (Sentences.empty())
    return;
  std::string Added = join(Sentences, "\n\n");
  json::Value &Text = at(Hover, {"contents", "value"});
  if (std::optional<StringRef> Old = Text.getAsString())
    Text = (*Old + "\n\n" + Added).str();
  else
    Hover = json::Object{
        {"contents", json::Object{{"kind", "plaintext"}, {"value", Added}}}};
}

static json::Array locationsOf(ArrayRef<asc::editor::Declaration> Names) {
  json::Array Locations;
  for (const auto &[File, Line, Column, Length] : Names)
    Locations.push_back(json::Object{
        {"uri", uriOf(File)},
        {"range", json::Object{{"start", position(Line, Column)},
                               {"end", position(Line, Column + Length)}}}});
  return Locations;
}

/// The parts of \p Regions that no kind of core reads.
static json::Array unreadRegions(json::Array &Regions, const Insights &Known) {
  json::Array Kept;
  for (json::Value &Region : Regions) {
    int Last = numberAt(Region, {"end", "line"});
    for (int Line = numberAt(Region, {"start", "line"}); Line <= Last; ++Line) {
      if (Known.isReadByOtherCores(Line))
        continue;
      int First = Line;
      while (Line < Last && !Known.isReadByOtherCores(Line + 1))
        ++Line;
      // A column beyond the end of a line means that end.
      Kept.push_back(
          json::Object{{"start", position(First, 0)},
                       {"end", Line == Last ? at(Region, {"end"})
                                            : position(Line, INT32_MAX)}});
    }
  }
  return Kept;
}

/// An editor that knows no inactive regions is given a token of the type
/// \p Inactive for each of their lines. This drops those that some core reads.
static json::Array withoutGreyedLines(json::Array &Data, int64_t Inactive,
                                      const Insights &Known) {
  // A token is its line and its column, both from the last token's, then its
  // length, its type and its modifiers.
  json::Array Kept;
  int64_t Line = 0, Column = 0, KeptLine = 0, KeptColumn = 0;
  for (size_t Index = 0; Index + 5 <= Data.size(); Index += 5) {
    auto Field = [&](size_t Number) {
      return Data[Index + Number].getAsInteger().value_or(0);
    };
    Line += Field(0);
    Column = (Field(0) == 0 ? Column : 0) + Field(1);
    if (Field(3) == Inactive && Known.isReadByOtherCores(Line))
      continue;
    for (int64_t Number :
         {Line - KeptLine, Column - (Line == KeptLine ? KeptColumn : 0),
          Field(2), Field(3), Field(4)})
      Kept.push_back(Number);
    KeptLine = Line;
    KeptColumn = Column;
  }
  return Kept;
}

namespace {
class Relay : public Transport, Transport::MessageHandler {
public:
  explicit Relay(std::unique_ptr<Transport> Editor)
      : Editor(std::move(Editor)) {}

  void notify(StringRef Method, json::Value Params) override;
  void call(StringRef Method, json::Value Params, json::Value ID) override {
    Editor->call(Method, std::move(Params), std::move(ID));
  }
  void reply(json::Value ID, Expected<json::Value> Result) override;

  Error loop(MessageHandler &Handler) override {
    Server = &Handler;
    asc::editor::BackgroundChecks Checks(
        [this](StringRef File) { parseAgain(File); });
    return Editor->loop(*this);
  }

private:
  struct Request {
    std::string Method, File;
    Position Where;
  };

  bool onNotify(StringRef Method, json::Value Params) override;
  bool onCall(StringRef Method, json::Value Params, json::Value ID) override;
  bool onReply(json::Value ID, Expected<json::Value> Result) override {
    std::scoped_lock Lock(ServerMutex);
    return Server->onReply(std::move(ID), std::move(Result));
  }

  void amend(const Request &Asked, json::Value &Result);
  void parseAgain(StringRef File);

  std::unique_ptr<Transport> Editor;
  /// clangd takes one message at a time. This guards the next two.
  std::mutex ServerMutex;
  MessageHandler *Server = nullptr;
  /// The URI and the version of each open file.
  StringMap<json::Object> Open;

  std::mutex RequestsMutex;
  /// By their IDs.
  StringMap<Request> Requests;
  int64_t InactiveTokenType = -1;
};
} // namespace

bool Relay::onNotify(StringRef Method, json::Value Params) {
  if (Method == "textDocument/didOpen" || Method == "textDocument/didSave" ||
      Method == "workspace/didChangeWatchedFiles")
    asc::editor::noteDiskChange();
  std::scoped_lock Lock(ServerMutex);
  if (Method == "textDocument/didOpen" || Method == "textDocument/didChange") {
    Open[fileOf(Params)] =
        json::Object{{"uri", at(Params, {"textDocument", "uri"})},
                     {"version", at(Params, {"textDocument", "version"})}};
  } else if (Method == "textDocument/didClose") {
    Open.erase(fileOf(Params));
    asc::editor::close(fileOf(Params));
  } else if (Method == "exit") {
    Open.clear();
  }
  return Server->onNotify(Method, std::move(Params));
}

void Relay::parseAgain(StringRef File) {
  std::scoped_lock Lock(ServerMutex);
  if (auto Found = Open.find(File); Found != Open.end())
    Server->onNotify("textDocument/didChange",
                     json::Object{{"textDocument", json::Object(Found->second)},
                                  {"contentChanges", json::Array()},
                                  {"forceRebuild", true}});
}

bool Relay::onCall(StringRef Method, json::Value Params, json::Value ID) {
  Request Asked{Method.str(),
                fileOf(Params),
                {numberAt(Params, {"position", "line"}),
                 numberAt(Params, {"position", "character"})}};
  // The editor's tokens are not the ones that clangd would compare with. The
  // protocol lets a server answer with all of them.
  if (Method == "textDocument/semanticTokens/full/delta" &&
      Insights::of(Asked.File))
    Asked.Method = Method = Method.rsplit('/').first;
  {
    std::scoped_lock Lock(RequestsMutex);
    Requests[formatv("{0}", ID).str()] = std::move(Asked);
  }
  std::scoped_lock Lock(ServerMutex);
  return Server->onCall(Method, std::move(Params), std::move(ID));
}

void Relay::notify(StringRef Method, json::Value Params) {
  if (json::Array *Found = at(Params, {"diagnostics"}).getAsArray())
    label(*Found);
  if (Method == "textDocument/inactiveRegions")
    if (std::shared_ptr<const Insights> Known = Insights::of(fileOf(Params)))
      if (json::Array *Regions = at(Params, {"regions"}).getAsArray())
        *Regions = unreadRegions(*Regions, *Known);
  Editor->notify(Method, std::move(Params));
}

void Relay::amend(const Request &Asked, json::Value &Result) {
  if (json::Array *Types = at(Result, {"capabilities", "semanticTokensProvider",
                                       "legend", "tokenTypes"})
                               .getAsArray())
    InactiveTokenType = find(*Types, "comment") - Types->begin();
  std::shared_ptr<const Insights> Known = Insights::of(Asked.File);
  if (!Known)
    return;
  size_t Offset =
      expectedToOptional(positionToOffset(Known->text(), Asked.Where, true))
          .value_or(Known->text().size());

  if (Asked.Method == "textDocument/hover") {
    addToHover(Result, Known->memoryAt(Offset));
  } else if (Asked.Method == "textDocument/definition" ||
             Asked.Method == "textDocument/declaration") {
    // Where a type depends on a template's arguments, clangd can only guess.
    if (!Known->fieldsAt(Offset).empty())
      Result = locationsOf(Known->fieldsAt(Offset));
  } else if (Asked.Method == "textDocument/semanticTokens/full") {
    if (json::Array *Data = at(Result, {"data"}).getAsArray())
      *Data = withoutGreyedLines(*Data, InactiveTokenType, *Known);
  }
}

void Relay::reply(json::Value ID, Expected<json::Value> Result) {
  std::string Key = formatv("{0}", ID);
  std::unique_lock Lock(RequestsMutex);
  Request Asked = Requests.lookup(Key);
  Requests.erase(Key);
  Lock.unlock();
  if (Result)
    amend(Asked, *Result);
  Editor->reply(std::move(ID), std::move(Result));
}

std::unique_ptr<Transport> asc::relay(std::unique_ptr<Transport> Editor) {
  return std::make_unique<Relay>(std::move(Editor));
}
