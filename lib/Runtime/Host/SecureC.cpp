//===- SecureC.cpp - The string functions of securec.h --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "securec.h"

#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>

errno_t strncpy_s(char *Dest, size_t DestMax, const char *Src, size_t Count) {
  if (!Dest || DestMax == 0)
    return Dest ? ERANGE : EINVAL;
  size_t Length = Src ? strnlen(Src, std::min(Count, DestMax)) : 0;
  if (!Src || Length == DestMax) {
    *Dest = '\0';
    return Src ? ERANGE : EINVAL;
  }
  memmove(Dest, Src, Length);
  Dest[Length] = '\0';
  return EOK;
}

errno_t strcpy_s(char *Dest, size_t DestMax, const char *Src) {
  return strncpy_s(Dest, DestMax, Src, DestMax);
}

errno_t strcat_s(char *Dest, size_t DestMax, const char *Src) {
  if (!Dest || DestMax == 0)
    return Dest ? ERANGE : EINVAL;
  size_t Used = strnlen(Dest, DestMax);
  errno_t Status = strcpy_s(Dest + Used, DestMax - Used, Src);
  if (Status != EOK)
    *Dest = '\0';
  return Status;
}

int vsnprintf_s(char *Dest, size_t DestMax, size_t Count, const char *Format,
                va_list Arguments) {
  if (!Dest || DestMax == 0)
    return -1;
  size_t Room = std::min(Count, DestMax - 1);
  int Length = Format ? vsnprintf(Dest, Room + 1, Format, Arguments) : -1;
  if (Length < 0)
    *Dest = '\0';
  return static_cast<size_t>(Length) <= Room ? Length : -1;
}

int snprintf_s(char *Dest, size_t DestMax, size_t Count, const char *Format,
               ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  int Length = vsnprintf_s(Dest, DestMax, Count, Format, Arguments);
  va_end(Arguments);
  return Length;
}

int sprintf_s(char *Dest, size_t DestMax, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  int Length = vsnprintf_s(Dest, DestMax, DestMax, Format, Arguments);
  va_end(Arguments);
  if (Length < 0 && Dest && DestMax != 0)
    *Dest = '\0';
  return Length;
}

/// The last character of the conversion whose letter is at \p Letter.
static const char *endOfConversion(const char *Letter) {
  if (*Letter != '[')
    return *Letter ? Letter : nullptr;
  // A `]` that comes first is a member of the set.
  const char *First = Letter + (Letter[1] == '^' ? 2 : 1);
  return *First ? strchr(First + 1, ']') : nullptr;
}

/// Has sscanf() do one conversion at a time, so that text can be measured
/// before it is stored.
static int scan(const char *Text, const char *Format, va_list Arguments) {
  int Assigned = 0;
  for (const char *Start = Text; const char *Percent = strchr(Format, '%');) {
    const char *Letter = Percent + 1 + strspn(Percent + 1, "*0123456789hjlLtz");
    const char *Last = endOfConversion(Letter);
    if (!Last)
      return EOF;
    std::string Step = std::string(Format, Last + 1) + "%n";
    Format = Last + 1;

    bool Stores = Percent[1] != '*' && *Letter != '%';
    bool IsText = Stores && strchr("cs[", *Letter);
    void *Place = Stores ? va_arg(Arguments, void *) : nullptr;
    // Callers pass an `int` as often as a `size_t`.
    size_t Room = IsText ? va_arg(Arguments, unsigned) : 0;
    // Wide characters are not supported.
    if ((Stores && !Place) || (IsText && Letter[-1] == 'l'))
      return EOF;

    // For `%n` to count from the start, it has to skip what is already read.
    if (*Letter == 'n' && Text != Start)
      Step.insert(0, "%*" + std::to_string(std::exchange(Text, Start) - Start) +
                         "c");
    std::string Word(IsText ? strlen(Text) + 1 : 0, '\0');
    int Read = -1;
    int Status =
        Stores ? sscanf(Text, Step.c_str(), IsText ? Word.data() : Place, &Read)
               : sscanf(Text, Step.c_str(), &Read);
    if (Read < 0)
      return Assigned == 0 ? Status : Assigned;
    Text += Read;
    if (IsText) {
      size_t Bytes = strlen(Word.c_str()) + (*Letter != 'c');
      if (Bytes > Room) {
        memset(Place, 0, std::min<size_t>(Room, 1));
        return Assigned;
      }
      memcpy(Place, Word.data(), Bytes);
    }
    Assigned += Status;
  }
  return Assigned;
}

int sscanf_s(const char *Text, const char *Format, ...) {
  if (!Text || !Format)
    return EOF;
  va_list Arguments;
  va_start(Arguments, Format);
  int Assigned = scan(Text, Format, Arguments);
  va_end(Arguments);
  return Assigned;
}
