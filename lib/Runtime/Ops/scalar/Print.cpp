//===- Print.cpp - Output from device code --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/emu/ops/scalar/Print.h"
#include "Core/Launch.h"
#include "Ops/scalar/PrintBuffers.h"
#include "Support/Format.h"

#include <cstring>

using namespace asc;
using namespace asc::runtime;
using emu::Printable;

/// The text at \p Argument, which is checked, since a kernel can pass any
/// pointer.
static std::string stringAt(const Printable &Argument) {
  std::string Text;
  for (auto Address = reinterpret_cast<uint64_t>(Argument.Text);; ++Address) {
    char Next = *emu::read({{Address, "%s", Space::Generic}, 1});
    if (Next == '\0')
      return Text;
    Text += Next;
  }
}

// The formats are the user's, with a length and a conversion that fit the
// value.
#pragma clang diagnostic ignored "-Wformat-nonliteral"

/// \p Prefix is a conversion specification up to its length modifier.
static std::string convert(const std::string &Prefix, char Conversion,
                           const Printable &Argument) {
  bool IsReal = Argument.Kind == Printable::Real;
  bool Fits = Conversion == 's'
                  ? Argument.Kind == Printable::Pointer
                  : IsReal == (std::strchr("aAeEfFgG", Conversion) != nullptr);
  if (!Fits)
    return format("<%%%c of %s>", Conversion,
                  IsReal ? "a real number" : "an integer");
  if (IsReal)
    return format((Prefix + Conversion).c_str(), Argument.Value);

  unsigned Unused = 64 - 8 * Argument.Bytes;
  switch (Conversion) {
  case 's':
    return format((Prefix + "s").c_str(), stringAt(Argument).c_str());
  case 'c':
    return format((Prefix + "c").c_str(), static_cast<int>(Argument.Bits));
  case 'p':
    return format((Prefix + "s").c_str(),
                  format("0x%lx", Argument.Bits).c_str());
  case 'd':
  case 'i':
    return format((Prefix + "ld").c_str(), Argument.Bits);
  default:
    return format((Prefix + 'l' + Conversion).c_str(),
                  Argument.Bits << Unused >> Unused);
  }
}

void emu::print(const char *Format,
                std::initializer_list<Printable> Arguments) {
  if (Core::current().TheLaunch.Statics.IsChecked &&
      std::strpbrk(Format, "\a\b\f\r\t\v"))
    warn(Fault::ArgumentRange, "the format has an escape other than \\n, which "
                               "the chip does not print");
  // The chip stores the format and the arguments, and the host joins them.
  uint64_t Stored =
      std::strlen(Format) + 1 + Arguments.size() * sizeof(uint64_t);
  std::string Text;
  const Printable *Next = Arguments.begin();
  for (const char *Percent = nullptr; (Percent = std::strchr(Format, '%'));) {
    Text.append(Format, Percent);
    Format = Percent + 1 + std::strspn(Percent + 1, "-+ #0123456789.*");
    std::string Prefix;
    for (const char *Flag = Percent; Flag != Format; ++Flag) {
      if (*Flag == '*' && Next != Arguments.end())
        Prefix += std::to_string(static_cast<int>(Next++->Bits));
      else
        Prefix += *Flag;
    }
    Format += std::strspn(Format, "hljztL");

    char Conversion = *Format;
    Format += Conversion != '\0';
    size_t Before = Text.size();
    if (Conversion == '%')
      Text += '%';
    else if (Conversion && std::strchr("aAcdeEfFgGiopsuxX", Conversion) &&
             Next != Arguments.end())
      Text += convert(Prefix, Conversion, *Next++);
    else
      Text.append(Percent, Format);
    if (Conversion == 's')
      Stored += Text.size() - Before + 1;
  }
  takePrintBuffer(alignTo(Stored, 8), /*HeaderBytes=*/32);
  Core::current().Output += Text + Format;
}
