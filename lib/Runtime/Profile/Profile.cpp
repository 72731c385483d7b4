//===- Profile.cpp - The files of a profile -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Profile.h"
#include "Profile/Document.h"
#include "Support/Format.h"

#include <filesystem>

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

/// So the page stays small.
static constexpr size_t MaxLaunchesOnPage = 40;

/// The files in page/, up to where the launches go.
static constexpr const char *PageOpening =
#include "Profile/Page.inc"
    ;

static std::string pathIn(const std::string &Folder, const char *Name) {
  std::error_code Error;
  if (std::filesystem::create_directories(Folder, Error); Error)
    fatal("cannot make the folder '" + Folder + "': " + Error.message());
  return std::filesystem::path(Folder) / Name;
}

/// No '<' is left, so nothing in the user's text can end the element.
static std::string toScript(const Json &Launch) {
  std::string Script = R"(<script type="application/json" class="launch">)";
  for (char Each : toText(Launch))
    Script +=
        Each == '<' ? std::string_view("\\u003c") : std::string_view(&Each, 1);
  return Script + "</script>\n";
}

Profile::Profile(const std::string &Folder)
    : Data(pathIn(Folder, "profile.json"), R"({"version":1,"launches":[)",
           "\n]}\n"),
      Page(pathIn(Folder, "index.html"), PageOpening, "</body>\n</html>\n") {}

void Profile::add(const Recording &Of, const Schedule *Timed) {
  Json Described = describeLaunch(Of, Timed);
  Data.append((NumLaunches++ ? ",\n" : "\n") + toText(Described));
  auto [Summary, IsNew] = Summaries.insert(summarize(Described));
  if (!IsNew)
    return;
  printError(*Summary);
  Described["number"] = NumLaunches;
  if (Summaries.size() <= MaxLaunchesOnPage)
    Page.append(toScript(describeForPage(std::move(Described), Timed)));
  else if (Summaries.size() == MaxLaunchesOnPage + 1)
    Page.append(
        "<p class=\"more\">Later launches are only in profile.json.</p>\n");
}
